import { expect, test } from "vitest";
import { KINDS } from "./kinds.ts";
import { placeRuns } from "./places.ts";

/** "3" is a player who arrived in three hops, "Jev 3" a racer, and "x" a run that fell short. */
function runOf(written: string, i: number) {
  const [hops, racer] = written.split(" ").reverse();
  return {
    runner: `r${i}`,
    racer,
    status: hops === "x" ? "gave-up" : "arrived",
    moves: Number(hops) || 0,
    thinkingMs: 0,
  };
}

test.each([
  ["a tie goes to the player", ["Jev 3", "3"], [10, 13]],
  ["an unbeaten racer gets the bonus", ["Jev 3", "4", "5"], [13, 8, 6]],
  ["an arrival gets at least 2", ["Jev 2", "12"], [13, 2]],
  ["beating the racer needs no win", ["Jev 6", "3", "5", "7"], [4, 13, 9, 2]],
  ["whoever arrives beats a racer that does not", ["Jev x", "9", "x"], [0, 13, 0]],
  ["only the first racer listed is the one to beat", ["Jev 5", "Scout 3", "4"], [6, 10, 11]],
  ["another racer ahead of it costs it no bonus", ["Jev 4", "Scout 3", "x"], [11, 10, 0]],
  ["with no racer there is no bonus", ["3", "4"], [10, 8]],
])("%s", (_, written, points) => {
  const runs = written.map(runOf);
  const placed = placeRuns(runs, KINDS.live);
  expect(runs.map(({ runner }) => placed.find((run) => run.runner === runner)?.points)).toEqual(
    points,
  );
});
