import { isGuest } from "../../guest.ts";
import { type Listing, type Part, winnersAmong } from "../../standings/listing.ts";
import { racerRow } from "../../standings/result.ts";
import { formatOf } from "./format.ts";
import type { Match } from "./match.ts";
import { championsOf, scoreboardOf } from "./scoreboard.ts";

/**
 * How a match appears in a history. One that was stopped has no champion, and is listed because its
 * rounds count. In a team, a player has the team's place.
 */
export function matchListing(match: Match): Listing | undefined {
  const { id: game, closed, played, mode } = match;
  if (!closed || played.length === 0) return undefined;
  const { standings, players } = scoreboardOf(match);
  const placed = players.map(({ runner = "", team, place, points }): [string, Part] => {
    const ofTeam = standings.find((row) => row.runner === undefined && row.team === team);
    return [runner, { place: ofTeam?.place ?? place, points }];
  });
  // Their rounds were counted, and an admin finds them here to void them.
  const removed = match.removed.map((player): [string, Part] => [player, { removed: true }]);
  const winners = closed.outcome === "finished" ? championsOf(match) : [];
  const champions = winners.map(({ runner = "", racer }) => (racer ? racerRow(racer) : runner));
  return {
    past: {
      game,
      subject: { kind: "match", rounds: played.length, prize: formatOf(match).prize, mode },
      at: closed.at,
      // Its rounds on drawn courses are what counts.
      counts:
        !match.invited &&
        !match.forFun &&
        match.racers.length > 0 &&
        played.length > match.courses.length,
      players: players.length,
      ...winnersAmong(champions),
    },
    parts: new Map([...removed, ...placed].filter(([player]) => !isGuest(player))),
  };
}
