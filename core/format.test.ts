import { expect, test } from "vitest";
import { chain } from "./cards/pieces.ts";
import { clip, dollars, duration, squares } from "./format.ts";
import { opening } from "./wiki/first-sentence.ts";
import { english } from "./words/text.ts";

test.each([
  [duration(245.4), "245 ms"],
  [duration(999.7), "1 s"],
  [duration(59_970), "1 min"],
  [duration(103_000), "1 min 43 s"],
  [duration(5_400_000), "1 h 30 min"],
  [dollars(0), "$0"],
  [dollars(0.000_384), "$0.00038"],
  [dollars(12), "$12.00"],
  [clip("ab😀cd", 4), "ab…"],
  [squares({ value: 0.17, picked: false }), "🟦🟦⬜⬜⬜⬜⬜⬜⬜⬜"],
  [squares({ value: 0.02, picked: true }), "🟧⬜⬜⬜⬜⬜⬜⬜⬜⬜"],
  [
    english(chain(["Coffee", "Ottoman Empire", "Egypt", "Napoleon"], 40)),
    "Coffee → (1 more) → Egypt → Napoleon",
  ],
  [
    opening("Tea is a drink. Dr. Johnson loved it. It is hot.", 40),
    "Tea is a drink. Dr. Johnson loved it.",
  ],
  [opening("Tea is a drink.", 10), "Tea is a…"],
])("%s", (written, expected) => {
  expect(written).toBe(expected);
});
