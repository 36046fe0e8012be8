import type { Cause } from "../cause.ts";
import { newPauses, type Pause, whenElapsed } from "../clock.ts";
import { type Instant, voided } from "../events.ts";
import type { CommonAction, Decision, GameType } from "../game-type.ts";
import { MAX_ROUND_PLAYERS } from "../race/kinds.ts";
import { MatchEvent, type Score } from "./events.ts";
import { matchListing } from "./listing.ts";
import type { Round } from "./match.ts";
import {
  applyToMatch,
  awaitedIn,
  hostOf,
  type Match,
  MISSES_ALLOWED,
  openMatch,
  presentMembers,
} from "./match.ts";
import { dealTeams, smallestTeam } from "./teams.ts";

export const LOBBY_MS = 15 * 60_000;
export const BREAK_MS = 20_000;

/** A match holds its channel, so one that stays paused for this long ends. */
export const LONGEST_PAUSE_MS = 30 * 60_000;

/** How soon a match learns that its round's log is lost. */
const LOOK_EVERY_MS = 60_000;

/** Longer than any race lasts, so that a round that can never be opened does not hold the channel. */
const LONGEST_ROUND_MS = 7 * 3_600_000;

/** A void round is drawn again, but so many in a row mean that something is broken. */
const VOIDS_ALLOWED = 3;

/** An action that only the host or an admin may take. */
interface Hosting {
  readonly by: string;
  readonly admin: boolean;
}

export type MatchAction =
  | CommonAction
  | {
      readonly do: "enter";
      readonly player: string;
      readonly team?: number | undefined;
      readonly guest?: boolean;
    }
  | { readonly do: "leave"; readonly player: string }
  /** Start, and Next round. `after` is how many races the button knew of, so an old one is stale. */
  | (Hosting & {
      readonly do: "advance";
      readonly after: number;
      readonly ratings: ReadonlyMap<string, number>;
    })
  | (Hosting & { readonly do: "pause" | "end" | "invite" })
  | { readonly do: "open-round"; readonly race: string; readonly awaited: string[] }
  | { readonly do: "hold"; readonly after: number; readonly cause: Cause }
  /** With no scores, the round was void. */
  | {
      readonly do: "end-round";
      readonly race: string;
      readonly scores: Score[] | undefined;
      readonly cause: Cause | undefined;
    };

type MatchDecision = Decision<MatchEvent>;
type Doing<Verb> = Extract<MatchAction, { do: Verb }>;

export const MATCH: GameType<Match, MatchEvent, MatchAction> = {
  events: MatchEvent,
  opensWith: "planned",
  open: openMatch,
  apply: (match, events) => events.reduce(applyToMatch, match),
  decide: decideMatch,
  runsOnTheClock: (action) => action.do === "tick",
  work: ({ id, phase, races }) =>
    phase.name === "opening" ? [{ do: "open-round", game: id, after: races.length }] : [],
  nextDeadlineMs: (match, now) => Math.min(deadline(match, now).at - now, LOOK_EVERY_MS),
  holds: () => ({ channel: true }),
  people: ({ members }) => [...members.keys()],
  players: (match) => presentMembers(match).map(({ player }) => player),
  // The last round's message shows what comes next, and the one before it stops doing so.
  shownIn: ({ races }) => races.slice(-2),
  listing: matchListing,
  unseen: [],
  label: () => "match",
};

export function decideMatch(
  match: Match,
  action: MatchAction,
  at: Instant,
  outages: readonly Pause[] = [],
): MatchDecision {
  if (action.do === "settle")
    return match.closed && !match.settled ? [{ type: "settled", at }] : [];
  if (match.closed) return "match-over";
  const pauses = newPauses(match, outages, at);
  const ruling = rule(pauses.reduce(applyToMatch, match), action, at);
  if (typeof ruling === "string") return ruling;
  const events = [...pauses, ...ruling];
  const after = events.reduce(applyToMatch, match);
  return isOver(after) ? [...events, finish(after, at)] : events;
}

