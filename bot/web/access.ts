import { createHmac, randomBytes } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";
import { getCookie } from "hono/cookie";
import type { Settings } from "../settings.ts";
import { fail, keepCookie, type RequestContext, renewCookie } from "./context.ts";
import { createGuessLimit, guesserOf, isSameSecret } from "./guesses.ts";
import { isLocal, isLoopback } from "./origins.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

const SESSION_COOKIE = "wikirace-pass";

/** Behind a proxy everyone has one address, so a browser is stopped well before its address is. */
const WRONG_GUESSES = { browser: 10, address: 50, all: 100 };

/** Decides who may spend the operator's money. */
export interface Access {
  /** The token that was made because one is needed and WEB_TOKEN is unset. */
  readonly madeToken: string | undefined;
  readonly hasToken: boolean;
  /** Whether a request from this machine needs no token. */
  readonly trustsLocal: boolean;
  admits(c: RequestContext): boolean;
  /** Gives a browser its session cookie, or fails the request. */
  enter(c: RequestContext, typed: string): void;
  /** Starts the time of a browser's session again. */
  renew(c: RequestContext): void;
}

export function createAccess(settings: Settings, secret: string, now: () => number): Access {
  const { WEB_TOKEN, PUBLIC_URL, HOST } = settings;
  const hasKey =
    settings.AI_GATEWAY_API_KEY ?? settings.TYPESAFE_AI_API_KEY ?? settings.CHAT_API_KEY;
  // A proxy on this machine can look just like a local browser. So that is trusted only while no
  // setting suggests a proxy, and there is no money to spend.
  const trustsLocal = !WEB_TOKEN && !PUBLIC_URL && !hasKey;
  const hasToken = !trustsLocal || !isLoopback(HOST);
  const token = WEB_TOKEN ?? randomBytes(18).toString("base64url");
  // Nobody can work the cookie out from a guess at the token, so trying one needs no limit.
  const session = createHmac("sha256", secret)
    .update(`pass:${WEB_TOKEN ?? ""}`)
    .digest("base64url");
  const guess = createGuessLimit(now, WORDS.tooManyTokens);

  /** One guess, in each of the ways that it can be read. */
  function check(c: RequestContext, readings: readonly string[]): void {
    const limits = new Map([
      [guesserOf(c), WRONG_GUESSES.browser],
      [c.env.incoming.socket.remoteAddress ?? "", WRONG_GUESSES.address],
      ["all", WRONG_GUESSES.all],
    ]);
    const isRight = readings.some((reading) => isSameSecret(reading, token));
    if (!guess(limits, isRight)) fail(401, WORDS.wrongToken);
  }

  return {
    madeToken: hasToken && !WEB_TOKEN ? token : undefined,
    hasToken,
    trustsLocal,
    admits(c) {
      if (trustsLocal && isLocal(c)) return true;
      if (hasToken && isSameSecret(getCookie(c, SESSION_COOKIE) ?? "", session)) return true;
      const bearer = c.req.header("authorization")?.match(/^Bearer +(.+)$/i)?.[1];
      if (bearer !== undefined) check(c, [bearer]);
      return bearer !== undefined;
    },
    enter(c, typed) {
      check(c, readingsOf(typed));
      keepCookie(c, SESSION_COOKIE, session);
    },
    renew: (c) => renewCookie(c, SESSION_COOKIE),
  };
}

/** People paste the token alone, the whole link that holds it, or its line of `.env`. */
function readingsOf(typed: string): string[] {
  const token = typed
    .trim()
    .replace(/^.*?(#token|WEB_TOKEN)=/, "")
    .replace(/^(["'])(.*)\1$/, "$2");
  return [typed, token, percentDecode(token)];
}
