import { expect, test } from "vitest";
import { COFFEE } from "../support/atlas.ts";
import { gameOf, raceOf } from "../support/drawn.ts";
import { onScreen } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const TOGETHER = { ...COFFEE, mode: "together" };

onBothPlatforms((world) => {
  async function started(options = TOGETHER) {
    const table = await world.table();
    const first = await table.ann.command(table.channel, "race", options);
    const board = await table.shown("to choose hop 1");
    await raceOf(world, board);
    return { ...table, first, board };
  }

  test("the channel votes its way to the target, through a restart, and its panels follow", async () => {
    const { ann, bob, cyd, admin, first, board, shown, transcript, now } = await started();
    expect(Object.keys(board.buttons)).toEqual(["Vote"]);
    expect((await ann.pick(first, "Tea")).text).toContain("Your vote: Tea.");
    const bobs = await bob.press(board, "Vote");
    expect(bobs.text).toContain("1 person has voted.");
    expect(bobs.text).not.toContain("vote: Tea");
    await bob.pick(await bob.pick(bobs, "Tea"), "Europe");
    await cyd.pick(await cyd.press(board, "Vote"), "Europe");
    await shown("3 people have voted.");
    expect(transcript()).not.toMatch(/Tea|Europe|Ottoman/);

    await world.wait(30_000);
    const card = await shown("Hop 1 · The crowd · Coffee → Europe");
    expect(card.text).toMatch(/67% +Europe\n.*33% +Tea\n3 votes/);
    expect(card.text).toMatch(/Hop 1 · Jev · Coffee → Ottoman Empire\n.*% +Ottoman Empire/);
    const anns = await onScreen(ann, "Europe · hop 2");
    expect(anns.text).toContain("Europe won hop 1 with 2 of 3 votes. You voted for Tea.");
    expect(anns.text).toContain("Jev: Coffee → Ottoman Empire → 🔒");
    const call = await shown(/^🗳️ Press Vote to choose hop 2, from Europe/);
    await ann.pick(anns, "Napoleon");

    await world.restart(() => world.outage(600_000));
    const late = await admin.press(call, "Vote");
    expect(late.text).toContain("1 person has voted.");
    await admin.press(late, "Back");
    await bob.pick(await bob.press(now(board), "Vote"), "Napoleon");
    await world.wait(30_000);
    expect((await shown("Hop 2 · The crowd")).text).toMatch(/67% +Napoleon\n.*33% +↩ Coffee/);
    const result = await shown("The crowd wins in 2 hops.");
    expect(result.text).toContain("4 people voted.");
    expect(result.text).not.toContain("point");
    await onScreen(admin, "The crowd arrived in 2 hops");
    expect((await shown("Hop 3 · Jev")).text).not.toContain("The crowd");
    const again = await cyd.press(result, "Rematch");
    expect(again.text).toContain("Choose a link to vote for it.");
    expect(gameOf(again)).not.toBe(gameOf(board));
  });

  test("a second tap, a vote on a page that is left, and an attempt to end it change nothing", async () => {
    const { ann, bob, channel, first, board, shown } = await started();
    const voted = await ann.pick(first, "Tea");
    const twice = await ann.pick(voted, "Tea");
    expect(twice.text).toMatch(/Your vote: Tea\..*\n1 person has voted/);
    const old = (await bob.press(board, "Vote")).buttons.Read.replace("read", "pick");
    await world.wait(30_000);
    await shown("to choose hop 2");

    const stale = await bob.forge(board, old);
    expect(stale.text).toMatch(/Voting on that page had closed[\s\S]*Tea · hop 2/);
    expect(stale.text).toContain("Voting closes 30 s after the first vote.");
    expect(Object.keys(stale.buttons)).not.toContain("Give up");
    expect((await bob.forge(board, old.replace("pick", "yield"))).text).toContain("is everyone’s");
    expect((await ann.command(channel, "cancel")).text).toContain("is everyone’s");
    expect(Object.keys((await bob.command(channel, "race")).buttons)).toContain("Vote");

    await world.wait(300_000);
    await shown("Jev wins in 3 hops.");
    await onScreen(bob, "Nobody voted for five minutes");
  });

  test("a winner that is no article costs no hop, and its voters choose again", async () => {
    const { ann, bob, first, board, shown } = await started();
    await ann.pick(first, "Lost page");
    await bob.pick(await bob.press(board, "Vote"), "Tea");
    await world.wait(30_000);
    const again = await onScreen(ann, "Lost page is no longer an article.");
    expect(again.text).toMatch(/Choose a link to vote for it\.\n1 person has voted/);
    await ann.pick(again, "Tea");
    await world.wait(30_000);
    expect((await shown("Hop 1 · The crowd · Coffee → Tea")).text).toContain("2 votes");
  });

  test("with no vote at all it has no result, and shows no route", async () => {
    const { shown, transcript } = await started();
    await world.wait(300_000);
    await shown("Nobody made a move in time.");
    expect(transcript()).not.toContain("Ottoman");
  });

  test("erasing one's data takes back one's vote, so nobody votes twice", async () => {
    const { ann, bob, channel, first, board, shown } = await started();
    await bob.pick(await bob.press(board, "Vote"), "Tea");
    await ann.pick(first, "Europe");
    await bob.press(await bob.command(channel, "forget"), "Erase my data");
    await bob.pick(await bob.press(board, "Vote"), "Tea");
    await world.wait(30_000);
    const card = await shown("Hop 1 · The crowd · Coffee → Europe");
    expect(card.text).toContain("2 votes · a tie goes to the choice that got there first");
  });

  test.each([
    ["race", { mode: "together", pace: 30 }, "pace: goes only with mode:speed"],
    ["race", { mode: "together", watch: true }, "does not go with watching"],
    ["challenge", { mode: "together" }, "does not go with a challenge"],
    ["match", { mode: "together" }, "does not go with a match"],
  ])("/%s %o says what to type", async (name, options, reply) => {
    const { ann, channel } = await world.table();
    expect((await ann.command(channel, name, options)).text).toContain(reply);
    expect(channel.messages()).toEqual([]);
  });
});
