import { DateTime } from "luxon";
import { dailyAt, dailyBegins, dateOf } from "../../../core/calendar.ts";
import { NOTICE, type Noted, type TopRows } from "../../../core/games/notice/notice.ts";
import type { SpaceSettings } from "../../../core/games/space-settings.ts";
import { type Place, spaceOf } from "../../../core/place.ts";
import { ROWS_A_PAGE, type Table } from "../../../core/standings/leaderboard.ts";
import { ratingOf } from "../../../core/standings/row.ts";
import type { Runtime } from "../../runtime.ts";
import { derivedGameId } from "../../store/ids.ts";
import { defaultRivalNames, openGame } from "../open-game.ts";
import { loadGame } from "../referee.ts";

/** Posts a message, unless one was posted for the same occasion. Says whether it did. */
export async function postNotice(
  rt: Runtime,
  place: Place,
  occasion: readonly (string | number)[],
  about: Noted["about"],
): Promise<boolean> {
  const id = derivedGameId(spaceOf(place), about.what, ...occasion);
  if (await loadGame(rt, id)) return false;
  const { source } = rt.wikis(rt.defaultLang);
  await openGame(rt, NOTICE, {
    type: "noted",
    at: rt.now(),
    id,
    place,
    source,
    cards: "channel",
    about,
  });
  return true;
}

export function topRows({ period, runners, standings }: Table): TopRows {
  const rows = standings.slice(0, ROWS_A_PAGE).map(({ id, place, row, allTime }) => ({
    id,
    place,
    points: row.points ?? 0,
    rating: ratingOf(allTime),
  }));
  return { period, runners, rows };
}

/** On a Monday, tells the daily's channel how the week before ended. */
export async function postRecap(rt: Runtime, place: Place, settings: SpaceSettings): Promise<void> {
  const today = dailyAt(rt.now(), settings);
  if (DateTime.fromISO(dateOf(today)).weekday !== 1) return;
  const [rival = ""] = defaultRivalNames(rt, settings);
  const sunday = { now: dailyBegins(today - 1, settings), timeZone: settings.timeZone, rival };
  const table = await rt.standings.table(spaceOf(place), "week", undefined, sunday);
  if (table.runners > 0)
    await postNotice(rt, place, [today], { what: "recap", top: topRows(table) });
}
