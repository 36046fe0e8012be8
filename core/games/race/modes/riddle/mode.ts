import { sentences } from "../../../../words/text.ts";
import type { Mode } from "../mode.ts";
import { RIDDLE_WORDS as WORDS } from "./words.ts";

/** Its author does not run, so with nobody in it the race would be over as soon as this was. */
const OWN_RIDDLE_JOIN_MS = 60_000;

/** Nobody is told the target. All get a clue, and arrive by landing on the answer. */
export const RIDDLE: Mode = {
  name: WORDS.name,
  pitch: WORDS.pitch,
  intro: ({ clue }) => sentences(WORDS.howToWin, clue?.growsIn !== undefined && WORDS.clueGrows),
  kinds: ["live", "watch", "challenge", "round"],
  options: ["question"],
  rules: ({ again, joinMs, ...usual }, { knowsTarget, question }) => ({
    ...usual,
    secretTarget: true,
    ownClue: question !== undefined,
    hostWatches: knowsTarget,
    joinMs: joinMs && knowsTarget ? OWN_RIDDLE_JOIN_MS : joinMs,
    // Everyone has seen the start, which Reverse would make the answer.
    again: again && { ...again, offers: again.offers.filter((offer) => offer !== "reverse") },
  }),
};
