import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import type { CookieOptions } from "hono/utils/cookie";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { z } from "zod";
import type { Viewer } from "../../commands/web/viewer.ts";
import { Id } from "../../core/games/events.ts";
import { english, type Locale, type Text } from "../../core/words/text.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

export type WebEnv = {
  Bindings: HttpBindings;
  Variables: {
    locale: Locale;
    /** Says who is asking. It fails once their seat is no more, so a stream asks again and again. */
    viewer: () => Promise<Viewer>;
  };
};
export type RequestContext = Context<WebEnv>;

/** The longest that browsers keep a cookie. */
const COOKIE_SECONDS = 400 * 86_400;

/** A request that was refused, with words for the person who made it. */
export class Failure extends HTTPException {
  readonly words: Text;

  constructor(status: ContentfulStatusCode, words: Text) {
    super(status, { message: english(words) });
    this.words = words;
  }
}

export function fail(status: ContentfulStatusCode, words: Text): never {
  throw new Failure(status, words);
}

export async function bodyOf<Body>(c: RequestContext, shape: z.ZodType<Body>): Promise<Body> {
  const parsed = shape.safeParse(await c.req.json().catch(() => undefined));
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues
    .flatMap((issue) => (issue.code === "invalid_union" ? [issue, ...issue.errors.flat()] : issue))
    .flatMap(({ path }) => path.join(".") || []);
  // Of a union's shapes, each that was not meant finds fault with the name.
  const field = fields.find((one) => one !== "name") ?? fields[0];
  return fail(400, field ? WORDS.badField({ field }) : WORDS.notAnObject);
}

/** A game's or a player's id in the path. What cannot be one stands for one that does not exist. */
export function idIn(c: RequestContext, param: string): string {
  return Id.catch("none").parse(c.req.param(param));
}

/** Starts a cookie's time again, if the browser has it. */
export function renewCookie(c: RequestContext, name: string): void {
  const value = getCookie(c, name);
  if (value) keepCookie(c, name, value);
}

export function keepCookie(
  c: RequestContext,
  name: string,
  value: string,
  options: CookieOptions = {},
): void {
  const from = c.req.header("origin") ?? c.req.header("referer");
  setCookie(c, name, value, {
    httpOnly: true,
    sameSite: "Strict",
    // TLS ends at the proxy, so only the browser can say that it was used.
    secure: from?.startsWith("https:"),
    maxAge: COOKIE_SECONDS,
    ...options,
  });
}
