import { expect, test } from "vitest";
import { ace, PRACTICE } from "../support/drawn.ts";
import { onScreen } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    test("a result leads to a speed race, which gives points by arrival and moves no rating", async () => {
      const { ann, bob, cyd, channel, race, shown } = await world.table();
      await ace(world, cyd, (await race([cyd], {})).panels[0]);
      const modes = await ann.press(await shown("Cyd wins"), "More ways to race");
      expect(modes.text).toContain("/race mode:speed · First to arrive wins");
      const waiting = await ann.press(modes, "Speed race");
      expect(waiting.text).toContain("Counts for points, not for your rating");
      await bob.press(await shown("The course appears"), "Join");
      await ace(world, ann, await ann.press(waiting, "Go"));
      await ace(world, bob, await onScreen(bob, "· hop 1"));
      const result = await shown("Ann wins");
      expect(result.text).toMatch(/Ann.*13 points[\s\S]*Bob.*11 points/);
      const { text } = await onScreen(bob, "this month");
      expect(text).toContain("+11 points");
      expect(text).not.toMatch(/rating \d/);
      expect((await bob.command(channel, "stats")).text).not.toMatch(/Rating · \d/);
      expect((await bob.press(result, "New course")).text).toContain("The course appears");
    });

    test("a pace of one's own is for fun", async () => {
      const { ann, channel } = await world.table();
      const { text } = await ann.command(channel, "race", { mode: "speed", pace: 60 });
      expect(text).toContain("Just for fun: the pace was chosen");
    });
  },
  { env: PRACTICE },
);
