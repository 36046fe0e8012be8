import { expect, test } from "vitest";
import { ATLAS, COFFEE } from "../support/atlas.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms(
  (world) => {
    const slack = () => world.chat.name === "slack";

    test.each([
      "• Coffee -> Egypt\n• Tea -> Napoleon",
      "1. Coffee -> Egypt\n1. Tea -> Napoleon",
      "- Coffee to Egypt\n- Tea to Napoleon",
      "Coffee -> Egypt；Tea -> Napoleon,",
    ])("%j is a match of two rounds", async (list) => {
      const { ann, channel, shown } = await world.table();
      // Discord's options hold one line, so it turns a pasted line break into a space.
      const oneLine = list.replace("\n1.", "\n2.").replaceAll("\n", " ");
      await (slack()
        ? ann.slash(channel, `match courses:\n${list}`)
        : ann.command(channel, "match", { courses: oneLine }));
      await shown("2 rounds");
    });

    test.each(["here", "Here", "this channel"])("daily-channel %s is this one", async (typed) => {
      const { admin, channel } = await world.table();
      const saved = await admin.command(channel, "settings", { "daily-channel": typed });
      expect(saved.text).toContain(`daily-channel · #${channel.id}`);
    });

    test("banning a person points to the command that bars people", async () => {
      const { ann, admin, channel } = await world.table();
      for (const ban of ["@jurgen", `<@${ann.id}>`]) {
        expect((await admin.command(channel, "settings", { ban })).text).toMatch(/race.admin bar/);
      }
      if (slack()) expect((await admin.slash(channel, "ban @jurgen")).text).toContain("admin bar");
    });

    test("a button that is not understood says how to get a new one", async () => {
      const { ann, channel } = await world.table();
      const question = await ann.command(channel, "forget");
      expect((await ann.forge(question, "nonsense.1")).text).toContain("For a new one, press Play");
    });

    test("play and results go on with an address that has no dot", async () => {
      const { ann, channel, shown } = await world.table();
      const panel = await ann.command(channel, "race", COFFEE);
      expect([panel.text, ...panel.urls].join()).toContain("http://nas:3001/");
      await ann.pick(panel, 0);
      await shown("Coffee");
      const watched = await world.table();
      await watched.ann.command(watched.channel, "race", { ...COFFEE, watch: true });
      await watched.shown("Jev arrived in 3 hops.");
    });
  },
  { wiki: ATLAS, env: { PUBLIC_URL: "http://nas:3001" } },
);
