import { createHmac, randomBytes } from "node:crypto";
import type { Redis } from "ioredis";
import { AdminAction } from "../../core/standings/moderation.ts";
import { spaceKey } from "../redis/keys.ts";
import { RECOUNTS } from "./agenda.ts";

/** If whoever began a recount has not finished by then, a worker does it. */
const RECOUNT_WITHIN_MS = 60_000;

/**
 * What a space's admins have done, and who is barred there. A barred person is known by a trace:
 * a keyed hash of their account, which outlasts their erasing and is tied to none of their results.
 */
export interface Moderation {
  /** Oldest first. */
  actions(space: string): Promise<AdminAction[]>;
  /** Keeps an action and, if it bears on the standings, books a recount. A bar takes the `trace`. */
  record(space: string, action: AdminAction, trace?: string): Promise<void>;
  traceOf(space: string, user: string): Promise<string>;
  hasTrace(space: string, trace: string): Promise<boolean>;
  isBarred(space: string, user: string): Promise<boolean>;
  /** The players who are kept out of the tables, as of the last recount. */
  hidden(space: string): Promise<Set<string>>;
}

export function moderationKeys(
  space: string,
): Record<"actions" | "traces" | "secret" | "hidden", string> {
  return {
    actions: spaceKey(space, "actions"),
    traces: spaceKey(space, "barred"),
    secret: spaceKey(space, "barred-secret"),
    hidden: spaceKey(space, "hidden"),
  };
}

export function createModeration(redis: Redis): Moderation {
  const hasTrace: Moderation["hasTrace"] = async (space, trace) =>
    (await redis.sismember(moderationKeys(space).traces, trace)) === 1;

  return {
    hasTrace,

    actions: async (space) =>
      (await redis.lrange(moderationKeys(space).actions, 0, -1)).map((json) => JSON.parse(json)),

    async record(space, action, trace) {
      const { actions, traces } = moderationKeys(space);
      const step = redis.multi().rpush(actions, JSON.stringify(AdminAction.parse(action)));
      if (trace) step[action.do === "bar" ? "sadd" : "srem"](traces, trace);
      if (action.do !== "export") step.zadd(RECOUNTS, action.at + RECOUNT_WITHIN_MS, space);
      await step.exec();
    },

    async traceOf(space, user) {
      const { secret } = moderationKeys(space);
      await redis.setnx(secret, randomBytes(32).toString("hex"));
      return trace((await redis.get(secret)) ?? "", user);
    },

    async isBarred(space, user) {
      const secret = await redis.get(moderationKeys(space).secret);
      return secret !== null && hasTrace(space, trace(secret, user));
    },

    hidden: async (space) => new Set(await redis.smembers(moderationKeys(space).hidden)),
  };
}

/** 128 bits, which fit in a button's id. */
function trace(secret: string, user: string): string {
  return createHmac("sha256", secret).update(user).digest("hex").slice(0, 32);
}
