import { CROWD } from "../../../../cards/pieces.ts";
import { elapsedMs } from "../../../clock.ts";
import { type Instant, voided } from "../../../events.ts";
import type { Decision } from "../../../game-type.ts";
import type { RaceAction } from "../../actions.ts";
import type { Deadline } from "../../deadlines.ts";
import type { RaceEvent } from "../../events.ts";
import { hasMoved, isRunning, type Race, type Run, startOf } from "../../race.ts";
import { takeTurn } from "../../turns.ts";
import { applyToPoll, type Poll, tallyOf } from "./poll.ts";

export const MAX_VOTERS = 500;

/** A hop closes this long after its first vote. */
export const VOTING_MS = 30_000;

/** It may close sooner once it has been open this long, so that newcomers still get a say. */
const LEAST_OPEN_MS = 20_000;

/** This long with no vote ends the race. */
const SILENCE_MS = 5 * 60_000;

/** Undefined for what is ruled as in any race, such as a worker's report. */
export function decideVote(
  race: Race,
  action: RaceAction,
  at: Instant,
): Decision<RaceEvent> | undefined {
  const { poll } = race;
  const run = race.runs.get(CROWD);
  if (!poll || !run) return undefined;
  switch (action.do) {
    case "join":
      if (poll.voters.has(action.runner)) return [];
      if (!isRunning(run)) return "race-over";
      if (poll.voters.size >= MAX_VOTERS) return "race-full";
      return [{ type: "voter-joined", at, voter: action.runner }];
    case "leave":
    case "remove":
      return poll.voters.has(action.runner)
        ? [{ type: "voter-left", at, voter: action.runner }]
        : [];
    case "pick":
    case "back":
      return vote(race, poll, run, action, at);
    case "touch":
      return [];
    case "cancel":
      return action.by === race.starter && !action.admin && hasMoved(run)
        ? "crowd-decides"
        : undefined;
    case "give-up":
    case "unpick":
    case "call-time":
      return "crowd-decides";
    default:
      return undefined;
  }
}

/** A vote is allowed where the same move would be. */
function vote(
  race: Race,
  poll: Poll,
  run: Run,
  action: Extract<RaceAction, { do: "pick" | "back" }>,
  at: Instant,
): Decision<RaceEvent> {
  const { runner: voter } = action;
  if (!poll.voters.has(voter)) return "not-in-race";
  if (!isRunning(run)) return "race-over";
  const move = takeTurn(race, run, action, at);
  if (typeof move === "string") return move === "stale-move" ? "stale-vote" : move;
  const [picked] = move;
  if (picked?.type !== "picked") return [];
  const earlier = poll.votes.get(voter);
  if (earlier && earlier.link === picked.link) return [];

  const voted: RaceEvent = { type: "voted", at, voter, link: picked.link };
  const close = closeOf(race, applyToPoll(poll, [voted]), run, at);
  return close && close.leftMs <= 0 ? [voted, close.event] : [voted];
}

export function voteDeadlines(race: Race, now: Instant): Deadline[] {
  const { poll } = race;
  const run = race.runs.get(CROWD);
  if (!poll || !run || !isRunning(run) || run.picked) return [];
  return [closeOf(race, poll, run, now) ?? silenceOf(race, poll, run, now)];
}

/** The open hop closes when any of these clocks, which started at `from`, reads `ms`. */
export function closingClocks(poll: Poll, run: Run): { from: Instant; ms: number }[] {
  const { clockFrom, ballots, votes, voters } = poll;
  if (clockFrom === undefined) return [];
  const before = ballots.at(-1)?.votes.keys();
  const allIn = before && [...before].every((voter) => votes.has(voter) || !voters.has(voter));
  return [
    { from: clockFrom, ms: VOTING_MS },
    ...(allIn ? [{ from: run.pageAt, ms: LEAST_OPEN_MS }] : []),
  ];
}

function closeOf(race: Race, poll: Poll, run: Run, now: Instant): Deadline | undefined {
  const [winner] = tallyOf(poll.votes);
  const left = closingClocks(poll, run).map(({ from, ms }) => ms - elapsedMs(race, from, now));
  return (
    winner && {
      leftMs: Math.min(...left),
      event: { type: "picked", at: now, runner: CROWD, link: winner.link },
    }
  );
}

/** A race in which no hop was made has no result. */
function silenceOf(race: Race, poll: Poll, run: Run, now: Instant): Deadline {
  const since = Math.max(startOf(race), run.pageAt, poll.lastVoteAt);
  return {
    leftMs: SILENCE_MS - elapsedMs(race, since, now),
    event: hasMoved(run)
      ? { type: "stopped", at: now, runner: CROWD, why: "idle" }
      : voided(now, { code: "nobody-played" }),
  };
}
