import { getCookie } from "hono/cookie";
import { parseAccept } from "hono/utils/accept";
import { Id } from "../../core/games/events.ts";
import { nearestLocale, spokenLocale } from "../../core/words/locales.ts";
import type { Locale } from "../../core/words/text.ts";
import { loadGame } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { RequestContext } from "./context.ts";
import { LOCALE_COOKIE } from "./wire.ts";

/** These addresses may be of a chat's game, whose channel has a language of its own. */
const LINKED_GAME = /^\/(?:seat|replay)\/(\w+)/;

/** The one chosen with the page's switch, or else the browser's, the linked game's or the default wiki's. */
export async function localeWanted(rt: Runtime, c: RequestContext): Promise<Locale> {
  const accepted = parseAccept(c.req.header("accept-language") ?? "")
    .filter(({ q }) => q > 0)
    .map(({ type }) => type);
  const own = [getCookie(c, LOCALE_COOKIE), ...accepted]
    .map((tag) => spokenLocale(rt.locales, tag))
    .find(Boolean);
  if (own) return own;
  const id = Id.safeParse(c.req.path.match(LINKED_GAME)?.[1]).data;
  // While Redis is away, that must still be said in some language.
  const game = id && (await loadGame(rt, id).catch(() => undefined));
  return nearestLocale(rt.locales, game ? game.locale : rt.defaultLang);
}
