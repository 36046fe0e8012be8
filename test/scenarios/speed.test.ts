import { expect, test } from "vitest";
import { COFFEE } from "../support/atlas.ts";
import { gameOf, raceOf } from "../support/drawn.ts";
import { onScreen, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const SPEED = { ...COFFEE, mode: "speed" };
const COURSE = /Coffee|Napoleon|Emperor/;

onBothPlatforms((world) => {
  test("the course appears for all when the countdown ends, and the first to arrive wins", async () => {
    const { ann, bob, cyd, channel, shown, transcript } = await world.table();
    const waiting = await ann.command(channel, "race", SPEED);
    const board = await shown("The course appears");
    expect(board.text).toContain("Jev takes a hop every 25 s.");
    const early = [
      waiting,
      await bob.press(board, "Join"),
      await ann.press(waiting, "Play"),
      await ann.forge(board, waiting.buttons.Play.replace("stay", "pick")),
      await cyd.command(channel, "race"),
    ];
    expect(early[3].text).toContain("has not started yet");
    expect(JSON.stringify([early, channel.messages()])).not.toMatch(COURSE);
    await ann.press(board, "My panel");

    await raceOf(world, board);
    await world.wait(15_000);
    const [anns, bobs] = await Promise.all(
      [ann, bob].map((one) => onScreen(one, "Coffee · hop 1")),
    );
    expect(anns.text).toContain("50 hops at most");
    const cyds = await cyd.press(board, "Join");
    const annsFourth = await walk(ann, anns, "Tea", "Brazil", "Portugal");
    await world.wait(25_000);
    await shown(/Jev · Coffee → 🔒 · 1 hop so far[\s\S]*Ann · 3 hops so far/);
    expect(transcript()).not.toMatch(/Ottoman|Brazil/);
    expect((await walk(ann, annsFourth, "Napoleon Bonaparte")).text).toMatch(
      /You arrived after \d/,
    );

    await world.restart(() => world.outage(600_000));
    expect((await raceOf(world, board)).runs.get("jev")?.hops).toHaveLength(1);
    const bobsSecond = await walk(bob, bobs, "Europe");
    expect(bobsSecond.text).toMatch(/Ann: arrived after .*, in 4 hops/);
    await walk(bob, bobsSecond, "Napoleon");
    await world.wait(50_000);
    await shown(/Jev · Coffee → 🔒 · arrived after 1 min/);
    await walk(cyd, cyds, "Europe", "Napoleon");
    const result = await shown(/Ann wins in [\d.]+ s\./);
    expect(result.text).toMatch(/🥇 Ann.*4 hops\n🥈 Bob.*2 hops\n🥉 Jev.*3 hops\n4\. Cyd/);
    expect((await shown("Hop 1 · Jev")).text).toMatch(/🟧.*% +Ottoman Empire/u);
  });

  test("Go ends the countdown, the rival hurries once all are done, and Rematch keeps the pace", async () => {
    const { ann, channel, shown } = await world.table();
    const waiting = await ann.command(channel, "race", { ...COFFEE, mode: " Speed ", pace: 90 });
    await walk(ann, await ann.press(waiting, "Go"), "Europe", "Napoleon");
    const result = await shown("Ann wins in");
    expect(result.text).toContain("Jev 🤖 · 4 min 30 s · 3 hops");
    const again = await ann.press(result, "Rematch");
    expect(again.text).toContain("Jev takes a hop every 90 s.");
    expect(gameOf(again)).not.toBe(gameOf(waiting));
  });

  test("after a restart in the countdown, Play opens the first page", async () => {
    const { ann, channel, shown } = await world.table();
    const waiting = await ann.command(channel, "race", SPEED);
    await raceOf(world, await shown("The course appears"));
    await world.restart();
    await world.wait(15_000);
    await shown("🎯 Napoleon");
    expect((await ann.press(waiting, "Play")).text).toContain("Coffee · hop 1");
  });

  test.each([
    ["race", { mode: "sprint" }, "“sprint” is not a mode. Choose one of: classic, speed, riddle"],
    ["race", { pace: 30 }, "pace: goes only with mode:speed"],
    ["race", { mode: "riddle", pace: 30 }, "pace: goes only with mode:speed"],
    ["race", { mode: "speed", pace: 4 }, "from 5 to 120"],
    ["race", { mode: "speed", pace: 121 }, "from 5 to 120"],
    ["race", { mode: "speed", watch: true }, "does not go with watching"],
    ["challenge", { mode: "speed" }, "Choose one of: classic, riddle."],
  ])("/%s %o says what to type", async (name, options, reply) => {
    const { ann, channel } = await world.table();
    expect((await ann.command(channel, name, options)).text).toContain(reply);
    expect(channel.messages()).toEqual([]);
  });
});
