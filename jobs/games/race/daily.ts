import type { DailyClock } from "../../../core/calendar.ts";
import { dailyAt, dailyBegins } from "../../../core/calendar.ts";
import { isFromTheFuture } from "../../../core/games/index.ts";
import type { Yesterday } from "../../../core/games/race/events.ts";
import { placesIn } from "../../../core/games/race/places.ts";
import { playersOf, type Race } from "../../../core/games/race/race.ts";
import { seenBy } from "../../../core/games/race/sealing.ts";
import {
  inChannel,
  ownChannel,
  type SpaceSettings,
  type Whereabouts,
} from "../../../core/games/space-settings.ts";
import { type Place, placeIn, spaceOf } from "../../../core/place.ts";
import { notReadyText } from "../../../core/racers/choice.ts";
import type { Row } from "../../../core/standings/row.ts";
import { streakOf, streakWith } from "../../../core/standings/row.ts";
import type { Text } from "../../../core/words/text.ts";
import type { Runtime } from "../../runtime.ts";
import { dailyClaim } from "../../store/claims.ts";
import { postRecap } from "../notice/notices.ts";
import { awaitsChampion, postSeason } from "../notice/seasons.ts";
import { defaultRivals } from "../open-game.ts";
import { act, loadRace, openDailies } from "../referee.ts";
import { settle } from "../settle.ts";
import { startRace } from "./open.ts";

/** With the bot away for this long, the days that it touched cost no streak. */
const STREAK_OUTAGE_MS = 6 * 3_600_000;

const SETTLES_WITHIN_MS = 5000;

type Daily =
  | { readonly race: Race }
  /** The hour or the zone was changed, and today's has already been run. */
  | { readonly nextAt: number }
  | { readonly broken: Text };

/** The open daily of a channel that has its own, or else the space's. It is opened now if need be. */
export async function todaysDaily(
  rt: Runtime,
  where: Whereabouts,
  ofSpace: SpaceSettings,
): Promise<Daily> {
  const { place } = where;
  const space = spaceOf(place);
  const settings = inChannel(ofSpace, where);
  const own = ownChannel(settings, where);
  const open = await stillOpen(rt, await openDaily(rt, space, own));
  if (open) return { race: open };

  const day = dailyAt(rt.now(), settings);
  const lastId = await rt.spaces.lastDaily(space, own);
  const last = lastId === undefined ? undefined : await loadRace(rt, lastId);
  const { dailyChannel, channelLanguages = {} } = settings;
  // A daily-channel that has its own language has its own daily, and no room for the space's.
  const usual = dailyChannel && channelLanguages[dailyChannel] ? undefined : dailyChannel;
  const board = { ...place, channel: own ?? usual ?? place.channel };
  // Whoever opens the daily posts these first, or a player's command could get ahead of them.
  const after = await postStandings(rt, space, settings);
  if (last?.daily && last.daily.day >= day && !isFromTheFuture(last, rt.now())) {
    return { nextAt: dailyBegins(last.daily.day + 1, settings) };
  }

  const broken = async (why: Text): Promise<Daily> => {
    await rt.spaces.forgive(space, [day]);
    return { broken: why };
  };
  const racers = defaultRivals(rt, settings);
  const unready = notReadyText(racers, rt.racers);
  if (unready) return broken(unready);
  await rt.spaces.forgive(space, await daysLostToOutages(rt, place, settings));
  const opening = await startRace(rt, {
    kind: "daily",
    place: board,
    after,
    settings,
    racers,
    lang: settings.lang ?? rt.defaultLang,
    closesAt: dailyBegins(day + 1, settings),
    daily: {
      day,
      channel: own,
      previousDay: await previousDay(rt, place, settings),
      remind: board.channel === dailyChannel ? await rt.people.reminded(space) : undefined,
      yesterday: last?.daily?.day === day - 1 ? summaryOf(last) : undefined,
    },
  }).catch(async (error: unknown) => {
    await rt.spaces.forgive(space, [day]);
    throw error;
  });
  if ("problem" in opening) return broken(opening.message);
  if ("game" in opening) return { race: opening.game };
  // Someone else opened it in the same moment.
  return todaysDaily(rt, where, settings);
}

/**
 * Posts the week and the season, on the mornings that have them, after yesterday's result. Gives
 * the game whose posts come last.
 */
