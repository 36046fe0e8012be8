import { Hono } from "hono";
import { getCookie } from "hono/cookie";
import { z } from "zod";
import {
  inviteSecret,
  SHARED_SCREEN,
  seatSecret,
  signature,
} from "../../commands/browser-links.ts";
import { Refused } from "../../commands/refusals.ts";
import { admitGuest, welcomeTo } from "../../commands/web/guests.ts";
import { type Viewer, viewerInSeat } from "../../commands/web/viewer.ts";
import { isGuest } from "../../core/guest.ts";
import { WORKING_DATA_MS } from "../../jobs/redis/keys.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { bodyOf, fail, idIn, keepCookie, type RequestContext, type WebEnv } from "./context.ts";
import { createGuessLimit, guesserOf, isSameSecret } from "./guesses.ts";
import { createOnce, requestKeyOf } from "./requests.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

const SEAT_COOKIE = "wikirace-seat";

/** For each game, so that someone who knows no game's address can lock nobody out. */
const WRONG_LINKS = { browser: 10, all: 100 };

const Secret = z.object({ secret: z.string() });

/** Under `/seat/:game/:player`. Routes that are added to it are for that seat's holder alone. */
export function seatRoutes(rt: Runtime): Hono<WebEnv> {
  const app = new Hono<WebEnv>();
  const isRight = secretChecker(rt);
  // Nobody can work the cookie out from a guess at the secret, so trying one needs no limit.
  const passOf = (c: RequestContext): Promise<string> =>
    signature(rt, "pass", idIn(c, "game"), idIn(c, "player"));
  async function viewerOf(game: string, player: string): Promise<Viewer> {
    const viewer = await viewerInSeat(rt, game, player);
    if (viewer === "lapsed") fail(403, WORDS.lapsedSeat);
    if (viewer === "removed") fail(403, WORDS.removedSeat(holderOf(player)));
    return viewer;
  }

  app.post("/enter", async (c) => {
    const { secret } = await bodyOf(c, Secret);
    const [game, player] = [idIn(c, "game"), idIn(c, "player")];
    if (!isRight(c, secret, await seatSecret(rt, game, player)))
      fail(403, WORDS.wrongSeat(holderOf(player)));
    await viewerOf(game, player);
    // With no path, a browser sends it only to this seat's own, whatever folder a proxy adds.
    const options = { path: undefined, maxAge: WORKING_DATA_MS / 1000 };
    keepCookie(c, SEAT_COOKIE, await passOf(c), options);
    return c.json({});
  });
  app.use(async (c, next) => {
    const [game, player] = [idIn(c, "game"), idIn(c, "player")];
    const pass = getCookie(c, SEAT_COOKIE) ?? "";
    if (!isSameSecret(pass, await passOf(c))) fail(403, WORDS.wrongSeat(holderOf(player)));
    c.set("viewer", async () => ({ ...(await viewerOf(game, player)), locale: c.var.locale.tag }));
    await next();
  });
  return app;
}

/** Under `/invite/:game`. */
export function inviteRoutes(rt: Runtime): Hono<WebEnv> {
  const app = new Hono<WebEnv>();
  const isRight = secretChecker(rt);
  const once = createOnce<string>();
  // One at a time, so that two who come at once get neither the same name nor the last place.
  let line: Promise<unknown> = Promise.resolve();

  async function checked(c: RequestContext, secret: string): Promise<string> {
    const game = idIn(c, "game");
    return isRight(c, secret, await inviteSecret(rt, game)) ? game : fail(403, WORDS.wrongInvite);
  }

  app.post("/welcome", async (c) => {
    const game = await checked(c, (await bodyOf(c, Secret)).secret);
    return c.json(await welcomeTo(rt, game, c.var.locale).catch(sayRefusal));
  });
  app.post("/join", async (c) => {
    const { secret, name } = await bodyOf(c, Secret.extend({ name: z.string() }));
    const game = await checked(c, secret);
    const seat = once(c, game, () => {
      const admitted = line.then(() => admitGuest(rt, game, name, requestKeyOf(c)));
      line = admitted.catch(() => {});
      return admitted;
    });
    return c.json(await seat.catch(sayRefusal));
  });
  return app;
}

/** Where a seat's holder can get another link depends on how they came by this one. */
function holderOf(player: string): { holder: "guest" | "screen" | "chat" } {
  if (player === SHARED_SCREEN) return { holder: "screen" };
  return { holder: isGuest(player) ? "guest" : "chat" };
}

function secretChecker(rt: Runtime): (c: RequestContext, given: string, wanted: string) => boolean {
  const guess = createGuessLimit(rt.now, WORDS.tooManyLinks);
  return (c, given, wanted) => {
    const game = idIn(c, "game");
    const limits = new Map([
      [`${game} ${guesserOf(c)}`, WRONG_LINKS.browser],
      [game, WRONG_LINKS.all],
    ]);
    // A link that was pasted from a sentence may have its full stop or its bracket.
    return guess(limits, isSameSecret(given.match(/^[\w-]*/)?.[0] ?? "", wanted));
  };
}

function sayRefusal(error: unknown): never {
  if (error instanceof Refused) fail(409, error.reply.card.summary);
  throw error;
}
