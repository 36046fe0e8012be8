import type { Redis } from "ioredis";
import { Platform } from "../../core/place.ts";
import { MORNINGS, REMOVALS } from "../store/agenda.ts";
import type { Store } from "../store/store.ts";

/** Every space of which anything is stored. */
export async function storedSpaces(redis: Redis, { spaces }: Store): Promise<Set<string>> {
  const found = await Promise.all([
    ...Platform.options.map((platform) => spaces.stored(platform)),
    ...[MORNINGS, REMOVALS].map((agenda) => redis.zrange(agenda, 0, -1)),
  ]);
  return new Set(found.flatMap((some) => [...some]));
}