export async function postStandings(
  rt: Runtime,
  space: string,
  settings: SpaceSettings,
): Promise<string | undefined> {
  await Promise.all((await openDailies(rt, space)).map((daily) => stillOpen(rt, daily)));
  const { dailyChannel } = settings;
  const own = ownChannel(settings, { place: placeIn(space, dailyChannel ?? "") });
  const yesterday = await rt.spaces.lastDaily(space, own);
  const week =
    dailyChannel && (await postRecap(rt, placeIn(space, dailyChannel), settings, yesterday));
  const after = week || yesterday;
  return (await postSeason(rt, space, settings, after)) ?? after;
}

/** The last day before today's daily that a streak had to include. */
async function previousDay(rt: Runtime, place: Place, settings: SpaceSettings): Promise<number> {
  const [forgiven, lost] = await Promise.all([
    rt.spaces.forgiven(spaceOf(place)),
    daysLostToOutages(rt, place, settings),
  ]);
  const free = new Set([...forgiven, ...lost]);
  let previous = dailyAt(rt.now(), settings) - 1;
  while (free.has(previous)) previous--;
  return previous;
}

async function daysLostToOutages(rt: Runtime, place: Place, clock: DailyClock): Promise<number[]> {
  const { past } = await rt.presence.outages(place.platform, rt.now());
  return past
    .filter(({ from, to }) => to - from >= STREAK_OUTAGE_MS)
    .flatMap(({ from, to }) => {
      const first = dailyAt(from, clock);
      return Array.from({ length: dailyAt(to, clock) - first + 1 }, (_, i) => first + i);
    });
}

/** A player's streak as it stands, with today's daily if they have arrived in it. */
export async function currentStreak(
  rt: Runtime,
  place: Place,
  player: string,
  row: Row | undefined,
): Promise<number> {
  const space = spaceOf(place);
  const [dailies, settings] = await Promise.all([
    openDailies(rt, space),
    rt.spaces.settings(space),
  ]);
  for (const { daily, runs } of dailies) {
    const run = runs.get(player);
    if (daily && run?.status === "arrived" && !run.exclusion) return streakWith(row, daily);
  }
  return streakOf(row, await previousDay(rt, place, settings));
}

/** Books the next morning post, or drops it if the space has neither a daily channel nor a season to close. */
export async function scheduleMorning(
  rt: Runtime,
  space: string,
  settings: SpaceSettings,
): Promise<void> {
  // The hour may have been changed since the open daily began, and the next must wait for its end.
  const ends = (await openDailies(rt, space)).flatMap((open) =>
    isFromTheFuture(open, rt.now()) ? [] : (open.closesAt ?? []),
  );
  const next =
    ends.length > 0 ? Math.min(...ends) : dailyBegins(dailyAt(rt.now(), settings) + 1, settings);
  const wanted = settings.dailyChannel !== undefined || (await awaitsChampion(rt, space, settings));
  await rt.mornings.set(space, wanted ? next : Infinity);
}

/** A new hour or zone can shorten a day or skip it, and that must cost no streak. */
export async function forgiveClockChange(
  rt: Runtime,
  space: string,
  settings: SpaceSettings,
): Promise<void> {
  const first = dailyAt(rt.now(), settings);
  const lasts = (await openDailies(rt, space)).map(({ closesAt }) =>
    dailyAt(closesAt ?? rt.now(), settings),
  );
  await rt.spaces.forgive(space, [first - 1, first, ...lasts]);
}

export async function openDaily(
  rt: Runtime,
  space: string,
  channel?: string,
): Promise<Race | undefined> {
  const id = await rt.claims.holder(space, dailyClaim(channel));
  return id === undefined ? undefined : loadRace(rt, id);
}

/** Yesterday's daily must be closed and counted before today's can show its result. */
async function stillOpen(rt: Runtime, held: Race | undefined): Promise<Race | undefined> {
  if (!held) return undefined;
  const { game } = await act(rt, held, { do: "tick" });
  if (!game.closed) return game;
  // A worker is at it. Counting a crowd is too much work to repeat for everyone who asks just now.
  for await (const _ of rt.changes.watch(game.id, AbortSignal.timeout(SETTLES_WITHIN_MS))) {
    if ((await loadRace(rt, game.id))?.settled) return undefined;
  }
  await settle(rt, game);
  return undefined;
}

function summaryOf(race: Race): Yesterday {
  const arrived = placesIn(seenBy(race)).filter((run) => run.status === "arrived");
  return {
    start: race.course.start,
    target: race.course.target,
    players: playersOf(race).length,
    podium: arrived.slice(0, 3).map(({ runner, racer, moves }) => ({ runner, racer, hops: moves })),
  };
}