function rule(match: Match, action: MatchAction, at: Instant): MatchDecision {
  const { phase } = match;
  if (["advance", "pause", "end", "invite", "cancel"].includes(action.do) && "admin" in action) {
    if (!action.admin && action.by !== hostOf(match)) return "not-host";
  }
  switch (action.do) {
    case "announce":
    case "settle":
      return [];
    case "tick": {
      const due = deadline(match, at);
      return due.at <= at ? [due.event] : [];
    }
    case "bar":
      // Barring the bot must not undo rounds that were played. Those that it cannot post pause it.
      return match.races.length > 0 ? "already-moved" : [voided(at, { code: "cannot-post" })];
    case "void":
      return [voided(at, action.cause)];
    case "enter":
      return enter(match, action, at);
    case "leave":
      return match.members.get(action.player)?.left === false
        ? [{ type: "left", at, player: action.player }]
        : "not-in-match";
    case "advance":
      return advance(match, action, at);
    case "pause":
      return match.suspended || phase.name === "lobby" ? [] : [{ type: "suspended", at }];
    case "invite":
      if (match.friendly) return [];
      return phase.name === "lobby" ? [{ type: "invited", at }] : "already-moved";
    case "cancel":
    case "end":
      // A round is played out, or ending the match would be a way out of a loss.
      if (phase.name !== "round" || (action.do === "cancel" && action.admin))
        return [finish(match, at)];
      return match.endCalled ? [] : [{ type: "end-called", at }];
    case "open-round":
      if (phase.name !== "opening" || match.races.includes(action.race)) return [];
      return [{ type: "round-opened", at, race: action.race, awaited: action.awaited }];
    case "hold":
      if (phase.name !== "opening" || action.after !== match.races.length) return [];
      return [{ type: "suspended", at, cause: action.cause }];
    case "end-round":
      return endRound(match, action, at);
  }
}

function enter(
  match: Match,
  { player, team: side, guest }: Doing<"enter">,
  at: Instant,
): MatchDecision {
  const known = match.members.get(player);
  const present = known?.left === false;
  if (!present && presentMembers(match).length === MAX_ROUND_PLAYERS) return "match-full";
  const chosen = side !== undefined && side < (match.teams ?? 0) ? side : undefined;
  // Once it has begun nobody changes sides, and a latecomer evens them out.
  const team =
    match.phase.name === "lobby" ? (chosen ?? known?.team) : (known?.team ?? smallestTeam(match));
  if (present && known.missed === 0 && known.team === team) return [];
  return [{ type: "entered", at, player, team, guest: known?.guest ?? guest }];
}

function advance(match: Match, { after, ratings }: Doing<"advance">, at: Instant): MatchDecision {
  const { name } = match.phase;
  if (after !== match.races.length || name === "opening" || name === "round") return "round-begun";
  const dealt = name === "lobby" ? dealTeams(match, ratings) : [];
  return [
    ...dealt.map(
      ({ player, team, guest }): MatchEvent => ({ type: "entered", at, player, team, guest }),
    ),
    { type: "round-due", at },
  ];
}

function endRound(
  match: Match,
  { race, scores, cause }: Doing<"end-round">,
  at: Instant,
): MatchDecision {
  if (match.phase.name !== "round" || match.phase.race !== race) return [];
  if (scores) return [{ type: "round-scored", at, scores }];
  const broken = (match.voidsInARow + 1) % VOIDS_ALLOWED === 0;
  return [
    { type: "round-voided", at },
    ...(broken ? [{ type: "suspended", at, cause } as const] : []),
  ];
}

function isOver(match: Match): boolean {
  if (match.closed) return false;
  if (match.phase.name === "lobby") return hostOf(match) === undefined;
  if (match.phase.name !== "break") return false;
  const { played, endCalled, rounds } = match;
  const deserted =
    played.length >= MISSES_ALLOWED && !played.slice(-MISSES_ALLOWED).some(wasPlayed);
  return endCalled || played.length === rounds || deserted || awaitedIn(match).length === 0;
}

function wasPlayed({ scores }: Round): boolean {
  return scores.some(({ racer, moved }) => racer === undefined && moved);
}

/** A match has a result if anyone played a round of it. */
function finish({ played }: Match, at: Instant): MatchEvent {
  if (played.length === 0) return { type: "closed", at, outcome: "cancelled" };
  return played.some(wasPlayed)
    ? { type: "closed", at, outcome: "finished" }
    : voided(at, { code: "nobody-played" });
}

/** What happens next if nobody does anything, and when. */
function deadline(match: Match, now: Instant): { at: Instant; event: MatchEvent } {
  const { phase, suspended } = match;
  if (phase.name === "lobby")
    return {
      at: whenElapsed(match, phase.since, LOBBY_MS),
      event: voided(now, { code: "lobby-lapsed" }),
    };
  if (phase.name !== "break")
    return { at: whenElapsed(match, phase.since, LONGEST_ROUND_MS), event: finish(match, now) };
  if (!suspended)
    return { at: whenElapsed(match, phase.since, BREAK_MS), event: { type: "round-due", at: now } };
  return {
    at: whenElapsed(match, Math.max(phase.since, suspended.at), LONGEST_PAUSE_MS),
    event: finish(match, now),
  };
}
