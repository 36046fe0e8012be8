import type { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import { type Folded, fold, type GameEvent, typeOf } from "../../core/games/index.ts";
import { FORMAT, NewerFormat } from "../../core/games/upgrade.ts";
import { createBatcher } from "../redis/batcher.ts";
import { key } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { AGENDA, RECHECK_MS } from "./agenda.ts";

/** Each append publishes its game's id here. */
export const CHANGES = key("changes");
export const FORMAT_KEY = key("format");

export function logKey(id: string): string {
  return key("log", id);
}

/** Where a damaged log waits for the operator. */
export function damagedKey(id: string): string {
  return key("damaged", id);
}

export interface Logs {
  /** It throws a `DamagedLog` if an event cannot be read. */
  load(id: string): Promise<Folded | undefined>;
  /** The game as this process last saw it, which may be out of date. */
  recall(id: string): Folded | undefined;
  /** Undefined, with nothing written, if the log has grown since `loaded` was read. */
  append(loaded: Folded, events: readonly GameEvent[], now: number): Promise<Folded | undefined>;
  expire(id: string, afterMs: number): Promise<void>;
  /** Moves a damaged log out of play. Says whether this call was the one that did. */
  setAside(id: string): Promise<boolean>;
}

/** The game goes on the agenda in the same step, so a crash before its jobs are queued loses none. */
const APPEND = `
if redis.call("LLEN", KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
for i = 5, #ARGV do redis.call("RPUSH", KEYS[1], ARGV[i]) end
redis.call("ZADD", KEYS[2], "LT", ARGV[3], ARGV[2])
redis.call("PUBLISH", ARGV[4], ARGV[2])
return 1`;

const SET_ASIDE = `
if redis.call("EXISTS", KEYS[1]) == 0 then return 0 end
redis.call("RENAME", KEYS[1], KEYS[2])
return 1`;

/** Enough for every open race of a busy bot. A game that falls out is only read again. */
const FOLDS_KEPT = 3000;

/** An event as a line of its log. */
export function writeEvent(event: object): string {
  return JSON.stringify({ v: FORMAT, ...event });
}

export function createLogs(redis: Redis): Logs {
  const append = script<number>(redis, APPEND);
  const setAside = script<number>(redis, SET_ASIDE);
  const folds = new LRUCache<string, Folded & { readonly last: string }>({ max: FOLDS_KEPT });
  const sharedRead = createBatcher<undefined, Folded | undefined>();

  function keep(folded: Folded, lines: readonly string[]): Folded {
    folds.set(folded.game.id, { ...folded, last: lines.at(-1) ?? "" });
    return folded;
  }

  async function read(id: string): Promise<Folded | undefined> {
    const known = folds.get(id);
    if (known) {
      // The last known event is read again, in case Redis has lost the log's tail or all of it.
      const [last, ...newer] = await redis.lrange(logKey(id), known.length - 1, -1);
      if (last === known.last) return newer.length > 0 ? keep(fold(newer, known), newer) : known;
      folds.delete(id);
    }
    const lines = await redis.lrange(logKey(id), 0, -1);
    return lines.length > 0 ? keep(fold(lines), lines) : undefined;
  }

  return {
    load: (id) =>
      sharedRead(id, undefined, async ({ length }) => Array(length).fill(await read(id))),

    recall: (id) => folds.get(id),

    async append({ game, length }, events, now) {
      const type = typeOf(game);
      const checked = events.map((event) => type.events.parse(event));
      const lines = checked.map(writeEvent);
      const args = [length, game.id, now + RECHECK_MS, CHANGES, ...lines];
      if (!(await append([logKey(game.id), AGENDA], args))) return undefined;
      return keep({ game: type.apply(game, checked), length: length + lines.length }, lines);
    },

    async expire(id, afterMs) {
      await redis.pexpire(logKey(id), afterMs);
    },

    async setAside(id) {
      // What a later release has written is not damaged.
      await storedFormat(redis);
      return (await setAside([logKey(id), damagedKey(id)], [])) === 1;
    },
  };
}

/** The format of the data, if there is any. It refuses one that a later release wrote. */
export async function storedFormat(redis: Redis): Promise<number | undefined> {
  const stored = await redis.get(FORMAT_KEY);
  if (stored === null) return undefined;
  if (!(Number(stored) <= FORMAT)) throw new NewerFormat("The data in Redis", stored);
  return Number(stored);
}
