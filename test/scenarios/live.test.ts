import { expect, test } from "vitest";
import { COFFEE } from "../support/atlas.ts";
import { gameOf, raceOf } from "../support/drawn.ts";
import { giveUp, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const TWO_HOPS = ["Europe", "Napoleon"];
const THREE_HOPS = ["Brazil", "Portugal", "Napoleon Bonaparte"];

onBothPlatforms((world) => {
  test("a tie goes to the player, and a link to a redirect of the target wins", async () => {
    const { ann, race, shown } = await world.table();
    const { panels } = await race([ann]);
    expect((await walk(ann, panels[0], ...THREE_HOPS)).text).toContain("You arrived in 3 hops");
    const result = await shown("Ann wins in 3 hops: a tie goes to the player.");
    expect(result.text).toMatch(/🥇 Ann.*\n.Coffee → Brazil → Portugal → Napoleon\n🥈 Jev/);
    expect(result.text).toContain("Best known route: Coffee →");
  });

  test("a player who takes longer loses, and Back costs a hop", async () => {
    const { ann, race, shown } = await world.table();
    const { panels } = await race([ann]);
    expect(panels[0].buttons).not.toHaveProperty("Back");
    const deadEnd = await walk(ann, panels[0], "Caffeine");
    expect(deadEnd.text).toContain("This page has no links.");
    await walk(ann, deadEnd, "Back", ...TWO_HOPS);
    const result = await shown("Jev wins in 3 hops.");
    expect(result.text).toMatch(
      /Ann · 4 hops.*\n.Coffee → Caffeine → ↩ Coffee → Europe → Napoleon/,
    );
    expect(result.text).toContain("Best known route: Coffee → Europe → Napoleon");
  });

  test("three players at different speeds each see only what they can no longer copy", async () => {
    const { ann, bob, cyd, admin, race, shown, transcript } = await world.table();
    const { board, panels } = await race([ann, bob, cyd]);
    await raceOf(world, board);
    const sealed = await shown("Hop 1 · 🔒");

    const annsEnd = await walk(ann, panels[0], ...THREE_HOPS);
    expect(annsEnd.text).toContain("Coffee → Ottoman Empire → Egypt → Napoleon");
    const bobsSecond = await walk(bob, panels[1], "Europe");
    expect(bobsSecond.text).toContain("Jev: Coffee → Ottoman Empire → 🔒");
    const waiting = await shown(
      /Bob · 1 hop so far · one hop away[\s\S]*Waiting for Cyd to make hop 1/,
    );
    expect(waiting.text).toContain("Ann · arrived in 3 hops");
    expect(transcript()).not.toMatch(/Ottoman|Egypt|Brazil|Europe|Portugal/);
    expect((await cyd.press(sealed, "My panel")).text).not.toMatch(/Ottoman|Egypt/);

    const cydsSecond = await walk(cyd, panels[2], "Ottoman Empire");
    const reveal = await shown("Hop 1 · Jev");
    expect(reveal.id).toBe(sealed.id);
    expect(reveal.text).toContain("Cyd → Ottoman Empire · Jev’s no. 1");
    expect(reveal.text).toMatch(/Ann → Brazil · (Jev’s no\. \d|Jev ruled it out)/);
    await shown("Hop 2 · 🔒");
    expect(transcript()).not.toMatch(/Egypt|Portugal/);

    await bob.press(bobsSecond, "🏁 Napoleon");
    await raceOf(world, board);
    await world.wait(30_000);
    await walk(cyd, cydsSecond, "Egypt", "Napoleon");
    const result = await shown("Bob wins in 2 hops.");
    expect(result.text).toMatch(/🥇 Bob[\s\S]*🥈 Ann[\s\S]*🥉 Cyd[\s\S]*4\. Jev/);
    expect(result.text).not.toContain("Portugal");
    const routes = await admin.press(result, "Details");
    for (const route of ["Brazil → Portugal", "Europe → Napoleon", "Ottoman Empire → Egypt"])
      expect(routes.text).toContain(route);
    expect((await shown("Hop 1 · Jev")).history).toEqual([sealed.text]);
  });

  test("a host who waits minutes for a friend is not idle, and wins a tie by arriving first", async () => {
    const { ann, bob, channel, shown } = await world.table();
    const panel = await ann.command(channel, "race", COFFEE);
    const board = await shown("Press Join");
    await raceOf(world, board);
    await world.wait(200_000);
    const bobsFirst = await bob.press(board, "Join");
    expect((await walk(ann, panel, ...TWO_HOPS)).text).toContain(
      "You are 1st of 3 so far, counting Jev.",
    );
    await walk(bob, bobsFirst, ...TWO_HOPS);
    await shown("Ann wins in 2 hops, by arriving first.");
  });

  test("a race in which nobody moves lapses after five minutes, and shows no route", async () => {
    const { ann, race, shown, transcript } = await world.table();
    const { board } = await race([ann]);
    await raceOf(world, board);
    await world.wait(301_000);
    expect((await shown("Nobody made a move in time.")).text).toContain("It costs nobody a result");
    expect(transcript()).not.toContain("Ottoman");
  });

  test("a latecomer practises: they take no place, are marked, and are not cut short", async () => {
    const { ann, bob, race, shown, now } = await world.table();
    const { board, panels } = await race([ann]);
    await raceOf(world, board);
    const annsSecond = await walk(ann, panels[0], "Brazil");
    await expect.poll(() => now(board).buttons).toHaveProperty("Practise");
    const bobsSecond = await walk(bob, await bob.press(now(board), "Practise"), "Europe");
    await shown("Bob · for practice");
    expect((await bob.press(now(board), "Practise")).text).toContain("Europe · hop 2");
    await walk(ann, annsSecond, "Portugal", "Napoleon Bonaparte");
    const result = await shown("Ann wins in 3 hops");
    expect(result.text).toContain("Bob · for practice");
    expect((await bob.press(board, "My panel")).text).toContain("Europe · hop 2");
    const end = await walk(bob, bobsSecond, "Napoleon");
    expect(end.text).toContain("You arrived in 2 hops");
    expect(end.text).not.toMatch(/1st|wins/);
    await world.idle();
    expect(now(result).text).toBe(result.text);
  });

  test("a press that is early, late or repeated says where things stand, and calling time asks first", async () => {
    const { ann, bob, cyd, race, shown, now } = await world.table();
    const { board, panels } = await race([ann, bob]);
    const game = gameOf(board);
    expect((await ann.press(board, "Go")).text).toContain("Coffee · hop 1");
    expect((await bob.forge(board, `details.${game}`)).text).toContain("Routes are hidden until");
    await walk(ann, panels[0], ...TWO_HOPS);
    await walk(bob, panels[1], "Tea");
    const late = await bob.press(panels[1], "Just watch");
    expect([late.text, late.buttons]).toEqual([
      expect.stringContaining("You have moved"),
      expect.objectContaining({ "Give up": expect.any(String) }),
    ]);
    await expect.poll(() => now(board).buttons).toHaveProperty("Call time");
    const callable = now(board);
    expect(callable.text).toContain("can press Call time, which leaves the rest 30 s.");
    expect((await ann.press(callable, "Call time")).text).toContain("after two minutes");
    await world.wait(70_000);
    await bob.press(board, "My panel");
    await world.wait(70_000);
    const question = await ann.press(callable, "Call time");
    expect(question.text).toContain("Call time?");
    expect((await raceOf(world, board)).timeCalledAt).toBeUndefined();
    expect((await ann.press(question, "Call it")).text).toContain("Time is called.");
    expect((await bob.press(board, "My panel")).text).toContain("Time is called");
    await world.wait(31_000);
    await shown("Ann wins");
    const over = await cyd.press(board, "Join");
    expect(over.text).toBe("That race is over.\nAnn wins in 2 hops.");
    expect(Object.keys(over.buttons)).toEqual(["Rematch", "Reverse", "New course", "Details"]);
  });

  test("an idler is out two minutes after the first move, and has a result only if they moved", async () => {
    const { ann, bob, cyd, race, shown } = await world.table();
    const { board, panels } = await race([ann, bob, cyd]);
    const bobsSecond = await walk(bob, panels[1], "Tea");
    await raceOf(world, board);
    await world.wait(70_000);
    const panel = await walk(ann, panels[0], "Europe");
    await raceOf(world, board);
    await world.wait(70_000);
    await shown("Bob · went idle");
    await shown("Hop 1 · Jev");
    expect((await bob.pick(bobsSecond, 0)).text).toContain("You were away for too long");
    expect((await cyd.pick(panels[2], 0)).text).toContain("You made no move");
    await walk(ann, panel, "Napoleon");
    const { text } = await shown("Ann wins");
    expect(text).toMatch(/Jev[\s\S]*✖️ Bob · went idle/);
    expect(text).not.toContain("Cyd");
  });

  test("a race closes 15 minutes after its first move, however busy a player is, and its board is still edited", async () => {
    const { ann, race, shown, now } = await world.table();
    const { board, panels } = await race([ann]);
    await walk(ann, panels[0], "Tea");
    await raceOf(world, board);
    for (let i = 0; i < 11; i++) {
      await world.wait(90_000);
      await ann.press(board, "My panel");
    }
    expect((await shown("Jev wins")).text).toContain("Ann · ran out of time");
    await expect.poll(() => now(board).text).toContain("Ann · ran out of time");
  });

  test("someone who joins within 15 s runs, and someone later practises", async () => {
    const { ann, bob, cyd, channel, shown, transcript, now } = await world.table();
    const reply = await ann.command(channel, "race", COFFEE);
    const board = await shown("Press Join to race Jev.");
    expect(board.text).toMatch(/Hops begin to show here (in \d+ seconds|at \d)/);
    await walk(ann, reply, ...TWO_HOPS);
    const panel = await bob.press(board, "Join");
    expect(board.text).toContain("The host can press Go to stop waiting for others.");
    expect((await bob.press(board, "Go")).text).toContain("Only the person who started it");
    await walk(bob, panel, "Brazil");
    await shown("Bob · 1 hop so far");
    expect(transcript()).not.toMatch(/Ottoman|Europe|Brazil/);

    await world.wait(16_000);
    await shown("Hop 1 · Jev");
    expect((await cyd.press(await shown("Hop 2 · 🔒"), "My panel")).text).toContain(
      "You are not in that race.",
    );
    await expect
      .poll(() => Object.keys(now(board).buttons))
      .toEqual(["Practise", "My panel", "Call time"]);
    expect((await cyd.press(board, "Join")).text).toContain(
      "Just for fun: hops had been shown before you began",
    );
  });

  test("with nobody joining, the channel watches Jev", async () => {
    const { ann, channel, shown } = await world.table();
    await ann.press(await ann.command(channel, "race", COFFEE), "Just watch");
    const board = await shown("Press Join");
    await raceOf(world, board);
    await world.wait(16_000);
    await shown("Jev arrived in 3 hops.");
  });

  test("a second race in the channel points to the first", async () => {
    const { ann, bob, channel, space, shown } = await world.table();
    await ann.command(channel, "race", COFFEE);
    await shown("Press Join");
    const reply = await bob.command(channel, "race", { start: "Tea", target: "Egypt" });
    expect(reply.text).toContain("already on in this channel: Coffee → Napoleon");
    expect((await bob.press(reply, "Join")).text).toContain("Coffee · hop 1");
    const spoiler = await bob.command(space.channel(), "race", { ...COFFEE, watch: true });
    expect(spoiler.text).toContain("would spoil it");
  });

  test("giving up, and running out of hops, finish behind everyone who arrived", async () => {
    const { ann, bob, admin, channel, race, shown } = await world.table();
    await admin.command(channel, "settings", { "hop-limit": "3" });
    const { panels } = await race([ann, bob]);
    const second = await ann.press(
      await ann.press(await walk(ann, panels[0], "Tea"), "Give up"),
      "Keep going",
    );
    expect((await giveUp(ann, second)).text).toContain("You gave up");
    expect((await walk(bob, panels[1], "Tea", "Brazil", "Europe")).text).toContain(
      "You ran out of hops",
    );
    expect((await shown("Jev wins")).text).toMatch(
      /🥇 Jev[\s\S]*✖️ Ann · gave up after 1 hop\n.*\n✖️ Bob · used up all \d+ hops/,
    );
  });

  test("when neither arrives there is no win for either, and no sealed card is left", async () => {
    const { ann, admin, channel, race, shown, transcript } = await world.table();
    await admin.command(channel, "settings", { "hop-limit": "2" });
    const { panels } = await race([ann]);
    await walk(ann, panels[0], "Tea", "Brazil");
    await shown("Nobody arrived.");
    expect(transcript()).not.toContain("🔒 hidden");
    const { text } = await ann.command(channel, "stats");
    expect(text).toContain("Just for fun · 0 wins in 1 race");
    expect(text).not.toContain("in 0 races");
    expect(text).toContain("won 0, lost 0");
  });

  test("a hop gets a card only if a racer made it", async () => {
    const { ann, race, shown, transcript } = await world.table();
    const { panels } = await race([ann]);
    const panel = await walk(ann, panels[0], "Tea", "Brazil", "Portugal", "Europe");
    await shown("Ann · 4 hops so far");
    await walk(ann, panel, "Napoleon");
    expect((await shown("Jev wins")).text).toContain("Portugal → Europe → Napoleon");
    expect(transcript()).not.toMatch(/Hop [45]|\d ms|\$0\.00/);
  });

  test("a card sealed for a hop that is never revealed is taken down", async () => {
    const { ann, channel, race, shown, transcript } = await world.table();
    await race([ann]);
    await shown("Hop 1 · 🔒");
    await ann.command(channel, "cancel");
    await expect.poll(transcript).not.toContain("Hop 1");
  });

  test("the starter can cancel until someone has moved, and the course stays a secret", async () => {
    const { ann, bob, channel, race, shown, transcript } = await world.table();
    await race([ann]);
    expect((await bob.command(channel, "cancel")).text).toContain("Only the person who started it");
    expect((await ann.command(channel, "cancel")).text).toContain("Cancelled Coffee → Napoleon");
    await shown(/Cancelled by its starter/);
    await expect.poll(() => channel.messages()[0].buttons).toHaveProperty("Rematch");
    expect(transcript()).not.toContain("Ottoman");

    const { panels } = await race([ann, bob]);
    for (const { text } of panels) expect(text).toContain("Just for fun: the course was chosen");
    await walk(bob, panels[1], "Tea");
    expect((await ann.command(channel, "cancel")).text).toContain("too late to cancel");
  });

  test("a course is a second attempt only for those who moved in the first", async () => {
    const { ann, bob, admin, channel, race, shown } = await world.table();
    await walk(ann, (await race([ann, bob])).panels[0], "Tea");
    await admin.press(await admin.command(channel, "cancel"), "Cancel it");
    await shown("An admin cancelled it.");
    await world.idle();
    const { panels } = await race([ann, bob]);
    expect(panels[0].text).toContain("Just for fun: you have tried this course before");
    expect(panels[1].text).toContain("Just for fun: the course was chosen");
  });

  test("an admin's cancel, or an outage that stops the racer, costs nobody a result", async () => {
    const { ann, bob, admin, channel, race, shown } = await world.table();
    const { panels } = await race([ann, bob]);
    await walk(ann, panels[0], ...TWO_HOPS);
    await admin.press(await admin.command(channel, "cancel"), "Cancel it");
    await expect.poll(() => channel.messages().at(-1)?.buttons).toHaveProperty("Rematch");
    await shown("An admin cancelled it.");

    let fail = () => {};
    const failing = new Promise<"no-credit">((resolve) => {
      fail = () => resolve("no-credit");
    });
    world.models.fault = () => failing;
    const second = await race([ann], { start: "Tea", target: "Napoleon" });
    await walk(ann, second.panels[0], "Brazil", ...TWO_HOPS);
    fail();
    await shown(/Stopped\..*credit/i);
    expect((await ann.command(channel, "stats")).text).toContain("no result here yet");
  });

  test("Rematch gives no result, and Reverse is a new course for fun", async () => {
    const { ann, channel, space, race, shown } = await world.table();
    await walk(ann, (await race([ann])).panels[0], ...THREE_HOPS);
    const result = await shown("Ann wins in 3 hops");
    const rematch = await ann.press(result, "Rematch");
    expect(rematch.text).toContain("Just for fun: this course has been played here before");
    await walk(ann, rematch, ...TWO_HOPS);
    await raceOf(world, rematch);
    await world.wait(16_000);
    await shown("Ann wins in 2 hops.");
    expect((await ann.command(space.channel(), "stats")).text).toContain(
      "Just for fun · 1 win in 1 race",
    );

    expect((await ann.press(result, "Reverse")).text).toContain("Napoleon → Coffee is on");
    await expect
      .poll(() => channel.messages().find(({ text }) => text.startsWith("Napoleon → Coffee"))?.text)
      .toContain("Just for fun: the course was chosen");
  });
});
