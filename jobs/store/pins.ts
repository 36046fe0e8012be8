import type { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import {
  type Aliases,
  type FrozenPage,
  freezingReader,
  NO_ALIASES,
  type Plan,
  type ReadPage,
} from "../../core/course/course.ts";
import { type ReadRaceArticle, raceArticles } from "../../core/course/race-articles.ts";
import type { Race } from "../../core/games/race/race.ts";
import type { Priority, Wiki } from "../../core/wiki/wiki.ts";
import { key, WORKING_DATA_MS } from "../redis/keys.ts";
import { script } from "../redis/script.ts";

/** The pages of open races, kept apart from the cache so that none changes or goes. */
export interface Pins {
  /** Reads a page from the race's own, or else from the wiki, and freezes it. */
  reader(race: Race, wiki: Wiki, priority: Priority): ReadPage;
  /** A frozen page's text, which is not pinned: all races share it, and it can be read again. */
  readonly article: ReadRaceArticle;
  /** Every page that the race has read, by each title that led to it. */
  all(game: string): Promise<Map<string, FrozenPage>>;
  /** What a race's pins began with, for another race on its course. */
  first(race: Race): Promise<string[]>;
  drop(game: string): Promise<void>;
}

/** No title can begin with this. A field's value is a page, or this mark and a canonical title. */
export const MARK = "#";
export const ALIASES = `${MARK}aliases`;

/** Of parsed pages, measured by their JSON. */
const CHARACTERS_KEPT = 8_000_000;

/** The first to read a page fixes it. A later reader gets that copy back. */
const PIN = `
local fresh = redis.call("HSETNX", KEYS[1], ARGV[2], ARGV[3])
if ARGV[1] ~= ARGV[2] then redis.call("HSETNX", KEYS[1], ARGV[1], "${MARK}" .. ARGV[2]) end
redis.call("PEXPIRE", KEYS[1], ${WORKING_DATA_MS})
if fresh == 0 then return redis.call("HGET", KEYS[1], ARGV[2]) end`;

export function pinsKey(game: string): string {
  return key("pins", game);
}

/** The fields and values that a race's pins begin with. They are written with its first event. */
export function firstPins({ aliases, startPage }: Plan): string[] {
  return [ALIASES, JSON.stringify(aliases), startPage.title, JSON.stringify(startPage)];
}

export function createPins(redis: Redis): Pins {
  const pin = script<string | null>(redis, PIN);
  const parsed = new LRUCache<string, FrozenPage>({ maxSize: CHARACTERS_KEPT });

  function keep(game: string, json: string, page: FrozenPage = JSON.parse(json)): FrozenPage {
    parsed.set(`${game}:${page.title}`, page, { size: json.length });
    return page;
  }

  return {
    reader:
      ({ id, course }, wiki, priority) =>
      async (title) => {
        const known = parsed.get(`${id}:${title}`);
        if (known) return known;
        const [field, stored] = await redis.hmget(pinsKey(id), title, ALIASES);
        const found = field?.startsWith(MARK)
          ? await redis.hget(pinsKey(id), field.slice(1))
          : field;
        if (found) return keep(id, found);
        const aliases: Aliases = stored ? JSON.parse(stored) : NO_ALIASES;
        const page = await freezingReader(wiki, priority, { course, aliases })(title);
        if (!page) return undefined;
        const json = JSON.stringify(page);
        const earlier = await pin([pinsKey(id)], [title, page.title, json]);
        return earlier ? keep(id, earlier) : keep(id, json, page);
      },
    article: raceArticles(),
    async all(game) {
      const fields = new Map(Object.entries(await redis.hgetall(pinsKey(game))));
      fields.delete(ALIASES);
      return new Map(
        [...fields].flatMap(([title, value]): [string, FrozenPage][] => {
          const json = value.startsWith(MARK) ? fields.get(value.slice(1)) : value;
          return json ? [[title, parsed.get(`${game}:${title}`) ?? JSON.parse(json)]] : [];
        }),
      );
    },
    async first({ id, course }) {
      const fields = [ALIASES, course.start];
      const values = await redis.hmget(pinsKey(id), ...fields);
      return fields.flatMap((field, i) => (values[i] ? [field, values[i]] : []));
    },
    async drop(game) {
      await redis.unlink(pinsKey(game));
    },
  };
}
