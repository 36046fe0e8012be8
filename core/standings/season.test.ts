import { expect, test } from "vitest";
import { ENGLISH, english } from "../words/text.ts";
import { standingsCsv } from "./csv.ts";
import { NO_RESULTS } from "./row.ts";
import { podiumOf, tieTexts } from "./season.ts";

const rowsOf = (...rows) =>
  rows.map(([id, place, points, rating]) => ({ id, place, points, rating }));
const named = (rows) => ({ names: new Map(rows.map(({ id }) => [id, id])) });
const ties = (rows) => tieTexts(rows, named(rows)).map(english);

test("a racer takes no place on a season's podium, and nor does someone with no points", () => {
  const top = rowsOf(["racer:Jev", 1, 90], ["Ann", 2, 50], ["Bob", 3, 20], ["Cyd", 4, 0]);
  expect(podiumOf(top)).toEqual(rowsOf(["Ann", 1, 50], ["Bob", 2, 20]));
});

test("ties say why they fell as they did, even for someone who missed the podium", () => {
  const top = rowsOf(
    ["Ann", 1, 50, 1100],
    ["Bob", 1, 50, 1100],
    ["Cyd", 3, 20, 1043],
    ["Dee", 4, 20],
    ["Eve", 5, 10, 990],
    ["Fay", 6, 10, 980],
  );
  expect(podiumOf(top)).toEqual(top.slice(0, 4));
  expect(ties(top)).toEqual([
    "Ann and Bob share their place: they are level on 50 points and on rating.",
    "The tie on 20 points went by rating: Cyd had 1043 and Dee had none.",
  ]);
});

const cellOf = (name: string) => {
  const rows = [{ id: name, place: 1, points: 3, rating: 1000, row: NO_RESULTS }];
  const csv = standingsCsv({ period: "month" }, rows, named(rows), ENGLISH);
  expect(csv).toMatch(/^\uFEFF"Place",/);
  return /\r\n1,"(.*)",3,1000,0,0\r\n$/s.exec(csv)?.[1].replaceAll('""', '"');
};

test.each([
  "=1+1",
  "+1",
  "-2",
  "@SUM(A1)",
  "\t=1",
  " =1",
  "＝1",
  "007",
  "1/2",
  "50%",
  "May 4",
  "TRUE",
])("the name “%s” is marked as text in a CSV file", (name) =>
  expect(cellOf(name)).toBe(`'${name}`),
);

test.each(["Zoë", "李雷", "Ann42", "May", 'Bob "B", Jr; =1+1'])(
  "the name “%s” stays as it is",
  (name) => expect(cellOf(name)).toBe(name),
);
