import type { Redis } from "ioredis";
import { DamagedLog, explain, fold, type Game } from "../../core/games/index.ts";
import { FORMAT } from "../../core/games/upgrade.ts";
import { receiptsKey } from "../delivery/receipts.ts";
import { jobsOf } from "../games/index.ts";
import { spaceKey } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { AGENDA } from "../store/agenda.ts";
import { logKey } from "../store/logs.ts";
import { moderationKeys } from "../store/moderation.ts";
import { ALIASES, MARK, pinsKey } from "../store/pins.ts";
import { presenceKeys, readPause } from "../store/presence.ts";
import { keysAfter } from "../store/scan.ts";
import { lastDailyKey } from "../store/spaces.ts";
import { openingsKey } from "../store/standings.ts";
import { openStore, type Store } from "../store/store.ts";
import { Entry, type PinnedPages, PresencePart } from "./records.ts";

type Fields = readonly (readonly [string, string])[];

interface Read {
  readonly game: Game;
  readonly entry: Entry;
}

/** One step, so that a game's pages and receipts are those of the same moment as its log. */
const READ_GAME = `
local function fields(key)
  local flat, pairs = redis.call("HGETALL", key), {}
  for i = 1, #flat, 2 do pairs[#pairs + 1] = {flat[i], flat[i + 1]} end
  return pairs
end
return {redis.call("LRANGE", KEYS[1], 0, -1), redis.call("PTTL", KEYS[1]),
  redis.call("ZSCORE", KEYS[2], ARGV[1]), fields(KEYS[3]), fields(KEYS[4])}`;

/** Everything worth keeping, a record at a time. The bot may be running. */
export async function* exportEntries(redis: Redis, now: () => number): AsyncGenerator<Entry> {
  const store = await openStore(redis);
  yield { record: "header", format: FORMAT, at: now() };
  let records = 0;
  for await (const entry of body(redis, store, now)) {
    records++;
    yield Entry.parse(entry);
  }
  yield { record: "end", records };
}

/**
 * Games come first, so whatever they refer to is there when it is read. A result whose game had
 * not settled when its log was read is left out, and is counted again when the imported race settles.
 */
async function* body(redis: Redis, store: Store, now: () => number): AsyncGenerator<Entry> {
  const readGame = gameReader(redis, now);
  const hasResult = new Map<string, boolean>();
  const unsettled = new Set<string>();
  for await (const ids of keysAfter(redis, logKey(""))) {
    for (const read of await Promise.all(ids.map(readGame))) {
      if (!read || hasResult.has(read.game.id)) continue;
      const { game, entry } = read;
      hasResult.set(game.id, Boolean(game.settled && jobsOf(game).credit?.(game)));
      if (!game.settled) unsettled.add(game.id);
      yield entry;
    }
  }
  for (const space of await store.spaces.stored()) {
    yield await readSpace(redis, store, space);
    yield* readPlayers(redis, space);
    for (const [player, opened] of Object.entries(await redis.hgetall(openingsKey(space)))) {
      const [date, ...courses] = JSON.parse(opened);
      yield { record: "openings", space, player, date, courses };
    }
    for (const course of await redis.smembers(spaceKey(space, "seen"))) {
      yield { record: "seen", space, course };
    }
    yield* readModeration(redis, store, space, unsettled);
    for (const race of await store.standings.ledger(space)) {
      if (hasResult.get(race)) yield { record: "result", space, race };
    }
  }
  for (const part of PresencePart.options) {
    const [beat, outages] = presenceKeys(part);
    const [lastAt, past] = await Promise.all([redis.get(beat), redis.lrange(outages, 0, -1)]);
    if (lastAt) yield { record: "presence", part, lastAt: +lastAt, outages: past.map(readPause) };
  }
}

