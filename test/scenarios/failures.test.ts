import { expect, test } from "vitest";
import { COFFEE } from "../support/atlas.ts";
import { raceOf } from "../support/drawn.ts";
import { outage } from "../support/hold.ts";
import type { CallKind, Channel, Fault } from "../support/platform.ts";
import { giveUp, onScreen, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const WATCH = { ...COFFEE, watch: true };

/** Fails the next calls in these ways, and then lets them through. */
const inTurn =
  <T>(...faults: T[]) =>
  () =>
    faults.shift();

/** An earlier scenario's last edits may still be on their way, and must not use up a fault. */
const onlyIn =
  ({ id }: Channel, fault: (kind: CallKind) => Fault | undefined) =>
  (kind: CallKind, channel: string) =>
    channel === id ? fault(kind) : undefined;

onBothPlatforms((world) => {
  test("while Jev is busy the board says so, and then the race goes on", async () => {
    const { ann, channel, shown } = await world.table();
    const jev = outage("429", "500", "nonsense", "hang-up");
    world.models.fault = jev.answer;
    await ann.command(channel, "race", WATCH);
    await shown("Waiting for Jev");
    jev.release();
    expect((await shown("Jev arrived in 3 hops")).text).not.toContain("Waiting");
  });

  test("while the wiki is down the board says so, and then the race goes on", async () => {
    const { ann, channel, shown } = await world.table();
    world.wiki.edit("Levant", { links: ["Napoleon"] });
    world.wiki.edit("Mocha", { links: ["Levant"] });
    const wiki = outage("500", "500");
    world.wiki.fault = (_, title) => (title === "Levant" ? wiki.answer() : undefined);
    await ann.command(channel, "race", { ...WATCH, start: "Mocha" });
    await shown("Waiting for the wiki");
    wiki.release();
    await shown("Jev arrived in 2 hops");
  });

  test.each([
    ["bad-key", /AI_GATEWAY_API_KEY/],
    ["no-credit", /credit/i],
    ["tier", /tier|paid/i],
    ["long-429", /Jev/],
  ] as const)(
    "%s ends the race, tells the operator why, and frees the channel",
    async (fault, advice) => {
      const { ann, channel, shown, transcript } = await world.table();
      world.models.fault = () => fault;
      await ann.command(channel, "race", WATCH);
      expect((await shown("Stopped.")).text).toMatch(advice);
      expect(transcript()).not.toContain("Scout");
      expect(transcript() + world.logged.join()).not.toContain(world.settings.AI_GATEWAY_API_KEY);
      world.models.fault = undefined;
      await expect
        .poll(async () => (await ann.command(channel, "race", WATCH)).text, { interval: 500 })
        .toContain("is on");
      await shown("Jev arrived");
    },
  );

  test("a race that is stopped tells its players that it costs them nothing", async () => {
    const { ann, channel, shown } = await world.table();
    world.models.fault = () => "no-credit";
    await ann.command(channel, "race", COFFEE);
    await shown(/Stopped\..*costs nobody/s);
  });

  test("a command outlasts a hiccup of the wiki", async () => {
    const { ann, channel } = await world.table();
    world.wiki.fault = inTurn("500", "nonsense");
    const reply = await ann.command(channel, "race", {
      start: "Mercury (planet)",
      target: "Europe",
      watch: true,
    });
    expect(reply.text).toContain("is on");
  });

  test("a command that finds the wiki down says to try again", async () => {
    const { ann, channel } = await world.table();
    world.wiki.fault = () => "500";
    const reply = await ann.command(channel, "race", {
      start: "Ethiopia",
      target: "Portugal",
      watch: true,
    });
    expect(reply.text).toMatch(/Try again in \d+ s/);
    expect(channel.messages()).toEqual([]);
  });

  test.each<Fault>(["429", "500", "nonsense", "lost", "silence"])(
    "a chat that answers a post and an edit with %s ends with each message once, in order",
    async (fault) => {
      const { ann, channel, shown, race } = await world.table();
      const next = { post: inTurn(undefined, fault), edit: inTurn(fault), remove: inTurn<Fault>() };
      world.chat.fault = onlyIn(channel, (kind) => next[kind]?.());
      const { panels } = await race([ann]);
      await shown("Hop 1 · 🔒");
      await walk(ann, panels[0], "Europe", "Napoleon");
      await shown("Ann wins");
      await expect
        .poll(() => channel.messages().map(({ text }) => text.split("\n")[0]))
        .toEqual([
          "Coffee → Napoleon",
          "Hop 1 · Jev · Coffee → Ottoman Empire",
          "Hop 2 · Jev · Ottoman Empire → Egypt",
          "Hop 3 · Jev · Egypt → Napoleon 🏁",
          "Coffee → Napoleon",
        ]);
    },
  );

  test("a message that a filter refuses is not sent again, and its buttons still work", async () => {
    const { ann, channel, shown } = await world.table();
    world.chat.fault = onlyIn(channel, inTurn<Fault>("rejected"));
    await ann.command(channel, "race", COFFEE);
    const board = await shown("would not take this message");
    expect((await ann.press(board, "Join")).text).toContain("· hop 1");
  });

  test("a board that is deleted mid-race is posted again", async () => {
    const { ann, channel, shown, race } = await world.table();
    const { board, panels } = await race([ann]);
    channel.delete(board);
    await walk(ann, panels[0], "Europe", "Napoleon");
    expect((await shown("Ann · arrived in 2 hops")).id).not.toBe(board.id);
    await shown("Ann wins");
  });

  test("a bot that may no longer post closes a race that has not begun, and frees the channel", async () => {
    const { ann, channel, space, shown } = await world.table();
    await ann.command(channel, "race", COFFEE);
    const board = await shown("Press Join");
    channel.shutOut();
    await ann.press(board, "Join");
    const { claims } = world.bot.runtime;
    await expect.poll(() => claims.openGames(`${world.chat.name}:${space.id}`)).toEqual([]);
    expect((await ann.press(board, "My panel")).text).toContain("can no longer post");
  });

  test("shutting the bot out once someone has moved undoes no result, and frees the channel", async () => {
    const { ann, channel, race, space } = await world.table();
    const panel = await walk(ann, (await race([ann])).panels[0], "Brazil");
    channel.shutOut();
    await giveUp(ann, await walk(ann, panel, "Portugal"));
    await expect
      .poll(() => world.bot.runtime.claims.openGames(`${world.chat.name}:${space.id}`))
      .toEqual([]);
    expect((await ann.command(space.channel(), "stats")).text).toContain("won 0, lost 1");
  });

  test("a bot that cannot post here says so privately, and queues nothing", async () => {
    const { ann, channel } = await world.table();
    channel.shutOut();
    const { text } = await ann.command(channel, "race", WATCH);
    expect(text).toMatch(world.chat.name === "slack" ? /\/invite/ : /Send Messages/);
    expect(channel.messages()).toEqual([]);
  });

  test("a slow page shows Loading, and then the panel, and the clocks wait for it", async () => {
    const { ann, race, shown } = await world.table();
    const { board, panels } = await race([ann]);
    await raceOf(world, board);
    const wiki = outage("500", "500");
    world.wiki.fault = (_, title) => (title === "Café" ? wiki.answer() : undefined);
    expect((await ann.pick(panels[0], "Café")).text).toContain("Loading Café");
    await shown("Waiting for the wiki to answer. Clocks are stopped.");
    world.skip(10 * 60_000);
    wiki.release();
    await walk(ann, await onScreen(ann, "Café · hop 2"), "Europe", "Napoleon");
    const run = [...(await raceOf(world, board)).runs.values()].at(-1);
    expect(run?.status).toBe("arrived");
  });

  test("a page that will not load costs nothing", async () => {
    const { ann, race } = await world.table();
    const { panels } = await race([ann]);
    world.wiki.fault = (_, title) => (title === "Caffeine" ? "500" : undefined);
    await ann.pick(panels[0], "Caffeine");
    const panel = await onScreen(ann, "Caffeine would not load. That cost you no hop.");
    expect(panel.text).toContain("· hop 1");
  });

  test("after a restart the race goes on, old buttons work, and the clocks have stood still", async () => {
    const { ann, bob, race, shown } = await world.table();
    const { board, panels } = await race([ann, bob]);
    const annsPanel = await walk(ann, panels[0], "Brazil");
    await raceOf(world, board);
    await world.wait(100_000);
    await world.restart(() => world.outage(3_600_000));

    await walk(ann, annsPanel, "Portugal", "Napoleon Bonaparte");
    await walk(bob, await bob.press(board, "My panel"), "Europe", "Napoleon");
    const { text } = await shown("Bob wins in 2 hops");
    expect(text).toContain("Ann · 3 hops");
  });
});
