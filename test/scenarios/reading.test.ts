import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../jobs/redis/connection.ts";
import { spaceKey } from "../../jobs/redis/keys.ts";
import { emptyRedis, exportLines, importLines } from "../operations/archive.ts";
import { ATLAS } from "../support/atlas.ts";
import { giveUp, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const a = (title: string, words = title) => `<a href="./${title}">${words}</a>`;
const more = "Much more could be said of this. ".repeat(30);
const COCOA = `<table class="infobox"><tr><th>Grown in</th><td>${a("Brazil")}</td></tr></table>
  <p>Cocoa<sup class="mw-ref">[1]</sup> is a drink, like ${a("Tea", "tea")}, with ${a("Caffeine", "a kick")}. ${more}</p>
  <h2>History</h2><p>It came to ${a("Europe")} by way of ${a("Portugal")}. ${more}</p>
  <h2>Today</h2><p>It is sold in every ${a("Café", "café")}.</p>`;
const COURSE = { start: "Cocoa", target: "Napoleon", rival: "none" };
const FRESH = ["Maize", "Millet"];

const wiki = {
  ...ATLAS,
  articles: {
    ...ATLAS.articles,
    ...Object.fromEntries(
      FRESH.map((title) => [
        title,
        { links: ["Europe", "Tea"], paragraphs: [`${title} is a grain.`, "It is eaten."] },
      ]),
    ),
    Cocoa: { links: ["Tea", "Caffeine", "Brazil", "Europe", "Portugal", "Café"], html: COCOA },
    Grain: { links: FRESH },
  },
};

onBothPlatforms(
  (world) => {
    test("a player reads passage by passage, picks from one, and goes on reading", async () => {
      const { ann, race } = await world.table();
      const [list] = (await race([ann], COURSE)).panels;
      const first = await ann.press(list, "Read");
      for (const { text, urls } of [list, first]) {
        expect(text).toContain("Cocoa is a drink, like tea, with a kick.");
        expect(text).toMatch(/\(127\.0\.0\.1:\d+, CC BY 4\.0\)/);
        expect(urls).toContainEqual(expect.stringMatching(/Cocoa$/));
      }
      expect(await ann.links(first)).toEqual(["Tea", "Caffeine · “a kick”"]);
      expect(first.buttons.Earlier).toBeUndefined();
      expect(ann.screens(first)).toEqual(["Lead", "Infobox, History", "Today"]);

      const second = await ann.press(first, "Next");
      expect(second.text).toContain("Grown in: Brazil");
      expect(await ann.links(second)).toEqual(["Brazil", "Europe", "Portugal"]);
      const last = await ann.jump(second, "Today");
      expect([last.buttons.Next, await ann.links(last)]).toEqual([undefined, ["Café"]]);

      const europe = await walk(ann, await ann.press(last, "Earlier"), "Europe");
      expect(europe.text).toContain("Cocoa → Europe");
      expect(Object.keys(europe.buttons)).toContain("Links");
      expect((await ann.press(europe, "🏁 Napoleon")).text).toContain("You arrived in 2 hops");
    });

    test("a search from a passage is of the whole page, and a banned link is plain text", async () => {
      const { ann, admin, channel, race } = await world.table();
      await admin.command(channel, "settings", { ban: "Tea" });
      const passage = await ann.press((await race([ann], COURSE)).panels[0], "Read");
      expect(passage.text).toContain("like tea,");
      expect(await ann.links(passage)).toEqual(["Caffeine · “a kick”"]);
      const next = await walk(ann, await ann.search(passage, "cafe"), "Café");
      expect(next.text).toContain("Cocoa → Café");
      expect(Object.keys(next.buttons)).toContain("Links");
    });

    test("the choice is the player's own, lasts, is exported, and is erased with them", async () => {
      const { ann, bob, channel, race, space } = await world.table();
      const redis = await connect(world.redis.url);
      onTestFinished(() => redis.disconnect());
      const readers = spaceKey(`${world.chat.name}:${space.id}`, "readers");
      const first = await race([ann, bob], COURSE);
      await giveUp(ann, await walk(ann, await ann.press(first.panels[0], "Read"), "Tea"));
      const list = await bob.press(await bob.press(first.panels[1], "Read"), "Links");
      await giveUp(bob, await walk(bob, list, "Tea"));
      await expect.poll(() => channel.messages().some(({ buttons }) => buttons.Rematch)).toBe(true);

      const { panels } = await race([ann, bob], { ...COURSE, start: "Tea" });
      expect(panels.map(({ buttons }) => "Links" in buttons)).toEqual([true, false]);
      const [lines, copy] = await Promise.all([exportLines(redis), emptyRedis()]);
      await importLines(copy.redis, lines);
      expect(await copy.redis.smembers(readers)).toEqual(await redis.smembers(readers));
      expect(await copy.redis.scard(readers)).toBe(1);
      expect(lines.join()).not.toContain("by way of");

      await Promise.all([ann, bob].map((one, i) => one.press(panels[i], "Just watch")));
      const offer = await ann.command(channel, "forget");
      await expect
        .poll(async () => (await ann.press(offer, "Erase my data")).text)
        .toContain("is erased");
      expect(await redis.exists(readers)).toBe(0);
    });

    test("a reader's hop asks the wiki once, and they play on while it fails", async () => {
      const { ann, race } = await world.table();
      const start = await ann.press(
        (await race([ann], { ...COURSE, start: "Grain" })).panels[0],
        "Read",
      );
      const maize = await walk(ann, start, "Maize");
      expect(maize.text).toContain("It is eaten.");
      expect(world.wiki.requests.filter(({ title }) => title === "Maize")).toHaveLength(1);

      const millet = await walk(ann, await ann.press(maize, "Links"), "Back", "Millet");
      await world.forgetPages();
      world.wiki.fault = () => "500";
      const brief = await ann.press(millet, "Read");
      expect(brief.text).toMatch(/Millet is a grain\..*has not come from the wiki/s);
      expect(await ann.links(brief)).toEqual(["Europe", "Tea"]);
      world.wiki.fault = undefined;
      expect((await ann.press(brief, "Try again")).text).toContain("It is eaten.");
    });
  },
  { wiki },
);
