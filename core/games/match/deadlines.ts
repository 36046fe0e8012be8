import { whenElapsed } from "../clock.ts";
import { type Instant, voided } from "../events.ts";
import type { MatchEvent } from "./events.ts";
import { formatOf } from "./format.ts";
import { contendersIn, type Match } from "./match.ts";
import { dealTeams } from "./teams.ts";

// What time alone does to a match: it starts it, goes on with it, and ends it.

export const LOBBY_MS = 15 * 60_000;
export const BREAK_MS = 20_000;

/** A match holds its channel, so one that stays paused for this long ends. */
export const LONGEST_PAUSE_MS = 30 * 60_000;

/** How long after its time a match that starts by itself still waits for players. */
export const GRACE_MS = 5 * 60_000;

/** The first to come to such a match late gives the others this long to follow. */
const GATHER_MS = 30_000;

/** Longer than any race lasts, so that a round that can never be opened does not hold the channel. */
const LONGEST_ROUND_MS = 7 * 3_600_000;

/** When the lobby starts or lapses, the break ends, or the pause has lasted too long. */
export function dueAt(match: Match): Instant {
  const { phase, suspended } = match;
  if (phase.name === "lobby") return lobbyDueAt(match);
  if (phase.name !== "break") return whenElapsed(match, phase.since, LONGEST_ROUND_MS);
  if (!suspended) return whenElapsed(match, phase.since, BREAK_MS);
  return whenElapsed(match, Math.max(phase.since, suspended.at), LONGEST_PAUSE_MS);
}

function lobbyDueAt(match: Match): Instant {
  const { at, startsAt } = match;
  if (startsAt === undefined) return whenElapsed(match, at, LOBBY_MS);
  const waitMs = Math.max(0, startsAt - at);
  const lastNeeded = contendersIn(match)[formatOf(match).leastPlayers - 1];
  if (!lastNeeded) return whenElapsed(match, at, waitMs + GRACE_MS);
  return Math.max(whenElapsed(match, at, waitMs), whenElapsed(match, lastNeeded.since, GATHER_MS));
}

export function hasEnoughPlayers(match: Match): boolean {
  return contendersIn(match).length >= formatOf(match).leastPlayers;
}

/** What happens at `dueAt`. */
export function overdue(match: Match, at: Instant): MatchEvent[] {
  const { phase, suspended, startsAt } = match;
  if (phase.name === "break" && !suspended) return [{ type: "round-due", at }];
  if (phase.name !== "lobby") return [finish(match, at)];
  if (startsAt === undefined) return [voided(at, { code: "lobby-lapsed" })];
  return hasEnoughPlayers(match) ? start(match, at) : [voided(at, { code: "nobody-joined" })];
}

export function start(
  match: Match,
  at: Instant,
  ratings: ReadonlyMap<string, number> = new Map(),
): MatchEvent[] {
  const dealt = dealTeams(match, ratings).map(
    ({ player, team, guest }): MatchEvent => ({ type: "entered", at, player, team, guest }),
  );
  return [...dealt, { type: "round-due", at }];
}

/** A match has a result if it has scored a round. */
export function finish({ played, races }: Match, at: Instant): MatchEvent {
  if (played.length > 0) return { type: "closed", at, outcome: "finished" };
  return races.length > 0
    ? voided(at, { code: "no-round-scored" })
    : { type: "closed", at, outcome: "cancelled" };
}
