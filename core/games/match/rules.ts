import type { Cause } from "../cause.ts";
import { newPauses, type Pause } from "../clock.ts";
import { type Instant, voided } from "../events.ts";
import type { CommonAction, Decision, GameType } from "../game-type.ts";
import { dueAt, finish, hasEnoughPlayers, overdue, start } from "./deadlines.ts";
import { type Entry, enter, hostOnly, leave } from "./entries.ts";
import { MatchEvent, type RoundCourse, type Score } from "./events.ts";
import { applyToMatch, openMatch } from "./fold.ts";
import { formatOf } from "./format.ts";
import { matchListing } from "./listing.ts";
import { awaitedIn, awaitsAnyone, hostOf, type Match, presentMembers } from "./match.ts";

/** How soon a match learns that its round's log is lost. */
const LOOK_EVERY_MS = 60_000;

/** A void round is drawn again, but so many in a row mean that something is broken. */
const VOIDS_ALLOWED = 3;

/** An action that only the host or an admin may take. */
interface Hosting {
  readonly by: string;
  readonly admin: boolean;
}

export type MatchAction =
  | CommonAction
  | (Entry & { readonly do: "enter" })
  | { readonly do: "leave" | "host-only"; readonly player: string }
  | { readonly do: "remove"; readonly player: string; readonly rescored: Record<string, Score[]> }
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
  people: ({ members, call }) => [...members.keys(), ...(call?.players ?? [])],
  mentions: ({ call }) => call?.players ?? [],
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
      return dueAt(match) <= at ? overdue(match, at) : [];
    case "shut-out":
      // Shutting the bot out undoes no round. A round that cannot be posted pauses the match.
      return match.races.length > 0 ? "already-moved" : [voided(at, { code: "cannot-post" })];
    case "void":
      return [voided(at, action.cause)];
    case "enter":
      return enter(match, action, at);
    case "leave":
      return leave(match, action.player, at);
    case "remove": {
      const { player, rescored } = action;
      return match.members.has(player) ? [{ type: "removed", at, player, rescored }] : [];
    }
    case "host-only":
      return hostOnly(match, action.player, at);
    case "advance":
      return advance(match, action, at);
    case "pause":
      return match.suspended || phase.name === "lobby" ? [] : [{ type: "suspended", at }];
    case "invite":
      if (match.invited) return [];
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

function advance(match: Match, { after, ratings }: Doing<"advance">, at: Instant): MatchDecision {
  const { name } = match.phase;
  if (after !== match.races.length || name === "opening" || name === "round") return "round-begun";
  if (name === "break") return [{ type: "round-due", at }];
  if (hasEnoughPlayers(match)) return start(match, at, ratings);
  return awaitedIn(match).length === 0 ? "no-players" : "too-few-players";
}

function endRound(
  match: Match,
  { race, scores, cause, kept }: Doing<"end-round">,
  at: Instant,
): MatchDecision {
  if (match.phase.name !== "round" || match.phase.race !== race) return [];
  if (scores) return scoreRound(match, scores, at);
  const pauses = kept !== undefined || (match.voidsInARow + 1) % VOIDS_ALLOWED === 0;
  return [
    { type: "round-voided", at, kept },
    ...(pauses ? [{ type: "suspended", at, cause } as const] : []),
  ];
}

function scoreRound(match: Match, scores: Score[], at: Instant): MatchEvent[] {
  const scored: MatchEvent = { type: "round-scored", at, scores };
  const after = applyToMatch(match, scored);
  const players = formatOf(match).goingOut(after);
  if (players.length === 0) return [scored];
  return [scored, { type: "went-out", at, players, round: after.played.length }];
}

function isOver(match: Match): boolean {
  const { closed, phase, starter, played, endCalled, rounds } = match;
  if (closed) return false;
  if (phase.name === "lobby") return starter !== undefined && hostOf(match) === undefined;
  if (phase.name !== "break") return false;
  return endCalled === true || played.length === rounds || hasNoMoreToPlay(match);
}

/** Whether too few are left for another round. */
export function hasNoMoreToPlay(match: Match): boolean {
  return awaitedIn(match).length === 0 || formatOf(match).isDecided(match);
}
