import type { Instant } from "../events.ts";
import type { Decision } from "../game-type.ts";
import { MAX_ROUND_PLAYERS } from "../race/kinds.ts";
import type { MatchEvent } from "./events.ts";
import { formatOf } from "./format.ts";
import { hostOf, isAwaited, isContender, type Match, presentMembers } from "./match.ts";
import { smallestTeam } from "./teams.ts";

// The rules for coming into a match, and leaving it.

export interface Entry {
  readonly player: string;
  readonly team?: number | undefined;
  readonly guest?: boolean;
}

export function enter(
  match: Match,
  { player, team: side, guest }: Entry,
  at: Instant,
): Decision<MatchEvent> {
  const known = match.members.get(player);
  const present = known?.left === false;
  if (!present && !takesEntries(match)) return "entries-closed";
  if (!present && presentMembers(match).length >= MAX_ROUND_PLAYERS) return "match-full";
  const inLobby = match.phase.name === "lobby";
  if (present && !inLobby && !isContender(known)) return [];
  const chosen = side !== undefined && side < (match.teams ?? 0) ? side : undefined;
  // Once it has begun nobody changes sides, and a latecomer evens them out.
  const team = inLobby ? (chosen ?? known?.team) : (known?.team ?? smallestTeam(match));
  if (present && isAwaited(known) && known.team === team) return [];
  return [{ type: "entered", at, player, team, guest: known?.guest ?? guest }];
}

export function takesEntries(match: Pick<Match, "phase" | "format">): boolean {
  return match.phase.name === "lobby" || !formatOf(match).closesEntries;
}

export function leave(match: Match, player: string, at: Instant): Decision<MatchEvent> {
  const member = match.members.get(player);
  if (!member || member.left) return "not-in-match";
  const left: MatchEvent = { type: "left", at, player };
  if (takesEntries(match) || !isContender(member)) return [left];
  return [left, { type: "went-out", at, players: [player], round: match.played.length + 1 }];
}

export function hostOnly(match: Match, player: string, at: Instant): Decision<MatchEvent> {
  if (player !== hostOf(match)) return "host-alone";
  if (match.phase.name !== "lobby") return "match-begun";
  return [{ type: "entered", at, player, hostOnly: true }];
}
