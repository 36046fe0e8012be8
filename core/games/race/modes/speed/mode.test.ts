import { expect, test } from "vitest";
import { tabletop } from "../../../../../test/support/races.ts";
import { workFor } from "../../../index.ts";
import { JOIN_MS } from "../../kinds.ts";
import { presentRace } from "../../present.ts";
import { resultOf } from "../../result.ts";
import { rulesFor } from "../index.ts";

const PACE = 25_000;

function started(players = ["ann"], paceMs = PACE) {
  const game = tabletop({ rules: rulesFor("live", { mode: "speed", paceMs }) });
  game.act({ do: "announce" });
  for (const player of players) game.join(player);
  game.pass(JOIN_MS);
  return game;
}

test("until the countdown ends, nobody moves or sees the course", () => {
  const game = tabletop({ rules: rulesFor("live", { mode: "speed" }) });
  game.act({ do: "announce" });
  game.join("ann");
  game.pass(JOIN_MS - 1);
  expect([game.pick("ann", "A"), workFor(game.race)]).toEqual(["not-started", []]);
  expect(JSON.stringify(presentRace(game.race, "ann"))).not.toMatch(/"Start"|"Target"/);
  game.pass(1);
  expect(game.pick("ann", "A")).toBeUndefined();
});

test("a racer's wait is no work, stops for an outage, and is not lengthened by a slow model", () => {
  const game = started();
  game.pass(600_000, [{ from: game.now, to: game.now + 600_000 }]);
  game.pass(PACE - 1);
  expect(workFor(game.race)).toEqual([]);
  game.pass(1);
  expect(workFor(game.race)).toMatchObject([{ do: "race", hop: 1 }]);
  game.pass(9000);
  game.land("jev", "A");
  expect(workFor(game.race)).toEqual([]);
  game.pass(PACE - 9000);
  game.pass(3000);
  game.land("jev", "Target");
  expect(presentRace(game.race).runs[0]).toMatchObject({ timeMs: 2 * PACE, moves: 2, hops: [] });
  expect(game.status("ann")).toBe("running");
});

test("a racer stops waiting once the players have finished", () => {
  const game = started();
  game.run("ann", "Target");
  expect(workFor(game.race)).toMatchObject([{ do: "race", hop: 1 }]);
});

test("the slowest pace does not count as a broken racer", () => {
  const game = started(["ann"], 120_000);
  game.pass(4 * 60_000);
  for (let minute = 0; minute < 14; minute++) {
    game.run("ann", `P${minute}`);
    game.pass(60_000);
  }
  expect([game.status("jev"), game.race.closed]).toEqual(["running", undefined]);
});

test("points go by arrival, whatever the hops, and move no rating", () => {
  const players = ["ann", "bob", "cyd", "dee", "eve", "fay"];
  const game = started(players);
  game.run("ann", "A", "B", "C", "D", "E", "Target");
  game.pass(PACE);
  game.run("jev", "Target");
  for (const player of players.slice(1)) game.pass(1000) ?? game.run(player, "Target");
  const result = resultOf(game.race);
  expect(result?.finishes.map(({ points }) => points)).toEqual([13, 8, 6, 4, 2, 2, 2]);
  expect(result).toMatchObject({ rated: true, pointsOnly: true });
});

test("a player has 50 hops", () => {
  const game = started();
  game.run("ann", ...Array.from({ length: 49 }, (_, i) => `P${i}`));
  expect(game.status("ann")).toBe("running");
  game.run("ann", "Last");
  expect(game.status("ann")).toBe("out-of-hops");
});
