import { expect, test } from "vitest";
import { RESULT_WORDS } from "../../core/games/race/words.ts";
import { ATLAS, COFFEE } from "../support/atlas.ts";
import { said } from "../support/locales.ts";
import { onBothPlatforms } from "../support/world.ts";

const articles = { ...ATLAS.articles, Heroes: { links: [] }, '"Heroes"': { links: [] } };
const de = {
  articles: { Kaffee: { links: ["Europa"] }, Europa: { links: ["Mond"] }, Mond: { links: [] } },
};

/** Public messages are in the space's language, whichever wiki a race is on. */
const arrival = (names: string, hops: number) => said("de", RESULT_WORDS.alone({ names, hops }));

onBothPlatforms(
  (world) => {
    test("someone who is not an admin cannot change settings", async () => {
      const { ann, admin, channel } = await world.table();
      expect((await ann.command(channel, "settings", { "hop-limit": "5" })).text).toContain(
        "Only an admin",
      );
      expect((await admin.command(channel, "settings")).text).toContain("hop-limit · 12");
    });

    test.each([
      ["hop-limit", " 8 hops", "8"],
      ["cards", "Board only", "board"],
      ["daily-hour", "9pm", "21:00"],
      ["daily-hour", "07:00", "7:00"],
      ["daily-hour", "12 AM", "0:00"],
      ["time-zone", "new york", "America/New_York"],
      ["time-zone", "europe/paris", "Europe/Paris"],
      ["time-zone", "EST", "America/New_York"],
      ["time-zone", "+05:30", "Asia/Kolkata"],
      ["rival", "Scout, JEV", "scout, jev"],
      ["language", "DE", "de"],
      ["ban", "usa", "United States"],
      ["ban", '"Tea"', "Tea"],
      ["sites", "Yes", "on"],
    ])("%s takes “%s”", async (name, typed, shown) => {
      const { admin, channel } = await world.table();
      await admin.command(channel, "settings", { [name]: typed });
      expect((await admin.command(channel, "settings")).text).toContain(`${name} · ${shown}\n`);
    });

    test.each([
      ["hop-limit", "100", "from 2 to 20"],
      ["daily-hour", "9:30", "from 0 to 23"],
      ["time-zone", "IST", "could be Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"],
      ["time-zone", "Narnia", "such as Europe/Paris"],
      ["channels", "general", "will not do for channels"],
      ["ban", "Xyzzy", "No article called"],
      ["unban", "Tea", "is not banned"],
    ])("%s refuses “%s”", async (name, typed, why) => {
      const { admin, channel } = await world.table();
      const before = (await admin.command(channel, "settings")).text;
      expect((await admin.command(channel, "settings", { [name]: typed })).text).toContain(why);
      expect((await admin.command(channel, "settings")).text).toBe(before);
    });

    test("a banned article is offered to nobody, under any name, and cannot be an end", async () => {
      const { ann, admin, channel, space, race } = await world.table();
      await admin.command(channel, "settings", { ban: "United States" });
      const asked = world.models.requests.length;
      const { panels } = await race([ann]);
      expect(await ann.links(panels[0])).not.toContain("USA");
      await expect.poll(() => world.models.requests.length).toBeGreaterThan(asked);
      expect(JSON.stringify(world.models.requests.slice(asked))).not.toContain("USA");

      const toUsa = { start: "Tea", target: "USA", watch: true };
      expect((await ann.command(space.channel(), "race", toUsa)).text).toContain("banned");
      await admin.command(channel, "settings", { unban: "USA" });
      expect((await ann.command(space.channel(), "race", toUsa)).text).toContain("is on");
    });

    test("a ban keeps the quotes that are a title's own", async () => {
      const { admin, channel } = await world.table();
      // In Slack's text, the outermost quotes only mark where a value ends.
      const ban = world.chat.name === "slack" ? '“"Heroes"”' : '"Heroes"';
      expect((await admin.command(channel, "settings", { ban })).text).toContain('ban · "Heroes"');
    });

    test("races keep to the allowed channels", async () => {
      const { ann, admin, channel, space } = await world.table();
      const other = space.channel();
      const saved = await admin.command(other, "settings", { channels: `<#${channel.id}>` });
      expect(saved.text).toContain(`channels · #${channel.id}`);
      expect((await ann.command(other, "race", COFFEE)).text).toContain(
        "not allowed in this channel",
      );
      expect((await ann.command(channel, "race", COFFEE)).text).toContain("is on");
    });

    test("the space's language and rival apply, and a race may name its own", async () => {
      const { ann, admin, channel, shown } = await world.table();
      await admin.command(channel, "settings", { language: "de", rival: "scout" });
      await ann.command(channel, "race", { start: "Kaffee", target: "Mond", watch: true });
      await shown(arrival("Scout", 2));
      await ann.command(channel, "race", { ...COFFEE, lang: "en", rival: "jev", watch: true });
      await shown(arrival("Jev", 3));
    });
  },
  { wiki: { ...ATLAS, articles, languages: { de } } },
);
