import { createHash } from "node:crypto";
import type { Redis } from "ioredis";

type Script<Result> = (
  keys: readonly string[],
  args: readonly (string | number)[],
) => Promise<Result>;

/** A Lua script as a function. ioredis sends its text once a connection, and its hash after that. */
export function script<Result>(redis: Redis, lua: string): Script<Result> {
  const name = `lua${createHash("sha1").update(lua).digest("hex")}`;
  redis.defineCommand(name, { lua });
  // defineCommand adds a method that the client's type cannot know of.
  return (keys, args) => Reflect.get(redis, name).call(redis, keys.length, ...keys, ...args);
}
