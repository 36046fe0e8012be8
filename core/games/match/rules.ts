import type { Cause } from "../cause.ts";
import { newPauses, type Pause, whenElapsed } from "../clock.ts";
import { type Instant, voided } from "../events.ts";
import type { CommonAction, Decision, GameType } from "../game-type.ts";
import { MAX_ROUND_PLAYERS } from "../race/kinds.ts";
import { MatchEvent, type RoundCourse, type Score } from "./events.ts";
import { matchListing } from "./listing.ts";
import {
  applyToMatch,
  awaitedIn,
  awaitsAnyone,
  hostOf,
  isAwaited,
  type Match,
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
  | { readonly do: "leave" | "remove"; readonly player: string }
  /** Start, and Next round. `after` is how many races the button knew of, so an old one is stale. */
  | (Hosting & {
      readonly do: "advance";
      readonly after: number;
      readonly ratings: ReadonlyMap<string, number>;
    })
  | (Hosting & { readonly do: "pause" | "end" | "invite" | "host-only" })
  | { readonly do: "open-round"; readonly race: string; readonly awaited: string[] }
  | { readonly do: "hold"; readonly after: number; readonly cause: Cause }
  /** With no scores, the round was void. */
  | {
      readonly do: "end-round";
      readonly race: string;
      readonly scores: Score[] | undefined;
      readonly cause: Cause | undefined;
      /** Set when nobody played it. */
      readonly kept?: RoundCourse | undefined;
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
  nextDeadlineMs: (match, now) => Math.min(dueAt(match) - now, LOOK_EVERY_MS),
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
  if ("admin" in action && !action.admin && action.by !== hostOf(match)) {
    const isMember = match.members.get(action.by)?.left === false;
    if (!(action.do === "advance" && isMember && awaitsAnyone(match))) return "not-host";
  }
  switch (action.do) {
    case "announce":
    case "settle":
      return [];
    case "tick":
      return dueAt(match) <= at ? [overdue(match, at)] : [];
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
    case "remove":
      return match.members.has(action.player)
        ? [{ type: "removed", at, player: action.player }]
        : [];
    case "host-only":
      if (action.by !== hostOf(match)) return "not-host";
      if (phase.name !== "lobby") return "match-begun";
      return [{ type: "entered", at, player: action.by, hostOnly: true }];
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
  const inLobby = match.phase.name === "lobby";
  if (present && known.hostOnly && !inLobby) return [];
  const chosen = side !== undefined && side < (match.teams ?? 0) ? side : undefined;
  // Once it has begun nobody changes sides, and a latecomer evens them out.
  const team = inLobby ? (chosen ?? known?.team) : (known?.team ?? smallestTeam(match));
  if (present && isAwaited(known) && known.team === team) return [];
  return [{ type: "entered", at, player, team, guest: known?.guest ?? guest }];
}

function advance(match: Match, { after, ratings }: Doing<"advance">, at: Instant): MatchDecision {
  const { name } = match.phase;
  if (after !== match.races.length || name === "opening" || name === "round") return "round-begun";
  if (awaitedIn(match).length === 0) return "no-players";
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
  { race, scores, cause, kept }: Doing<"end-round">,
  at: Instant,
): MatchDecision {
  if (match.phase.name !== "round" || match.phase.race !== race) return [];
  if (scores) return [{ type: "round-scored", at, scores }];
  const pauses = kept !== undefined || (match.voidsInARow + 1) % VOIDS_ALLOWED === 0;
  return [
    { type: "round-voided", at, kept },
    ...(pauses ? [{ type: "suspended", at, cause } as const] : []),
  ];
}

function isOver(match: Match): boolean {
  if (match.closed) return false;
  if (match.phase.name === "lobby") return hostOf(match) === undefined;
  if (match.phase.name !== "break") return false;
  const { played, endCalled, rounds } = match;
  return endCalled === true || played.length === rounds || awaitedIn(match).length === 0;
}

/** A match has a result if it has scored a round. */
function finish({ played, races }: Match, at: Instant): MatchEvent {
  if (played.length > 0) return { type: "closed", at, outcome: "finished" };
  return races.length > 0
    ? voided(at, { code: "no-round-scored" })
    : { type: "closed", at, outcome: "cancelled" };
}

/** When the lobby lapses, the break ends or the pause has lasted too long. */
export function dueAt(match: Pick<Match, "phase" | "suspended" | "pauses">): Instant {
  const { phase, suspended } = match;
  if (phase.name === "lobby") return whenElapsed(match, phase.since, LOBBY_MS);
  if (phase.name !== "break") return whenElapsed(match, phase.since, LONGEST_ROUND_MS);
  if (!suspended) return whenElapsed(match, phase.since, BREAK_MS);
  return whenElapsed(match, Math.max(phase.since, suspended.at), LONGEST_PAUSE_MS);
}

function overdue(match: Match, at: Instant): MatchEvent {
  const { phase, suspended } = match;
  if (phase.name === "lobby") return voided(at, { code: "lobby-lapsed" });
  return phase.name === "break" && !suspended ? { type: "round-due", at } : finish(match, at);
}
