import { CROWD } from "../../../../cards/pieces.ts";
import { whenElapsed } from "../../../clock.ts";
import type { Instant } from "../../../events.ts";
import { cameFrom, isRunning, type Race, type Run, standsOn } from "../../race.ts";
import { type Poll, turnoutOf, type Vote } from "./poll.ts";
import { closingClocks } from "./rules.ts";

/** A choice, by the title that it leads to. */
export interface SeenVote {
  readonly title: string;
  readonly isBack: boolean;
}

export interface SeenBallot {
  /** Every choice that got a vote, the winner first. */
  readonly tally: readonly (SeenVote & { readonly votes: number })[];
  readonly total: number;
  readonly own: SeenVote | undefined;
}

/** The hop that is being voted on. Of its votes, a viewer learns their own, and how many there are. */
export interface OpenHop {
  readonly hop: number;
  readonly from: string;
  readonly voted: number;
  readonly own: SeenVote | undefined;
  /** Absent until its first vote, and while the clocks stand. */
  readonly closesAt: Instant | undefined;
  /** Whether it has closed, and its page is loading. */
  readonly isClosed: boolean;
}

/** A poll with all that its viewer may not know taken out. */
export interface SeenPoll {
  /** How many have opened a panel. */
  readonly voters: number;
  readonly isVoter: boolean;
  /** Absent once the crowd's run is over. */
  readonly open: OpenHop | undefined;
  readonly ballots: readonly SeenBallot[];
  /** Set once the race is counted. */
  readonly review: PollReview | undefined;
}

interface PollReview {
  readonly turnout: number;
  /** Who most often voted for a shortest route, and how often. Nobody, where there is no graph. */
  readonly sharpest: readonly string[];
  readonly most: number;
  /** How often the viewer did. */
  readonly own: number | undefined;
}

export function seenPoll(race: Race, viewer = ""): SeenPoll | undefined {
  const { poll } = race;
  const run = race.runs.get(CROWD);
  if (!poll || !run) return undefined;
  const ownIn = (votes: Poll["votes"], made: number): SeenVote | undefined => {
    const own = votes.get(viewer);
    return own && seenVote(race, run, made, own);
  };
  const closes = closingClocks(poll, run).map(({ from, ms }) => whenElapsed(race, from, ms));
  const open = {
    hop: run.hops.length + 1,
    from: standsOn(race, run),
    voted: poll.votes.size,
    own: ownIn(poll.votes, run.hops.length),
    closesAt:
      closes.length > 0 && race.waits.size === 0 && !poll.isClosed
        ? Math.min(...closes)
        : undefined,
    isClosed: poll.isClosed,
  };
  return {
    voters: poll.voters.size,
    isVoter: poll.voters.has(viewer),
    open: isRunning(run) && !race.closed ? open : undefined,
    ballots: poll.ballots.map(({ votes, tally }, made) => ({
      tally: tally.map((count) => ({ ...seenVote(race, run, made, count), votes: count.votes })),
      total: votes.size,
      own: ownIn(votes, made),
    })),
    review: race.settled && reviewOf(race, poll, run, viewer),
  };
}

/** A vote that was cast when the crowd had made so many hops. */
function seenVote({ course }: Race, run: Run, made: number, { link }: Vote): SeenVote {
  const title = link ?? cameFrom(course.start, run.hops.slice(0, made)) ?? course.start;
  return { title, isBack: link === undefined };
}

function reviewOf(race: Race, poll: Poll, run: Run, viewer: string): PollReview {
  const reviewed = race.settled?.reviews?.[CROWD]?.hops;
  const onRoute = poll.ballots.map((_, made) => new Set(reviewed?.[made]?.onRoute));
  const scoreOf = (voter: string): number =>
    poll.ballots.filter(({ votes }, made) => {
      const vote = votes.get(voter);
      return vote && onRoute[made]?.has(seenVote(race, run, made, vote).title);
    }).length;
  const scores = new Map(turnoutOf(poll).map((voter) => [voter, scoreOf(voter)]));
  const most = Math.max(0, ...scores.values());
  return {
    turnout: scores.size,
    sharpest: [...scores.keys()].filter((voter) => most > 0 && scores.get(voter) === most),
    most,
    own: reviewed && scores.get(viewer),
  };
}
