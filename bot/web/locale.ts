import { getCookie } from "hono/cookie";
import { parseAccept } from "hono/utils/accept";
import { nearestLocale } from "../../core/words/locales.ts";
import type { Locale } from "../../core/words/text.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { RequestContext } from "./context.ts";
import { LOCALE_COOKIE } from "./wire.ts";

/** The one chosen with the page's switch, or else the browser's, or else the default wiki's. */
export function localeWanted(rt: Runtime, c: RequestContext): Locale {
  const accepted = parseAccept(c.req.header("accept-language") ?? "")
    .filter(({ q }) => q > 0)
    .map(({ type }) => type);
  return nearestLocale(rt.locales, getCookie(c, LOCALE_COOKIE), ...accepted, rt.defaultLang);
}
