import { z } from "zod";
import { CROWD } from "../../../../cards/pieces.ts";
import { Id, Instant } from "../../../events.ts";
import type { RaceEvent } from "../../events.ts";

// The votes of a race: their events, and the state that those fold into.

const terms = { at: Instant, voter: Id };

export const POLL_EVENTS = [
  z.object({ type: z.literal("voter-joined"), ...terms }),
  /** They erased their data, or were removed. */
  z.object({ type: z.literal("voter-left"), ...terms }),
  /** It takes the place of any earlier vote of theirs on this hop. No link means Back. */
  z.object({ type: z.literal("voted"), ...terms, link: z.string().optional() }),
] as const;

/** No link means Back. */
export interface Vote {
  readonly link: string | undefined;
}

/** By voter, in the order in which they were cast. */
type Votes = ReadonlyMap<string, Vote>;

interface Count extends Vote {
  readonly votes: number;
}

/** A hop that has been made. */
interface Ballot {
  readonly votes: Votes;
  readonly tally: readonly Count[];
}

export interface Poll {
  readonly voters: ReadonlySet<string>;
  /** Those on the hop that has yet to be made. */
  readonly votes: Votes;
  /** When that hop's clock started. It has none while it has no votes. */
  readonly clockFrom: Instant | undefined;
  readonly lastVoteAt: Instant;
  /** Whether that hop has closed, and its page is loading. */
  readonly isClosed: boolean;
  readonly ballots: readonly Ballot[];
}

type PollDraft = { -readonly [Field in keyof Poll]: Poll[Field] } & {
  voters: Set<string>;
  votes: Map<string, Vote>;
};

export const NEW_POLL: Poll = {
  voters: new Set(),
  votes: new Map(),
  clockFrom: undefined,
  lastVoteAt: 0,
  isClosed: false,
  ballots: [],
};

/** The poll after more of its race's events. */
export function applyToPoll(before: Poll, events: readonly RaceEvent[]): Poll {
  const poll = { ...before, voters: new Set(before.voters), votes: new Map(before.votes) };
  for (const event of events) {
    if ("voter" in event) applyToVoter(poll, event);
    else if ("runner" in event && event.runner === CROWD) applyToHop(poll, event);
    if (poll.votes.size === 0) poll.clockFrom = undefined;
  }
  return poll;
}

function applyToVoter(poll: PollDraft, event: Extract<RaceEvent, { voter: string }>): void {
  const { voter, at } = event;
  switch (event.type) {
    case "voter-joined":
      poll.voters.add(voter);
      return;
    case "voter-left":
      poll.voters.delete(voter);
      if (!poll.isClosed) poll.votes.delete(voter);
      return;
    case "voted":
      // A changed vote goes to the end of the line, which decides ties.
      poll.votes.delete(voter);
      poll.votes.set(voter, { link: event.link });
      poll.clockFrom ??= at;
      poll.lastVoteAt = at;
  }
}

function applyToHop(poll: PollDraft, { type, at }: RaceEvent): void {
  const { votes, voters } = poll;
  switch (type) {
    case "picked":
      poll.isClosed = true;
      return;
    case "hopped":
      poll.ballots = [...poll.ballots, { votes, tally: tallyOf(votes) }];
      poll.votes = new Map();
      poll.isClosed = false;
      return;
    case "bounced": {
      // The winner was no hop. Those who chose it get the usual time to choose again.
      const [winner] = tallyOf(votes);
      poll.votes = new Map(
        [...votes].filter(([voter, { link }]) => link !== winner?.link && voters.has(voter)),
      );
      poll.clockFrom = at;
      poll.isClosed = false;
    }
  }
}

/** Most votes first. Of two with as many, the one that got there first. */
export function tallyOf(votes: Votes): Count[] {
  const counts = new Map<string | undefined, number>();
  for (const { link } of votes.values()) {
    const before = counts.get(link) ?? 0;
    counts.delete(link);
    counts.set(link, before + 1);
  }
  return [...counts].map(([link, votes]) => ({ link, votes })).sort((a, b) => b.votes - a.votes);
}

/** Those who voted on any hop that was made, and are still in the race. */
export function turnoutOf({ voters, ballots }: Poll): string[] {
  return [...voters].filter((voter) => ballots.some(({ votes }) => votes.has(voter)));
}
