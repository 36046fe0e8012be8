import { dateAt, periodOf } from "../../core/calendar.ts";
import { clip } from "../../core/format.ts";
import { gameView, typeOf } from "../../core/games/index.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { leaderboard, type Table } from "../../core/standings/leaderboard.ts";
import { championsCard } from "../../core/standings/season.ts";
import { asksForChampions, readSpan, type Span, spanText } from "../../core/standings/span.ts";
import { stats } from "../../core/standings/stats.ts";
import type { Text } from "../../core/words/text.ts";
import { crownedSeasons } from "../../jobs/games/notice/seasons.ts";
import { defaultRivalNames } from "../../jobs/games/open-game.ts";
import { currentStreak } from "../../jobs/games/race/daily.ts";
import { openGames } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Person, Reply } from "../command.ts";
import { localeOf } from "../locale.ts";
import { Refused } from "../refusals.ts";
import { STANDINGS_REPLIES as WORDS } from "./words.ts";

/** The table that someone means, with its name. */
export async function spanOf(
  rt: Runtime,
  caller: Caller,
  typed: string,
): Promise<Span & { readonly name: string }> {
  const today = dateAt(rt.now(), (await rt.spaces.settings(spaceOf(caller.place))).timeZone);
  const span = readSpan(typed, today, (await localeOf(rt, caller)).tag);
  const refuse = (message: Text): Refused =>
    new Refused("bad-period", message, { field: "period" });
  if (!span) throw refuse(WORDS.badPeriod({ typed: clip(typed, 40) }));
  const { period, from = today } = span;
  if (from > today) throw refuse(WORDS.notBegun({ period: spanText(span) }));
  return { ...span, name: periodOf(period, from) };
}

export async function showLeaderboard(
  rt: Runtime,
  caller: Caller,
  typed = "",
  page = 0,
): Promise<Reply> {
  if (asksForChampions(typed)) return showChampions(rt, spaceOf(caller.place), page);
  const span = await spanOf(rt, caller, typed);
  const space = spaceOf(caller.place);
  const asker = await rt.people.find(space, caller.user);
  const waiting = asker === undefined ? [] : await gamesAwaitedBy(rt, space, asker);
  const table = await tableFor(rt, caller, span, asker, page);
  const names = await rt.people.names(
    space,
    table.standings.map(({ id }) => id),
  );
  return {
    card: leaderboard(table, { player: asker, waiting, canShare: hasChannel(caller) }, { names }),
  };
}

async function showChampions(rt: Runtime, space: string, page: number): Promise<Reply> {
  const seasons = await crownedSeasons(rt, space);
  const champions = seasons.flatMap(({ champions }) => champions.map(({ id }) => id));
  return { card: championsCard(seasons, page, { names: await rt.people.names(space, champions) }) };
}

async function gamesAwaitedBy(rt: Runtime, space: string, player: string): Promise<Text[]> {
  return (await openGames(rt, space))
    .filter((game) => typeOf(game).awaitedResults?.(game).includes(player))
    .map((game) => gameView(game).title(game));
}

export async function tableFor(
  rt: Runtime,
  { place }: Caller,
  { period, from }: Span,
  asker: string | undefined,
  page: number,
): Promise<Table> {
  const settings = await rt.spaces.settings(spaceOf(place));
  const [rival = ""] = defaultRivalNames(rt, settings);
  return rt.standings.table(spaceOf(place), period, asker, {
    now: rt.now(),
    timeZone: settings.timeZone,
    from,
    rival,
    page,
  });
}

export async function showStats(
  rt: Runtime,
  { place, user }: Caller,
  person: Person,
): Promise<Reply> {
  const space = spaceOf(place);
  const [player = "", asker, settings] = await Promise.all([
    rt.people.find(space, person.user),
    rt.people.find(space, user),
    rt.spaces.settings(space),
  ]);
  const standing = await rt.standings.allTime(space, player);
  return {
    card: stats({
      name: clip(person.name, 40),
      standing,
      streak: await currentStreak(rt, place, player, standing?.row),
      rivals: defaultRivalNames(rt, settings),
      headToHead:
        user === person.user
          ? undefined
          : await rt.standings.headToHead(space, asker ?? "", player),
    }),
  };
}
