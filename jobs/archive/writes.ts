import { fold } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import { receiptsKey } from "../delivery/receipts.ts";
import { spaceKey, WORKING_DATA_MS } from "../redis/keys.ts";
import { AGENDA, MORNINGS, REMOVALS } from "../store/agenda.ts";
import { claimsOf } from "../store/claims.ts";
import { historyWrites } from "../store/history.ts";
import { logKey } from "../store/logs.ts";
import { moderationKeys } from "../store/moderation.ts";
import { ALIASES, MARK, pinsKey } from "../store/pins.ts";
import { presenceKeys } from "../store/presence.ts";
import { lastDailyKey } from "../store/spaces.ts";
import { openingsKey } from "../store/standings.ts";
import type { Entry, EntryOf, PinnedPages } from "./records.ts";

type Command = readonly (string | number)[];

/** Commands that run as one step, and not at all if the key `unless` exists. */
export interface Write {
  readonly unless?: string;
  readonly commands: readonly Command[];
}

interface Writes {
  /** Absent for what belongs to the whole bot. */
  readonly space?: string;
  readonly now: Write;
  /** What sets a running bot to work, and so must wait until everything else is in place. */
  readonly last: readonly Command[];
}

/** How one record is put into Redis. */
export function writesFor(entry: Entry): Writes {
  const only = (...commands: Command[]): Writes => ({
    ...("space" in entry && { space: entry.space }),
    now: { commands },
    last: [],
  });
  switch (entry.record) {
    case "game":
      return gameWrites(entry);
    case "space":
      return spaceWrites(entry);
    case "player":
      return only(
        ["HSETNX", spaceKey(entry.space, "players"), entry.user, entry.player],
        ["HSETNX", spaceKey(entry.space, "names"), entry.player, entry.name],
        ["HSETNX", spaceKey(entry.space, "users"), entry.player, entry.user],
        ...(entry.reminded ? [["SADD", spaceKey(entry.space, "reminded"), entry.player]] : []),
        ...(entry.reads ? [["SADD", spaceKey(entry.space, "readers"), entry.player]] : []),
      );
    case "openings": {
      const opened = JSON.stringify([entry.date, ...entry.courses]);
      return only(["HSETNX", openingsKey(entry.space), entry.player, opened]);
    }
    case "seen":
      return only(["SADD", spaceKey(entry.space, "seen"), entry.course]);
    case "moderation":
      return moderationWrites(entry);
    case "presence": {
      const [beat, outages] = presenceKeys(entry.part);
      const past = entry.outages.map(({ from, to }) => ["RPUSH", outages, `${from}-${to}`]);
      return only(["SET", beat, entry.lastAt], ["DEL", outages], ...past);
    }
    default:
      return only();
  }
}

function gameWrites({ events, expiresAt, dueAt, pins, receipts = {} }: EntryOf<"game">): Writes {
  const { game } = fold(events);
  const { id } = game;
  const space = spaceOf(game.place);
  const log = logKey(id);
  const held = [
    ["ZADD", spaceKey(space, "open"), game.at, id],
    ...claimsOf(game).map((claim) => ["HSETNX", spaceKey(space, "claims"), claim, id]),
  ];
  const commands = [
    ...events.map((event) => ["RPUSH", log, JSON.stringify(event)]),
    ...(expiresAt === undefined ? [] : [["PEXPIREAT", log, expiresAt]]),
    ...(game.settled ? historyWrites(game) : held),
    ...workingData(pinsKey(id), pins ? pinFields(pins) : []),
    ...workingData(
      receiptsKey(id),
      Object.entries(receipts).map(([message, receipt]) => [message, JSON.stringify(receipt)]),
    ),
  ];
  const last = booking(AGENDA, id, dueAt ?? (game.settled ? undefined : game.at));
  return { space, now: { unless: log, commands }, last };
}

function pinFields({ aliases, pages, redirects }: PinnedPages): Command[] {
  return [
    [ALIASES, JSON.stringify(aliases)],
    ...pages.map((page) => [page.title, JSON.stringify(page)]),
    ...redirects.map(({ from, to }) => [from, MARK + to]),
  ];
}

function workingData(key: string, fields: readonly Command[]): Command[] {
  return [...fields.map((field) => ["HSET", key, ...field]), ["PEXPIRE", key, WORKING_DATA_MS]];
}

function spaceWrites(entry: EntryOf<"space">): Writes {
  const { space, settings, lastDaily, latestRace, forgivenDays, morningAt, removalAt } = entry;
  const commands = [
    ...Object.entries(settings).map(([name, value]) => [
      "HSETNX",
      spaceKey(space, "settings"),
      name,
      JSON.stringify(value),
    ]),
    ...(lastDaily ? [["ZADD", lastDailyKey(space), lastDaily.day, lastDaily.game]] : []),
    ...(entry.channelDailies ?? []).map(({ channel, day, game }) => [
      "ZADD",
      lastDailyKey(space, channel),
      day,
      game,
    ]),
    ...(latestRace ? [["SETNX", spaceKey(space, "latest"), latestRace]] : []),
    ...forgivenDays.map((day) => ["SADD", spaceKey(space, "forgiven"), day]),
  ];
  const last = [...booking(MORNINGS, space, morningAt), ...booking(REMOVALS, space, removalAt)];
  return { space, now: { commands }, last };
}

function moderationWrites({ space, actions, barred, secret }: EntryOf<"moderation">): Writes {
  const keys = moderationKeys(space);
  const commands = [
    ...actions.map((action) => ["RPUSH", keys.actions, JSON.stringify(action)]),
    ...barred.map((trace) => ["SADD", keys.traces, trace]),
    ...(secret === undefined ? [] : [["SET", keys.secret, secret]]),
  ];
  return { space, now: { unless: keys.actions, commands }, last: [] };
}

function booking(agenda: string, entry: string, at: number | undefined): Command[] {
  return at === undefined ? [] : [["ZADD", agenda, "NX", at, entry]];
}
