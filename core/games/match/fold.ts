import { withPause } from "../clock.ts";
import type { Instant } from "../events.ts";
import type { MatchEvent, Score } from "./events.ts";
import type { Match, Member, Phase } from "./match.ts";

export function openMatch(planned: MatchEvent): Match {
  if (planned.type !== "planned") throw new Error("A match must begin by being planned.");
  const { at, starter: player, hostOnly } = planned;
  const match: Match = {
    ...planned,
    type: "match",
    members: new Map(),
    removed: [],
    phase: { name: "lobby", since: at },
    played: [],
    races: [],
    voidsInARow: 0,
    pauses: [],
    pausedUntil: at,
  };
  return player ? applyToMatch(match, { type: "entered", at, player, hostOnly }) : match;
}

export function applyToMatch(match: Match, event: MatchEvent): Match {
  const since = event.at;
  switch (event.type) {
    case "planned":
      throw new Error("A match is planned once.");
    case "entered": {
      const { player, team, guest = false, hostOnly = false } = event;
      const members = new Map(match.members);
      // One who comes back goes to the end of the line for host.
      if (members.get(player)?.left) members.delete(player);
      const joined = members.get(player)?.since ?? since;
      members.set(player, { player, team, guest, hostOnly, left: false, missed: 0, since: joined });
      return { ...match, members };
    }
    case "left":
      return withMembers(match, (one) =>
        one.player === event.player ? { ...one, left: true } : one,
      );
    case "removed": {
      const members = new Map(match.members);
      members.delete(event.player);
      const played = match.played.map((round) => ({
        ...round,
        scores: event.rescored?.[round.race] ?? round.scores,
      }));
      return { ...match, members, played, removed: [...match.removed, event.player] };
    }
    case "went-out":
      return withMembers(match, (one) =>
        event.players.includes(one.player) ? { ...one, outIn: event.round } : one,
      );
    case "round-due":
      return { ...match, phase: { name: "opening", since }, suspended: undefined };
    case "round-opened": {
      const { race, awaited } = event;
      return {
        ...match,
        phase: { name: "round", since, race, awaited },
        races: [...match.races, race],
      };
    }
    case "round-scored":
      return afterRound(match, event.scores, since);
    case "round-voided":
      return {
        ...match,
        phase: { name: "break", since },
        voidsInARow: match.voidsInARow + 1,
        kept: event.kept,
      };
    case "suspended": {
      // A round that could not be opened is due no more.
      const phase: Phase = event.cause ? { name: "break", since } : match.phase;
      return { ...match, phase, suspended: event };
    }
    case "end-called":
      return { ...match, endCalled: true };
    case "invited":
      return { ...match, invited: true };
    case "paused":
      return { ...match, pauses: withPause(match.pauses, event), pausedUntil: event.to };
    case "closed":
      return { ...match, closed: event };
    case "settled":
      return { ...match, settled: event };
  }
}

function afterRound(match: Match, scores: readonly Score[], since: Instant): Match {
  if (match.phase.name !== "round") throw new Error("No round is running.");
  const { race, awaited } = match.phase;
  const movers = new Set(scores.flatMap(({ runner, moved }) => (moved ? [runner] : [])));
  const counted = withMembers(match, (one) => {
    if (movers.has(one.player)) return { ...one, missed: 0 };
    return awaited.includes(one.player) ? { ...one, missed: one.missed + 1 } : one;
  });
  const played = [...match.played, { race, awaited, scores }];
  return { ...counted, phase: { name: "break", since }, played, voidsInARow: 0, kept: undefined };
}

function withMembers(match: Match, change: (member: Member) => Member): Match {
  return { ...match, members: new Map([...match.members].map(([id, one]) => [id, change(one)])) };
}
