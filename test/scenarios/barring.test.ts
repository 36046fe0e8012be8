import { expect, test } from "vitest";
import { ace, gameOf, PRACTICE } from "../support/drawn.ts";
import { openNight, pointsOn } from "../support/night.ts";
import { DAY, moderate, settled } from "../support/season.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    test.each(["is waited for", "has left"])(
      "a match's leader who is barred, and %s, takes no place, and their rounds can be voided",
      async (standing) => {
        const table = await world.table();
        const { ann, bob, admin, channel, shown } = table;
        const night = await openNight(world, table, [bob], { rounds: 2 });
        await night.next(ann, night.lobby, "Start");
        const first = await night.round(1);
        await first.play(bob);
        await first.play(ann, 1);
        await first.result();
        const second = await night.roundAfter(first);
        if (standing === "has left") await bob.press(night.lobby, "Leave");
        await moderate(table, admin, "bar", { user: bob });
        await second.quit(ann);

        const podium = await shown("Ann wins the match");
        expect(podium.text).not.toContain("Bob");
        expect(pointsOn(podium, "Ann")[0]).toBeGreaterThan(0);
        expect((await bob.command(channel, "history")).text).toContain("Ann won · You: taken out");
        await moderate(table, admin, "void", { user: bob });
        expect((await bob.command(channel, "stats")).text).toContain("no result");
        expect((await ann.command(channel, "stats")).text).toContain("Matches won · 1");
      },
    );

    test("a daily's leader who is barred does not win it, nor run it again once unbarred", async () => {
      const table = await world.table();
      const { ann, bob, admin, channel } = table;
      const daily = gameOf(await ace(world, bob, await bob.command(channel, "daily")));
      await ace(world, ann, await ann.command(channel, "daily"));
      await moderate(table, admin, "bar", { user: bob });
      await moderate(table, admin, "unbar", { user: bob });
      expect((await bob.command(channel, "daily")).text).toContain("taken this course already");
      await world.wait(DAY);
      await settled(world, daily);
      await world.idle();
      expect(table.transcript()).toContain("Ann");
      expect(table.transcript()).not.toContain("Bob");
    });
  },
  { env: PRACTICE },
);
