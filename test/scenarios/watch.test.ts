import { expect, test } from "vitest";
import { COFFEE } from "../support/atlas.ts";
import { hold } from "../support/hold.ts";
import { onBothPlatforms } from "../support/world.ts";

const WATCH = { ...COFFEE, watch: true };

onBothPlatforms((world) => {
  test("the channel gets a board, and one card a hop with the top five", async () => {
    const { ann, channel, shown } = await world.table();
    expect((await ann.command(channel, "race", WATCH)).text).toContain("Coffee → Napoleon is on");

    const board = await shown("Jev arrived in 3 hops.");
    await shown("Hop 3");
    expect(board.text).toContain("Napoleon · Emperor of the French");
    expect(board.text).toMatch(/3 hops · [\d.]+ m?s · \$0\.0000\d+/);
    expect(board.text).toContain("Coffee → Ottoman Empire → Egypt → Napoleon");

    const [first, ...cards] = channel.messages();
    expect(first.id).toBe(board.id);
    expect(cards.map(({ text }) => text.split("\n")[0])).toEqual([
      "Hop 1 · Jev · Coffee → Ottoman Empire",
      "Hop 2 · Jev · Ottoman Empire → Egypt",
      "Hop 3 · Jev · Egypt → Napoleon 🏁",
    ]);
    const [, ...lines] = cards[0].text.split("\n");
    expect(lines).toHaveLength(6);
    expect(lines[0]).toMatch(/^(🟧)+(⬜)* +\d+% +Ottoman Empire$/u);
    expect(lines.slice(1, 5).join()).not.toContain("🟧");
    expect(lines[5]).toMatch(/^10 links · wiki .+ · Jev .+ · \$0\.0000\d+ so far$/);
    expect(cards[2].text).toContain("direct link");
    expect(cards[2].text).not.toContain("%");
  });

  test("the board's chain grows as the hops come", async () => {
    const { ann, channel, shown } = await world.table();
    const { held, release } = hold();
    world.models.fault = ({ state }) => (state.current === "Coffee" ? undefined : held);
    await ann.command(channel, "race", WATCH);
    const board = await shown("🤖 Jev · Coffee → Ottoman Empire\n");
    expect(board.id).toBe(channel.messages()[0].id);
    release();
    expect((await shown("Jev arrived")).id).toBe(board.id);
  });

  test("several racers run in lanes, under their real names, and the result compares them", async () => {
    const { ann, channel, shown } = await world.table();
    world.models.fault = ({ api }) => (api === "chat" ? "off-list" : undefined);
    await ann.command(channel, "race", { ...WATCH, rival: "all" });
    const { text } = await shown(/ (wins in|tie at) \d/);
    expect(text).toMatch(/Jev 🤖 · 3 hops · .* deciding\) · \$0\.0000/);
    expect(text).toMatch(/Scout 🤖 · \d hops · .* deciding\) · \$0\n/);
    expect(text).toContain("google/gemini-3.5-flash-lite 🤖 · failed to name a link");
    expect((await shown("Hop 1 · Scout")).text).toContain("scores, not probabilities");
  });

  test.each([
    [
      "a misspelt title",
      { start: "Coffee", target: "Napolean" },
      /No article called “Napolean”.*Napoleon/,
    ],
    ["a missing title", { start: "Xyzzy", target: "Napoleon" }, /No article called “Xyzzy”/],
    [
      "an ambiguous title",
      { start: "Coffee", target: "Mercury" },
      /Mercury \(element\).*Mercury \(planet\)/,
    ],
    ["the same article twice", { start: "Napoleon Bonaparte", target: "napoleon" }, /same article/],
    ["a title past the limit", { start: "Coffee", target: "N".repeat(300) }, /too long/],
    ["a rival that does not exist", { ...COFFEE, rival: "deep-blue" }, /No rival called/],
    ["a language that is none", { ...COFFEE, lang: "../x" }, /not a language/],
  ])("%s gets a private reply, and nothing is queued", async (_, options, reply) => {
    const { ann, channel, space } = await world.table();
    expect((await ann.command(channel, "race", { ...options, watch: true })).text).toMatch(reply);
    expect(await world.bot.runtime.claims.openGames(`${world.chat.name}:${space.id}`)).toEqual([]);
    expect(channel.messages()).toEqual([]);
  });

  test("titles are taken as people type them, and shown canonical", async () => {
    const { ann, channel, shown } = await world.table();
    const typed = {
      start: "https://en.m.wikipedia.org/wiki/Coffee#History",
      target: "napoleon_Bonaparte",
    };
    await ann.command(channel, "race", { ...typed, watch: true });
    expect((await shown("arrived")).text).toMatch(/^Coffee → Napoleon\n/);
  });

  test("a target that nothing links to gets a warning before the race", async () => {
    const { ann, channel, shown } = await world.table();
    const reply = await ann.command(channel, "race", {
      start: "Coffee",
      target: "Atlantis",
      watch: true,
    });
    expect(reply.text).toContain("Nothing links to Atlantis");
    expect((await shown("Nobody arrived.")).text).toContain("Nothing links to Atlantis");
  });

  test.each(["thread", "board"])("hop cards can go in the %s", async (cards) => {
    const { ann, admin, channel, shown } = await world.table();
    await admin.command(channel, "settings", { cards });
    await ann.command(channel, "race", WATCH);
    await shown("Jev arrived");
    if (cards === "thread") await shown("Hop 3");
    const inThread = channel.messages().map((message) => message.inThread);
    expect(inThread).toEqual(cards === "thread" ? [false, true, true, true] : [false]);
  });
});
