import { dailyAt, dailyBegins, dateAt, dateOf, periodOf } from "../../../core/calendar.ts";
import type { SpaceSettings } from "../../../core/games/space-settings.ts";
import { type Place, placeIn } from "../../../core/place.ts";
import type { Ranked } from "../../../core/standings/leaderboard.ts";
import { racerOfRow } from "../../../core/standings/result.ts";
import { type Crowned, podiumOf } from "../../../core/standings/season.ts";
import { monthBefore } from "../../../core/standings/span.ts";
import type { Runtime } from "../../runtime.ts";
import { loadGame } from "../referee.ts";
import { awaitsResultsFromBefore, noticeId, postNotice, rankedOnly } from "./notices.ts";

/** No release kept standings before this. */
const FIRST_SEASON = "2024-01-01";

/** Enough for a podium, with its ties and the racers among it. */
const TOP_ROWS = 25;

/** A bot that was away on the 1st still names the champion, until this day of the month. */
const LAST_DAY_TO_CROWN = 14;

/** Every season that has closed with a champion, latest first. */
export async function crownedSeasons(rt: Runtime, space: string): Promise<Crowned[]> {
  const settings = await rt.spaces.settings(space);
  const present = presentSeason(rt, settings);
  const isWaiting = await awaitsResultsFromBefore(rt, space, settings, present);
  const months: string[] = [];
  for (let from = monthBefore(present); from >= FIRST_SEASON; from = monthBefore(from)) {
    months.push(from);
  }
  const seasons = await Promise.all(
    months.slice(Number(isWaiting)).map(async (from) => ({
      from,
      champions: podiumOf(await topOf(rt, space, from)).filter(({ place }) => place === 1),
    })),
  );
  return seasons.filter(({ champions }) => champions.length > 0);
}

/**
 * Names the last season's champion, once, after the posts of the game `after`. While a game
 * can still change that, it says who leads, and the champion waits for the next morning. Gives the
 * id of this morning's notice, if there is one.
 */
export async function postSeason(
  rt: Runtime,
  space: string,
  settings: SpaceSettings,
  after: string | undefined,
): Promise<string | undefined> {
  if (!isTimeToCrown(rt, settings)) return undefined;
  const present = presentSeason(rt, settings);
  const from = monthBefore(present);
  const top = await topOf(rt, space, from);
  const rows = podiumOf(top);
  const place = rows.length > 0 && (await placeToCrown(rt, space, settings));
  if (!place) return undefined;
  const crowning = noticeId(place, "season", [from, "closed"]);
  const posted = await loadGame(rt, crowning);
  if (posted)
    return dailyAt(posted.at, settings) === dailyAt(rt.now(), settings) ? crowning : undefined;

  const provisional = await awaitsResultsFromBefore(rt, space, settings, present);
  const occasion = [from, provisional ? "waiting" : "closed"];
  const racer = top.find(({ id, points }) => racerOfRow(id) && points > 0);
  await postNotice(rt, place, occasion, { what: "season", from, rows, racer, provisional }, after);
  return noticeId(place, "season", occasion);
}

/** Whether a champion is still to be named, for this season or the last. */
export async function awaitsChampion(
  rt: Runtime,
  space: string,
  settings: SpaceSettings,
): Promise<boolean> {
  const present = presentSeason(rt, settings);
  const months = [
    dateAt(rt.now(), settings.timeZone),
    isTimeToCrown(rt, settings) ? monthBefore(present) : present,
  ];
  const tops = await Promise.all(months.map((date) => topOf(rt, space, date)));
  return tops.some((top) => top.length > 0);
}

/** Has the sweep look at a space each morning from now on, since it has a result for a season. */
export async function bookSeason(rt: Runtime, space: string): Promise<void> {
  const booked = await Promise.all([rt.mornings.at(space), rt.removals.at(space)]);
  if (booked.some((at) => at !== undefined)) return;
  const settings = await rt.spaces.settings(space);
  await rt.mornings.set(space, dailyBegins(dailyAt(rt.now(), settings) + 1, settings));
}

/** The first day of the season that is on. The last one closed at that day's `daily-hour`. */
function presentSeason(rt: Runtime, settings: SpaceSettings): string {
  return `${periodOf("month", dateOf(dailyAt(rt.now(), settings)))}-01`;
}

function isTimeToCrown(rt: Runtime, settings: SpaceSettings): boolean {
  return new Date(dateOf(dailyAt(rt.now(), settings))).getUTCDate() <= LAST_DAY_TO_CROWN;
}

async function topOf(rt: Runtime, space: string, date: string): Promise<Ranked[]> {
  return (await rt.standings.top(space, periodOf("month", date), TOP_ROWS)).map(rankedOnly);
}

/** The daily channel, or else where the space last played. The page has no channel to post in. */
async function placeToCrown(
  rt: Runtime,
  space: string,
  { dailyChannel }: SpaceSettings,
): Promise<Place | undefined> {
  if (dailyChannel !== undefined) return placeIn(space, dailyChannel);
  const [last = ""] = await rt.standings.ledger(space, -1);
  const place = (await loadGame(rt, last))?.place;
  return place?.platform === "web" ? undefined : place;
}
