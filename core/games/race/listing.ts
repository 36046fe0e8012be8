import { isGuest } from "../../guest.ts";
import { type Listing, type Part, type Subject, winnersAmong } from "../../standings/listing.ts";
import { racerRow } from "../../standings/result.ts";
import { isPlayed } from "./kinds.ts";
import { chooserOf, runOf } from "./modes/index.ts";
import { presentRace } from "./present.ts";
import { entrantsOf, isRunning, playersOf, type Race, whyForFun } from "./race.ts";
import { resultOf } from "./result.ts";
import { seenBy } from "./sealing.ts";

/** How a race appears in a history: once it has finished and, if it lasts a day, while it is open. */
export function raceListing(race: Race): Listing | undefined {
  // A round is listed as part of its match.
  if (!isPlayed(race) || race.round || race.rules.private) return undefined;
  const { id: game, course, closed, closesAt, starter, opponent } = seenBy(race);
  const subject: Subject = {
    kind: race.rules.realTime ? "race" : "challenge",
    start: course.start,
    target: course.target,
    day: race.daily?.day,
    mode: race.rules.mode,
  };
  const players = playersOf(race);
  if (!closed && closesAt !== undefined) {
    const ids = players.map(({ runner }) => runner);
    return { open: { game, subject, closesAt, starter, opponent, players: ids } };
  }
  if (closed?.outcome !== "finished" || players.length === 0) return undefined;

  const { ranked, verdict } = presentRace(race);
  const winners = verdict?.winners ?? [];
  const places = new Map(ranked.map(({ runner, place }) => [runner, place]));
  const entrants = chooserOf(race)?.turnout(race) ?? entrantsOf(race);
  const parts = entrants
    .filter((player) => !isGuest(player))
    .map((player): [string, Part] => {
      const { runner = player, status, hops } = runOf(race, player) ?? {};
      return [
        player,
        { place: places.get(runner), hops: status === "arrived" ? hops?.length : undefined },
      ];
    });
  return {
    past: {
      game,
      subject,
      at: closed.at,
      counts: resultOf(race)?.rated ?? false,
      players: entrants.length,
      ...winnersAmong(winners.map(({ runner, racer }) => (racer ? racerRow(racer) : runner))),
      hops: winners[0]?.moves,
    },
    parts: new Map(parts),
  };
}

export function awaitedResults(race: Race): string[] {
  const over = whyForFun(race) ? [] : playersOf(race).filter((run) => !isRunning(run));
  return over
    .filter((run) => !run.exclusion && run.status !== "cut-off")
    .map(({ runner }) => runner);
}
