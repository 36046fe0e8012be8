import { expect, test } from "vitest";
import { pastedSecret } from "./prompts.ts";

test.each([
  " a.b.c\t",
  '"a.b.c"',
  "' a.b.c '",
  "“a.b.c”",
  "Bot a.b.c",
  '"bot  a.b.c"',
  "Bearer a.b.c",
  "export DISCORD_TOKEN='Bot a.b.c'",
  'DISCORD_TOKEN="a.b.c" # the test bot',
  '"DISCORD_TOKEN": "a.b.c",',
  "DISCORD_TOKEN: a.b.c",
  "Authorization: Bot a.b.c",
  "`a.b.c`",
  "<a.b.c>",
  "\u200ea.b.c\u200b",
])("the token in %j is taken", (typed) => {
  expect(pastedSecret("DISCORD_TOKEN", typed)).toBe("a.b.c");
});
