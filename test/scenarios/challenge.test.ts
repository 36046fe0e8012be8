import { expect, test } from "vitest";
import { COFFEE } from "../support/atlas.ts";
import { gameOf, raceOf } from "../support/drawn.ts";
import { giveUp, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const HOUR = 3_600_000;

onBothPlatforms((world) => {
  test("a challenge finished a day later runs on the frozen course, and is sealed until it closes", async () => {
    const { ann, bob, cyd, channel, space, shown, transcript } = await world.table();
    const panel = await ann.command(channel, "challenge", COFFEE);
    expect(panel.text).toContain("Coffee · hop 1");
    await raceOf(world, panel);
    const annsEnd = await walk(ann, panel, "Brazil", "Portugal", "Napoleon Bonaparte");
    const board = await shown("Jev · 3 hops to beat");
    expect(annsEnd.text).toContain("Coffee → Ottoman Empire → Egypt → Napoleon");

    const preview = await bob.command(space.channel(), "race", {
      start: "coffee",
      target: "Napoleon Bonaparte",
      watch: true,
    });
    expect(preview.text).toContain("would spoil it");
    const bobsFirst = await bob.press(board, "Join");
    const cydsFirst = await cyd.press(board, "Join");
    expect(bobsFirst.text).toContain("the number to beat shows after a first move");
    await raceOf(world, board);
    await world.wait(23 * HOUR);
    const bobsEnd = await walk(
      bob,
      await bob.press(await shown("Bob"), "My panel"),
      "Europe",
      "Napoleon",
    );
    expect((await bob.press(bobsEnd, "Details")).text).toContain(
      "Coffee → Brazil → Portugal → Napoleon",
    );
    await shown("Bob · arrived in 2 hops");
    expect(channel.messages()).toHaveLength(1);
    expect(transcript()).not.toMatch(/Ottoman|Brazil|Europe/);

    await world.wait(HOUR);
    expect((await shown("Bob wins in 2 hops.")).text).not.toContain("Cyd");
    await shown("Hop 3 · Jev");
    expect(channel.messages().map(({ inThread }) => inThread)).toEqual([
      false,
      true,
      true,
      true,
      false,
    ]);
    expect((await cyd.pick(cydsFirst, 0)).text).toContain(
      "You made no move, so this costs you nothing.",
    );
  });

  test("a named opponent alone may take it, and it closes when both are done", async () => {
    const { ann, bob, cyd, channel, shown, transcript } = await world.table();
    const panel = await ann.command(channel, "challenge", { ...COFFEE, opponent: bob });
    const board = await shown("Bob can take this course.");
    expect((await cyd.press(board, "Join")).text).toContain("for someone else");
    await walk(ann, panel, "Europe", "Napoleon");
    const bobsThird = await walk(bob, await bob.press(board, "Join"), "Tea", "Brazil");
    await shown("Bob · 2 hops so far");
    expect(transcript()).not.toMatch(/Ottoman|Tea|Europe/);
    await walk(bob, bobsThird, "Europe", "Napoleon");
    await bob.press(await shown("Ann wins in 2 hops."), "Reverse");
    await shown("Ann can take this course.");
  });

  test("with PUBLIC_URL set, the result links to a replay that was not there before the close", async () => {
    Object.assign(world.bot.runtime, { publicUrl: "https://race.example.org" });
    const { ann, bob, channel, shown } = await world.table();
    const panel = await ann.command(channel, "challenge", { ...COFFEE, opponent: bob });
    const path = `/replay/${gameOf(panel)}`;
    await walk(ann, panel, "Europe", "Napoleon");
    expect((await fetch(`${world.chat.botUrl}${path}/view`)).status).toBe(404);
    const bobsFirst = await bob.press(await shown("Bob can take"), "Join");
    await walk(bob, bobsFirst, "Brazil", "Portugal", "Napoleon Bonaparte");
    expect(JSON.stringify((await shown("Ann wins in 2 hops")).payload)).toContain(
      `https://race.example.org${path}`,
    );
    expect(await (await fetch(`${world.chat.botUrl}${path}/view`)).text()).toContain(
      "Ottoman Empire",
    );
  });

  test("equal hops share the place, however long each took, and the result mentions both", async () => {
    const { ann, bob, channel, shown } = await world.table();
    const panel = await ann.command(channel, "challenge", { ...COFFEE, opponent: bob });
    await walk(ann, panel, "Europe", "Napoleon");
    const bobsFirst = await bob.press(await shown("Bob can take"), "Join");
    await world.wait(5 * HOUR);
    const end = await walk(bob, bobsFirst, "Europe", "Napoleon");
    expect(end.text).toMatch(/You (are|came) 1st of 3/);
    const result = await shown("Ann and Bob tie at 2 hops.");
    expect(result.text).toMatch(/🥇 Ann[\s\S]*🥇 Bob[\s\S]*🥉 Jev/);
    expect(result.pinged.toSorted()).toEqual([ann.id, bob.id].toSorted());
  });

  test("someone who erases their data after moving cannot start afresh, and leaves no trace once it closes", async () => {
    const { ann, bob, cyd, channel, space, shown } = await world.table();
    await walk(ann, await ann.command(channel, "challenge", COFFEE), "Europe", "Napoleon");
    const board = await shown("Anyone can take");
    await walk(bob, await bob.press(board, "Join"), "Tea");
    await cyd.press(board, "Join");
    for (const one of [bob, cyd])
      await one.press(await one.command(channel, "forget"), "Erase my data");
    const refusal = await bob.press(board, "Join");
    expect(refusal.text).toContain("You have taken this course already.");
    expect((await cyd.press(board, "Join")).text).toContain("Coffee · hop 1");
    expect(await world.stored(space)).toContain(":erased:");
    await world.wait(25 * HOUR);
    expect((await shown("Ann wins")).text).toContain("A former player · gave up after 1 hop");
    expect(await world.stored(space)).not.toContain(":erased:");
  });

  test("giving up cannot be undone by cancelling", async () => {
    const { ann, channel } = await world.table();
    await giveUp(ann, await walk(ann, await ann.command(channel, "challenge", COFFEE), "Tea"));
    expect((await ann.command(channel, "cancel")).text).toContain("too late to cancel");
  });

  test("a challenge leaves the channel free, and nobody can challenge themselves", async () => {
    const { ann, channel } = await world.table();
    expect((await ann.command(channel, "challenge", { opponent: ann })).text).toContain(
      "cannot challenge yourself",
    );
    await ann.command(channel, "challenge", COFFEE);
    expect(
      (await ann.command(channel, "race", { start: "Tea", target: "Egypt", watch: true })).text,
    ).toContain("is on");
  });

  test("a course that the channel has watched, or that is one hop long, is just for fun", async () => {
    const { ann, channel, shown } = await world.table();
    await ann.command(channel, "race", { ...COFFEE, watch: true });
    await shown("Jev arrived");
    expect((await ann.command(channel, "challenge", COFFEE)).text).toContain(
      "Just for fun: this course has been played here before",
    );
    const short = await ann.command(channel, "challenge", { start: "Europe", target: "Napoleon" });
    expect(short.text).toContain("Just for fun: the course is one hop long");
  });
});
