import { rivalNames } from "../../../../cards/pieces.ts";
import { sentences } from "../../../../words/text.ts";
import type { Mode } from "../mode.ts";
import { SPEED_WORDS as WORDS } from "./words.ts";

export const PACE_SECONDS = { least: 5, most: 120 };

/** At this pace, Wikispeedia's finishers beat Scout in about half of their games. */
const USUAL_PACE_MS = 25_000;

const PLAYER_HOPS = 50;

/** The first to arrive wins. A racer would arrive in seconds, so it waits before each hop. */
export const SPEED: Mode = {
  name: WORDS.name,
  pitch: WORDS.pitch,
  intro: ({ racers, rules: { paceMs = USUAL_PACE_MS } }) =>
    sentences(
      WORDS.pitch,
      racers.length > 0 &&
        WORDS.pace({ rivals: rivalNames(racers), count: racers.length, seconds: paceMs / 1000 }),
    ),
  kinds: ["live", "round"],
  options: ["pace"],
  rules: (usual, { paceMs = USUAL_PACE_MS }) => ({
    ...usual,
    byArrival: true,
    // A round has no time to join: its match counts down to it.
    countdown: usual.joinMs !== undefined,
    paceMs,
    playerHops: PLAYER_HOPS,
    showsNumberToBeat: true,
  }),
  forFun: ({ paceMs = USUAL_PACE_MS }) => (paceMs === USUAL_PACE_MS ? undefined : "own-pace"),
};