function gameReader(redis: Redis, now: () => number): (id: string) => Promise<Read | undefined> {
  const read = script<[string[], number, string | null, Fields, Fields]>(redis, READ_GAME);
  return async (id) => {
    const keys = [logKey(id), AGENDA, pinsKey(id), receiptsKey(id)];
    const [lines, keptMs, dueAt, pins, receipts] = await read(keys, [id]);
    if (lines.length === 0) return undefined;
    try {
      const { game } = fold(lines);
      const entry: Entry = {
        record: "game",
        events: lines.map((line) => JSON.parse(line)),
        expiresAt: keptMs < 0 ? undefined : now() + keptMs,
        dueAt: dueAt === null ? undefined : Number(dueAt),
        pins: pins.length > 0 ? pinsOf(pins) : undefined,
        receipts: receipts.length > 0 ? Object.fromEntries(parsed(receipts)) : undefined,
      };
      return { game, entry };
    } catch (error) {
      // An export that held this log could not be imported, so none is made.
      throw new DamagedLog(`${logKey(id)} is damaged. ${explain(error)} Mend or delete that key.`);
    }
  };
}

function pinsOf(fields: Fields): PinnedPages {
  const values = new Map(parsed(fields.filter(([, value]) => !value.startsWith(MARK))));
  const aliases = values.get(ALIASES) ?? { target: [], banned: [] };
  values.delete(ALIASES);
  const redirects = fields
    .filter(([, value]) => value.startsWith(MARK))
    .map(([from, to]) => ({ from, to: to.slice(MARK.length) }));
  return { aliases, pages: [...values.values()], redirects };
}

function parsed(fields: Fields): [string, ReturnType<typeof JSON.parse>][] {
  return fields.map(([name, json]) => [name, JSON.parse(json)]);
}

async function readSpace(redis: Redis, store: Store, space: string): Promise<Entry> {
  const [settings, [game, day], forgiven, morningAt, removalAt, latestRace] = await Promise.all([
    redis.hgetall(spaceKey(space, "settings")),
    redis.zrange(lastDailyKey(space), -1, -1, "WITHSCORES"),
    redis.smembers(spaceKey(space, "forgiven")),
    store.mornings.at(space),
    store.removals.at(space),
    store.web.latest(space),
  ]);
  const set = parsed(Object.entries(settings)).filter(([, value]) => value !== null);
  const channelDailies = [];
  for (const channel of Object.keys(Object.fromEntries(set).channelLanguages ?? {})) {
    const [game, day] = await redis.zrange(lastDailyKey(space, channel), -1, -1, "WITHSCORES");
    if (game !== undefined) channelDailies.push({ channel, day: Number(day), game });
  }
  return {
    record: "space",
    space,
    settings: Object.fromEntries(set),
    lastDaily: game === undefined ? undefined : { day: Number(day), game },
    ...(channelDailies.length > 0 && { channelDailies }),
    latestRace,
    forgivenDays: forgiven.map(Number),
    morningAt,
    removalAt,
  };
}

/** The void of a game that had not settled when its log was read came later than the export. */
async function* readModeration(
  redis: Redis,
  store: Store,
  space: string,
  unsettled: ReadonlySet<string>,
): AsyncGenerator<Entry> {
  const keys = moderationKeys(space);
  const [all, barred, secret] = await Promise.all([
    store.moderation.actions(space),
    redis.smembers(keys.traces),
    redis.get(keys.secret),
  ]);
  const actions = all.filter((action) => !("game" in action && unsettled.has(action.game)));
  if (actions.length === 0) return;
  yield {
    record: "moderation",
    space,
    actions,
    barred: barred.sort(),
    secret: secret ?? undefined,
  };
}

async function* readPlayers(redis: Redis, space: string): AsyncGenerator<Entry> {
  const users = Object.entries(await redis.hgetall(spaceKey(space, "players")));
  const names = await redis.hgetall(spaceKey(space, "names"));
  const reminded = new Set(await redis.smembers(spaceKey(space, "reminded")));
  const readers = new Set(await redis.smembers(spaceKey(space, "readers")));
  for (const [user, player] of users) {
    const name = names[player];
    // One with no name has erased their data between the two reads.
    if (name !== undefined)
      yield {
        record: "player",
        space,
        user,
        player,
        name,
        reminded: reminded.has(player) || undefined,
        reads: readers.has(player) || undefined,
      };
  }
}
