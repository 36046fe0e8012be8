import { DateTime } from "luxon";
import { dailyAt, dailyBegins, dateAt, dateOf } from "../../../core/calendar.ts";
import { NOTICE, type Noted, type TopRows } from "../../../core/games/notice/notice.ts";
import { playersOf, whyForFun } from "../../../core/games/race/race.ts";
import type { SpaceSettings } from "../../../core/games/space-settings.ts";
import { type Place, spaceOf } from "../../../core/place.ts";
import { type Ranked, ROWS_A_PAGE, type Table } from "../../../core/standings/leaderboard.ts";
import type { Runtime } from "../../runtime.ts";
import { derivedGameId } from "../../store/ids.ts";
import { defaultRivalNames, openGame, publicLocale, settingsAt } from "../open-game.ts";
import { loadGame, openRaces } from "../referee.ts";

type Occasion = readonly (string | number)[];

/** Posts a message, unless one was posted for the same occasion. Says whether it did. */
export async function postNotice(
  rt: Runtime,
  place: Place,
  occasion: Occasion,
  about: Noted["about"],
  after?: string,
): Promise<boolean> {
  const id = noticeId(place, about.what, occasion);
  if (await loadGame(rt, id)) return false;
  const { source } = rt.wikis(rt.defaultLang);
  await openGame(rt, NOTICE, {
    type: "noted",
    at: rt.now(),
    id,
    place,
    source,
    cards: "channel",
    locale: publicLocale(rt, await settingsAt(rt, { place })),
    about,
    after,
  });
  return true;
}

export function topRows({ period, from, runners, standings }: Table): TopRows {
  return { period, from, runners, rows: standings.slice(0, ROWS_A_PAGE).map(rankedOnly) };
}

export function rankedOnly({ id, place, points, rating }: Ranked): Ranked {
  return { id, place, points, rating };
}

/**
 * On a Monday, tells the daily's channel how the week before ended, once the posts of the game
 * `after` are up. Gives the notice's id, if there is one.
 */
export async function postRecap(
  rt: Runtime,
  place: Place,
  settings: SpaceSettings,
  after: string | undefined,
): Promise<string | undefined> {
  const today = dailyAt(rt.now(), settings);
  if (DateTime.fromISO(dateOf(today)).weekday !== 1) return undefined;
  const { timeZone } = settings;
  const [rival = ""] = defaultRivalNames(rt, settings);
  const sunday = { now: dailyBegins(today - 1, settings), timeZone, rival };
  const table = await rt.standings.table(spaceOf(place), "week", undefined, sunday);
  if (table.runners === 0) return undefined;
  const provisional = await awaitsResultsFromBefore(rt, spaceOf(place), settings, dateOf(today));
  await postNotice(rt, place, [today], { what: "recap", top: topRows(table), provisional }, after);
  return noticeId(place, "recap", [today]);
}

/** A course scores for the day on which it was opened, and a challenge can be played a day later. */
export async function awaitsResultsFromBefore(
  rt: Runtime,
  space: string,
  { timeZone }: SpaceSettings,
  date: string,
): Promise<boolean> {
  return (await openRaces(rt, space)).some(
    (race) =>
      dateAt(race.at, timeZone) < date &&
      !whyForFun(race) &&
      playersOf(race).some(({ exclusion }) => !exclusion),
  );
}

export function noticeId(place: Place, what: Noted["about"]["what"], occasion: Occasion): string {
  return derivedGameId(spaceOf(place), what, ...occasion);
}
