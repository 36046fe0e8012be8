import fc from "fast-check";
import { expect, test } from "vitest";
import { addResult } from "../../core/standings/add-result.ts";
import { earnedText, gainOf } from "../../core/standings/earned.ts";
import type { Result } from "../../core/standings/result.ts";
import { english } from "../../core/words/text.ts";
import { SEED } from "./random-race.ts";

const DATE = "2027-03-28";

interface Played {
  readonly points: number;
  readonly kind?: "course" | "daily" | "former" | "fun";
  /** Which of the day's courses it was. */
  readonly number?: number;
}

function resultOf({ points, kind = "course", number }: Played): Result {
  const opening = number === undefined ? undefined : { date: DATE, number };
  const run = { place: 1, arrived: points > 0, hops: 3, thinkingMs: 0, duels: [] };
  return {
    game: "game",
    space: "discord:1",
    date: DATE,
    course: { start: "Start", target: "Target" },
    daily: kind === "daily" ? { day: 2, previousDay: 1 } : undefined,
    formerScoring: kind === "former",
    rated: kind !== "fun",
    finishes: [{ ...run, row: "ann", points, opening }],
    season: [],
  };
}

const rowAfter = (games: Played[]) =>
  games.reduce((rows, game) => addResult(rows, resultOf(game), "week"), new Map()).get("ann");
const total = (games: Played[]) => rowAfter(games)?.points ?? 0;

const opened = (...all: number[]) => all.map((points, i) => ({ points, number: i + 1 }));
const former = (...all: number[]) => all.map((points): Played => ({ points, kind: "former" }));

test.each<[string, Played[], number]>([
  ["the best five score", opened(2, 13, 0, 8, 13, 6, 10), 50],
  ["the daily is on top of them", [...opened(2, 2, 2, 2, 2), { points: 13, kind: "daily" }], 23],
  ["the tenth course can score", [{ points: 13, number: 10 }], 13],
  ["the eleventh cannot, though ten were only looked at", [{ points: 13, number: 11 }], 0],
  ["a racer has its first ten results", [...Array(10).fill({ points: 2 }), { points: 13 }], 10],
  ["a game for fun gives nothing", [{ points: 13, kind: "fun" }], 0],
  ["only three former results score", former(2, 2, 2, 13), 6],
  ["they stay, and take three of the five", [...former(0, 2, 2), ...opened(13, 13, 13)], 30],
  ["a former result that comes fourth gives nothing", [...opened(2, 2, 2), ...former(13)], 6],
])("in a day, %s", (_, games, points) => {
  expect(total(games)).toBe(points);
});

const points = fc.constantFrom(0, 2, 4, 5, 6, 8, 10, 11, 13);

test("playing one more game never lowers a day's points", () => {
  const game = fc.record({
    points,
    kind: fc.constantFrom("course", "course", "course", "daily", "former", "fun"),
    number: fc.option(fc.integer({ min: 1, max: 11 }), { nil: undefined }),
  });
  const property = fc.property(
    fc.array(game, { maxLength: 20, size: "max" }),
    game,
    (games, more) => {
      expect(total([...games, more])).toBeGreaterThanOrEqual(total(games));
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 1000 });
});

test("a day's points are the same in whatever order its games close", () => {
  const days = fc.array(points, { maxLength: 14, size: "max" }).map((all) => opened(...all));
  const closings = days.chain((day) => fc.shuffledSubarray(day, { minLength: day.length }));
  const property = fc.property(closings, (games) => {
    const firstTen = games.filter(({ number }) => number <= 10).map((game) => game.points);
    const best = firstTen.sort((a, b) => b - a).slice(0, 5);
    expect(total(games)).toBe(best.reduce((sum, one) => sum + one, 0));
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});

test.each<[Played[], string]>([
  [opened(13), "+13 points"],
  [opened(0), "No points"],
  [opened(8, 8, 8, 8, 8, 13), "13 points, and +5 to your best 5 of the day"],
  [opened(8, 8, 8, 8, 8, 6), "6 points, no better than your best 5 of the day"],
  [
    [{ points: 13, number: 11 }],
    "No points: only the first 10 courses that you open each day give any",
  ],
])("after %j, a player is told %s", (games, words) => {
  const result = resultOf(games.at(-1));
  const rated = (mu: number) => ({ skill: { mu, sigma: 1 } });
  const month = [rowAfter(games.slice(0, -1)), rowAfter(games)];
  const gain = gainOf(result.finishes[0], result, month, [rated(26), rated(25.5)]);
  const told = (isThisMonth: boolean) => english(earnedText({ ...gain, place: 2, isThisMonth }));
  expect(told(true)).toBe(`${words} · 2nd this month · rating 1020 (-20)`);
  expect(told(false)).toContain("2nd in March");
});
