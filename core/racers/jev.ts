import type { Decider } from "../models/decide.ts";
import { type Heat, runHeats } from "../models/heats.ts";
import { MAX_REQUEST_TOKENS, questionFor, tokensOf } from "../models/question.ts";
import type { Strategy } from "./hop.ts";
import { type Racer, stateOf } from "./racer.ts";

/** Heats and a final on a page of 2,500 links. */
const RESERVE_TOKENS = 24_000;

export function createJev(decider: Decider, strategy: Strategy): Racer {
  return {
    id: "jev",
    name: decider.name,
    strategy,
    reserveUsd: decider.tariff.estimate({ input: RESERVE_TOKENS, output: 0 }),
    pick(position) {
      const { links, think } = position;
      const state = stateOf(position);
      const instructions = questionFor(state);
      return runHeats(links, decider.maxOptions, async (heats) => {
        const decisions = await Promise.all(
          intoRequests(heats, instructions).map((request) => {
            const choices = request.map((options) => ({ instructions, options }));
            return think(decider.ask({ state, choices }));
          }),
        );
        return decisions.flatMap(({ choices }) => choices);
      });
    },
  };
}

/** A round is one request, unless it has more tokens than a request may. */
function intoRequests(heats: readonly Heat[], question: string): Heat[][] {
  const requests: Heat[][] = [];
  let room = 0;
  for (const heat of heats) {
    const tokens = heat.reduce((sum, link) => sum + tokensOf(link), tokensOf(question));
    if (tokens > room) {
      requests.push([]);
      room = MAX_REQUEST_TOKENS;
    }
    requests.at(-1)?.push(heat);
    room -= tokens;
  }
  return requests;
}
