import { randomBytes } from "node:crypto";
import { deleteCookie, getCookie } from "hono/cookie";
import type { Caller } from "../../commands/command.ts";
import { tidyName } from "../../commands/web/names.ts";
import { spaceOf } from "../../core/place.ts";
import { inWords } from "../../core/words/text.ts";
import { digest } from "../../jobs/store/ids.ts";
import { keepCookie, type RequestContext, renewCookie } from "./context.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

const HERE = { platform: "web", space: "local" } as const;

/** The page's one space. */
export const WEB_SPACE = spaceOf(HERE);

const ID_COOKIE = "wikirace-id";
const NAME_COOKIE = "wikirace-name";

/** A browser is one user, in a channel of its own. Whoever is let in is an admin. */
export function visitorOf(c: RequestContext): Caller {
  // The cookie is a credential, so only its digest is stored.
  const user = digest(browserIdOf(c) || newVisitor(c));
  return {
    user,
    name: chosenNameOf(c) || guestName(c, user),
    locale: c.var.locale.tag,
    place: { ...HERE, channel: user },
    isAdmin: async () => true,
    whyCannotPost: async () => undefined,
  };
}

/** Empty until the visitor has given a name. */
export function chosenNameOf(c: RequestContext): string {
  return tidyName(getCookie(c, NAME_COOKIE) ?? "");
}

/** A player's record is theirs only while the cookie lasts, so each visit starts its time again. */
export function renewVisitor(c: RequestContext): void {
  for (const name of [ID_COOKIE, NAME_COOKIE]) renewCookie(c, name);
}

/** Gives the visitor under their new name. A blank one makes them a guest again. */
export function renameVisitor(c: RequestContext, typed: string): Caller {
  const visitor = visitorOf(c);
  const name = tidyName(typed);
  keepCookie(c, NAME_COOKIE, name);
  return { ...visitor, name: name || guestName(c, visitor.user) };
}

/** The cookie that tells this browser from others, if it has been given one. */
export function browserIdOf(c: RequestContext): string | undefined {
  return getCookie(c, ID_COOKIE);
}

export function forgetVisitor(c: RequestContext): void {
  for (const name of [ID_COOKIE, NAME_COOKIE]) deleteCookie(c, name);
}

function newVisitor(c: RequestContext): string {
  const id = randomBytes(18).toString("base64url");
  keepCookie(c, ID_COOKIE, id);
  return id;
}

function guestName(c: RequestContext, user: string): string {
  const number = 100 + (Buffer.from(user, "base64url").readUInt16BE() % 900);
  return inWords(WORDS.unnamedPlayer({ number }), c.var.locale);
}
