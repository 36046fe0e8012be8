import { expect, test } from "vitest";
import { runChaos } from "./run.ts";

// It takes a minute or two. The rest of the time allowed is for a busy machine.
test("races, matches, knockouts and scheduled nights survive every kind of blow, on both platforms", {
  timeout: 600_000,
}, async () => {
  const run = await runChaos({ seed: 1, races: 12, spaces: 6, workers: 2, gapMs: 2500 });
  expect(run.faults).toEqual([]);
  expect(run.races.length).toBeGreaterThanOrEqual(12);
  expect(run.matches.length).toBeGreaterThanOrEqual(2);
  expect(run.matches.filter(({ startsAt }) => startsAt).length).toBeGreaterThanOrEqual(2);
  expect(run.matches.filter(({ format }) => format).length).toBeGreaterThanOrEqual(2);
  expect(run.moves).toBeGreaterThan(0);
});
