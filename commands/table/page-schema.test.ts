import { expect, test } from "vitest";
import { PageCommand } from "./page-schema.ts";

test.each([
  [{ name: "race", start: "Tea", watch: true }, {}],
  [{ name: "leaderboard", period: "week" }, {}],
  [{ name: "settings", sites: "on" }, { "hop-limit": "3" }],
  [{ name: "stats" }, { user: { user: "U1", name: "Ann" } }],
])("the page may send %j, and %j is dropped", (command, dropped) => {
  expect(PageCommand.parse({ ...command, ...dropped })).toEqual(command);
});

test.each([{ name: "ask" }, { name: "race", watch: "yes" }, { name: "help" }, { name: "nothing" }])(
  "%j is refused",
  (command) => {
    expect(PageCommand.safeParse(command).success).toBe(false);
  },
);
