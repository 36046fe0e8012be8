import { expect, test } from "vitest";
import { lotsOf } from "./lots.ts";

test("the lots hold every section once, in order", () => {
  const sections = [15_000, 5000, 5000, 5000, 5].map((size) => ({
    heading: [],
    level: 2,
    blocks: [{ type: "paragraph", text: ["w".repeat(size)] }],
  }));
  const lots = lotsOf(sections);
  expect(lots.map((lot) => lot.map(([at]) => at))).toEqual([[0], [1, 2, 3], [4]]);
  expect(lots.flat()).toEqual([...sections.entries()]);
});
