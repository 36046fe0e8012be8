import { expect, test } from "vitest";
import { onBothPlatforms } from "../support/world.ts";

/** A phone shows some 24 lines of 40 characters above a row of buttons. */
const [PHONE_LINES, PHONE_COLUMNS] = [24, 40];

onBothPlatforms((world) => {
  test("the rules fit a phone's screen, and explain the words that the cards use", async () => {
    const { ann, channel } = await world.table();
    const { text } = await ann.command(channel, "help");
    expect(text).toContain("in fewer hops than Jev");
    for (const word of ["Hop", "Par", "Counts", "🔒"]) expect(text).toContain(`${word} · `);
    const wrapped = text.match(new RegExp(`\\S.{0,${PHONE_COLUMNS - 1}}(?=\\s|$)`, "g"));
    expect(wrapped.length).toBeLessThanOrEqual(PHONE_LINES);
  });

  test("the commands are a press away, as this platform has them typed", async () => {
    const { ann, channel } = await world.table();
    const rules = await ann.command(channel, "help");
    const commands = await ann.press(rules, "Commands");
    expect(commands.text).toContain(
      world.chat.name === "slack" ? "/race settings" : "/race-settings",
    );
    expect((await ann.press(commands, "Rules")).text).toBe(rules.text);
  });
});
