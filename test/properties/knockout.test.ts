import fc from "fast-check";
import { expect, test } from "vitest";
import { contendersIn } from "../../core/games/match/match.ts";
import { championsOf, scoreboardOf } from "../../core/games/match/scoreboard.ts";
import { tabletopMatch } from "../support/matches.ts";
import { playRound, roundsOf } from "./random-match.ts";
import { SEED } from "./random-race.ts";

/** So many entrants, and an outsider who presses Play as often as they do. */
const field = fc
  .integer({ min: 2, max: 50 })
  .chain((size) => fc.record({ size: fc.constant(size), rounds: roundsOf(size + 1, 8) }));

function open(size: number) {
  const entrants = ["ann", ...Array.from({ length: size - 1 }, (_, i) => `p${i}`)];
  const night = tabletopMatch({ format: "knockout", rounds: 20 });
  for (const player of entrants) night.act({ do: "enter", player });
  return { night, entrants };
}

test("a knockout of any size ends by itself, and nobody who is out or was never in can score", () => {
  const seen = { cups: 0, scores: 0 };
  const property = fc.property(field, ({ size, rounds }) => {
    const { night, entrants } = open(size);
    // The same few rounds are played over and over, for as long as any of them gets scored.
    for (let before = -1; !night.match.closed && night.match.played.length > before; ) {
      before = night.match.played.length;
      for (const round of rounds) {
        const stillIn = contendersIn(night.match).map(({ player }) => player);
        const played = night.match.played.length;
        playRound(night, round, [...entrants, "outsider"]);
        for (const { runner, racer } of night.match.played[played]?.scores ?? []) {
          if (!racer) expect(stillIn).toContain(runner);
          seen.scores++;
        }
        expect(stillIn).toEqual(
          expect.arrayContaining(contendersIn(night.match).map(({ player }) => player)),
        );
      }
    }
    // With nobody playing, time alone ends it.
    for (let i = 0; i < 2; i++) night.pass(8 * 3_600_000);
    expect(night.match.closed).toBeDefined();
    expect(night.match.played.length).toBeLessThanOrEqual(20);
    for (const { runner, outIn } of championsOf(night.match)) {
      expect([entrants.includes(runner), outIn]).toEqual([true, undefined]);
      seen.cups++;
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
  expect(seen.cups).toBeGreaterThan(30);
  expect(seen.scores).toBeGreaterThan(1000);
});

test("when all arrive, each round halves the field, and the best player takes the cup", () => {
  for (let size = 2; size <= 50; size++) {
    const { night, entrants } = open(size);
    const fields: number[] = [];
    while (!night.match.closed) {
      fields.push(contendersIn(night.match).length);
      night.playRound(Object.fromEntries(entrants.map((player) => [player, 2])));
    }
    const halved = [size];
    while (halved[0] > 2) halved.unshift(Math.ceil(halved[0] / 2));
    expect(fields).toEqual([...halved.reverse(), 2]);
    expect(championsOf(night.match).map(({ runner }) => runner)).toEqual(["ann"]);
    expect(scoreboardOf(night.match).standings).toHaveLength(size);
  }
});
