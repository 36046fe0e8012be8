import { CROWD, rivalNames } from "../../../../cards/pieces.ts";
import { sentences } from "../../../../words/text.ts";
import type { Mode } from "../mode.ts";
import { decideVote, voteDeadlines } from "./rules.ts";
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
  rules: ({ realTime, ties, again }) => ({ realTime, ties, again }),
  chooser: { runner: CROWD, decide: decideVote, deadlines: voteDeadlines },
};
