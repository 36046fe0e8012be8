import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readSettings } from "../../bot/settings.ts";
import { createRacers } from "../../bot/wiring/racers.ts";
import { takeHop } from "../../core/racers/step.ts";
import { type Models, startModels } from "../stand-ins/models.ts";
import { sketchTurn } from "../support/hops.ts";

const CLUE = ["▇▇▇ is a drink from China.", "It is hot.", "It goes with milk.", "Some add sugar."];
const TITLES = [
  "Tea",
  "Coffee",
  "China",
  "Milk",
  "Sugar",
  "1984",
  "List of teas",
  "Rome",
  "Dog",
  "Moon",
];
const title = fc.constantFrom(...TITLES);
const linkList = fc.uniqueArray(fc.constantFrom(...TITLES, ...TITLES.map((one) => `To ${one}`)), {
  minLength: 2,
  maxLength: 8,
});
const redirects = Object.fromEntries(TITLES.map((one) => [`To ${one}`, one]));

let models: Models;
beforeAll(async () => {
  models = await startModels();
});
afterAll(async () => {
  await models.close();
  expect(models.violations).toEqual([]);
});

/** All that a racer is given, sends and does, until it lands on one of `ends`. */
async function watch(racer, pages, target, ends) {
  const seen = [];
  const spy = {
    ...racer,
    pick(position) {
      // A function in its goal would be a way to the target's page.
      seen.push(structuredClone({ ...position, think: undefined }));
      return racer.pick(position);
    },
  };
  const hops = [];
  models.requests.length = 0;
  while (hops.length < 12 && !ends.includes(hops.at(-1)?.to)) {
    const turn = sketchTurn(spy, { pages, redirects, target, hops });
    const step = await takeHop({ ...turn, course: { ...turn.course, clue: CLUE } });
    expect(turn.reads).not.toContain(target);
    if ("stop" in step) break;
    hops.push(step.hop);
  }
  const moves = hops.map(({ to, link, thought }) => [to, link, thought.basis, thought.ranking]);
  return { seen, moves, requests: [...models.requests] };
}

test.each([
  ["jev", "full"],
  ["jev", "first255"],
  ["chat", "full"],
  ["scout", "full"],
])("%s (%s) is given the same for two targets with one clue", async (id, strategy) => {
  const racer = createRacers(readSettings(models.env)).racer(id, strategy);
  const world = fc.record(Object.fromEntries(["Start", ...TITLES].map((one) => [one, linkList])));
  const targets = fc.uniqueArray(title, { minLength: 2, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(world, targets, async (pages, ends) => {
      const one = await watch(racer, pages, ends[0], ends);
      expect(await watch(racer, pages, ends[1], ends)).toEqual(one);
      expect(one.seen.length).toBeGreaterThan(0);
      for (const { goal, route } of one.seen) {
        expect(goal).toEqual({ clue: CLUE.slice(0, Math.ceil(route.length / 3)).join(" ") });
      }
    }),
    { numRuns: 30 },
  );
});
