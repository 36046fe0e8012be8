import { expect, test, vi } from "vitest";
import { createProgram } from "./program.ts";

test.each([
  ["snapshot add", /Usage: wikirace snapshot add/],
  ["snapshot ADD --json", /Usage: wikirace snapshot add/],
  ["ask Where was Napoleon born", /Put the question in quotes/],
])("wikirace %s runs nothing, and says what to type", async (typed, advice) => {
  const launch = vi.fn();
  const parsing = createProgram(launch).parseAsync(typed.split(" "), { from: "user" });
  await expect(parsing).rejects.toThrow(advice);
  expect(launch).not.toHaveBeenCalled();
});

test.each(["snapshot Moon", "route Add", "race Snapshot Add", "ask Why? Moon"])(
  "wikirace %s runs",
  async (typed) => {
    const launch = vi.fn();
    await createProgram(launch).parseAsync(typed.split(" "), { from: "user" });
    expect(launch).toHaveBeenCalledOnce();
  },
);
