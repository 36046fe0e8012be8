import { offered } from "../../../../cards/offer.ts";
import { CROWD, rivalNames } from "../../../../cards/pieces.ts";
import { sentences } from "../../../../words/text.ts";
import type { RaceButton } from "../../offers.ts";
import type { Mode } from "../mode.ts";
import { pollStatus, tallyBlocks, voteLines, voteMessages, voterBlocks } from "./cards.ts";
import { voteScreen } from "./page.ts";
import { turnoutOf } from "./poll.ts";
import { decideVote, voteDeadlines } from "./rules.ts";
import { seenPoll } from "./seen-poll.ts";
import { TOGETHER_WORDS as WORDS } from "./words.ts";

/** The whole channel is one runner, and votes on each hop. */
export const TOGETHER: Mode = {
  name: WORDS.name,
  pitch: WORDS.pitch,
  intro: ({ racers }) =>
    sentences(WORDS.pitch, racers.length > 0 && WORDS.against({ rivals: rivalNames(racers) })),
  kinds: ["live"],
  options: [],
  // Anyone can come at any hop, and the votes keep the time.
  rules: ({ realTime, ties, again }) => ({
    realTime,
    ties,
    again,
    jointScore: true,
    untimed: true,
  }),
  chooser: {
    runner: CROWD,
    decide: decideVote,
    deadlines: voteDeadlines,
    turnout: ({ poll }) => (poll ? turnoutOf(poll) : []),
    candidates: (race) =>
      seenPoll(race)?.ballots.map(({ tally }) => tally.map(({ title }) => title)) ?? [],
    stake: WORDS.scores,
    offers: ({ poll }) => offered<RaceButton>(["vote", poll?.open, !poll?.isVoter]),
    invitation: voteLines,
    status: pollStatus,
    messages: voteMessages,
    choiceBlocks: tallyBlocks,
    ownBlocks: voterBlocks,
    finishTitle: ({ status, hops }) => WORDS.ended({ status, hops: hops.length }),
    screen: voteScreen,
  },
};
