import { randomBytes } from "node:crypto";
import type { Redis } from "ioredis";
import { key, spaceKey, WORKING_DATA_MS } from "../redis/keys.ts";

/** A guest is enrolled like any player, under a user id that names their first game. */
interface Guest {
  readonly user: string;
  readonly game: string;
  readonly player: string;
}

/** What the race page keeps. */
export interface Web {
  /** The id of the last race that was started in a space. */
  latest(space: string): Promise<string | undefined>;
  setLatest(space: string, race: string): Promise<void>;
  /** Every player's name in a space, by id. */
  names(space: string): Promise<Map<string, string>>;
  /** Signs cookies and private links. It is made once, so that they outlast a restart. */
  secret(): Promise<string>;
  /** How often a game's Invite link has been renewed. */
  renewals(game: string): Promise<number>;
  renew(game: string): Promise<void>;
  /** Whether a game's shared screen shows its Invite link. */
  showsInvite(game: string): Promise<boolean>;
  setShowsInvite(game: string, isShown: boolean): Promise<void>;
  /** Gives the guest's user id. */
  enrolGuest(space: string, game: string, player: string, name: string): Promise<string>;
  /** The guests of one game, or of all. */
  guests(space: string, game?: string): Promise<Guest[]>;
}

export function createWeb(redis: Redis): Web {
  // Every chat panel signs a link, and must not wait for Redis to do so.
  let secret: string | undefined;
  return {
    latest: async (space) => (await redis.get(spaceKey(space, "latest"))) ?? undefined,
    async setLatest(space, race) {
      await redis.set(spaceKey(space, "latest"), race);
    },
    names: async (space) => new Map(Object.entries(await redis.hgetall(spaceKey(space, "names")))),
    async secret() {
      if (secret !== undefined) return secret;
      const fresh = randomBytes(32).toString("base64url");
      await redis.setnx(key("web-secret"), fresh);
      secret = (await redis.get(key("web-secret"))) ?? fresh;
      return secret;
    },
    renewals: async (game) => Number(await redis.get(key("renewals", game))),
    async renew(game) {
      const renewals = key("renewals", game);
      await redis.multi().incr(renewals).pexpire(renewals, WORKING_DATA_MS).exec();
    },
    showsInvite: async (game) => (await redis.get(key("shows-invite", game))) === "true",
    async setShowsInvite(game, isShown) {
      await redis.set(key("shows-invite", game), String(isShown), "PX", WORKING_DATA_MS);
    },
    async enrolGuest(space, game, player, name) {
      const user = `guest:${game}:${player}`;
      await redis
        .multi()
        .hset(spaceKey(space, "players"), user, player)
        .hset(spaceKey(space, "users"), player, user)
        .hset(spaceKey(space, "names"), player, name)
        .exec();
      return user;
    },
    async guests(space, only = "*") {
      const scan = { match: `guest:${only}:*`, count: 1000 };
      const batches = await redis.hscanStream(spaceKey(space, "players"), scan).toArray();
      const users = new Set<string>(batches.flat().filter((_, i) => i % 2 === 0));
      return [...users].map((user) => {
        const [, game = "", player = ""] = user.split(":");
        return { user, game, player };
      });
    },
  };
}
