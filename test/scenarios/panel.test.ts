import { expect, test } from "vitest";
import { ATLAS, COFFEE } from "../support/atlas.ts";
import { gameOf, raceOf } from "../support/drawn.ts";
import { walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const ODD = [
  "M*A*S*H",
  "*NSYNC",
  "1. FC Köln",
  "Mercury (element)",
  "Springer Science+Business Media",
  "F/A-18 Hornet",
  "AT&T",
  "100% Pure",
  "Who?",
  "__proto__",
  "constructor",
  "300",
  "Star Trek: Voyager",
];
const LONG = ["one", "two"].map((end) => `${"Long ".repeat(30)}${end}`);
const BATS = Array.from({ length: 1700 }, (_, i) => `Bat ${i + 1}`);
const genera = Array.from({ length: 34 }, (_, i) => [
  `Genus ${i + 1}`,
  BATS.slice(i * 50, i * 50 + 50),
]);
const THAI = Array.from({ length: 250 }, (_, i) => `ประวัติศาสตร์ไทยสมัยกรุงศรีอยุธยา ${i + 1}`);
const canonical = (title: string) =>
  title
    .replaceAll("_", " ")
    .trim()
    .replace(/^./, (c) => c.toUpperCase());
const toEurope = (titles: string[]) =>
  titles.map((title) => [canonical(title), { links: ["Europe"] }]);

const wiki = {
  ...ATLAS,
  articles: {
    ...ATLAS.articles,
    ...Object.fromEntries(toEurope([...ODD, ...LONG, ...BATS, ...THAI])),
    Oddities: { links: ODD },
    Twins: { links: LONG },
    Bats: { links: Object.fromEntries(genera) },
    Notes: { links: ["Tea", "Europe"] },
    Siam: { links: { ประวัติศาสตร์: THAI } },
  },
  languages: { de: { articles: { Kaffee: { links: ["Mond"] }, Mond: { links: ["Kaffee"] } } } },
};

onBothPlatforms(
  (world) => {
    test("the panel shows the page, the target, the route and every link in reading order", async () => {
      const { ann, race } = await world.table();
      const [panel] = (await race([ann])).panels;
      expect(panel.text).toContain("Coffee is a drink brewed from roasted beans.");
      expect(panel.text).toContain("Napoleon · Emperor of the French");
      expect(await ann.links(panel)).toEqual([
        "Brazil",
        "Tea",
        "Ottoman Empire",
        "Europe",
        "Caffeine",
        "Café",
        "Ethiopia",
        "USA",
        "Coffee bean",
        "Lost page",
      ]);
      const next = await walk(ann, panel, "USA");
      expect(next.text).toContain("You: Coffee → United States");
      expect(next.text).toContain("United States · hop 2 · ends ");
    });

    test("search ignores case and accents", async () => {
      const { ann, race } = await world.table();
      const found = await ann.search((await race([ann])).panels[0], " CAFE ");
      expect(await ann.links(found)).toEqual(["Café"]);
      expect((await ann.pick(found, "Café")).text).toContain("Coffee → Café");
    });

    test.each([
      ["Coffee bean", "only leads back to this page"],
      ["Lost page", "is no longer an article"],
    ])("%s is not a hop", async (link, why) => {
      const { ann, race } = await world.table();
      const panel = await walk(ann, (await race([ann])).panels[0], link);
      expect(panel.text).toContain(`${link} ${why}. That cost you no hop.`);
      expect((await walk(ann, panel, "Europe", "Napoleon")).text).toContain(
        "You arrived in 2 hops",
      );
    });

    test.each([
      ["1,700 links", "Bats", BATS],
      ["long Thai titles", "Siam", THAI],
    ])(
      "on a page of %s each is one jump away, and the last can be picked",
      async (_, start, all) => {
        const { ann, race } = await world.table();
        const [first] = (await race([ann], { start, target: "Napoleon" })).panels;
        const listed = await ann.links(first);
        let panel = first;
        for (const screen of ann.screens(first).slice(1)) {
          panel = await ann.jump(panel, screen);
          listed.push(...(await ann.links(panel)));
        }
        expect(listed).toEqual(all);
        expect((await walk(ann, panel, all.at(-1))).text).toContain(`${start} → ${all.at(-1)}`);
      },
    );

    test.each(["Deutsch", "German", "ドイツ語"])("lang:%s races in German", async (lang) => {
      const { ann, channel, shown } = await world.table();
      await ann.command(channel, "race", { start: "Kaffee", target: "Mond", lang, watch: true });
      expect((await shown("arrived in 1 hop")).text).toContain("Mond");
    });

    test("two long titles that begin alike can both be picked", async () => {
      const { ann, race } = await world.table();
      const { board, panels } = await race([ann], { start: "Twins", target: "Napoleon" });
      expect(new Set(await ann.links(panels[0])).size).toBe(2);
      await ann.pick(await walk(ann, await ann.pick(panels[0], 0), "Back"), 1);
      const run = [...(await raceOf(world, board)).runs.values()].at(-1);
      expect(run?.hops.map(({ to }) => to)).toEqual([LONG[0], "Twins", LONG[1]]);
    });

    test("odd titles and names are shown as typed, link correctly and ping nobody", async () => {
      const { space, race, shown } = await world.table();
      const titles = ODD.filter((title) => title === canonical(title));
      const names = ["@everyone", "<!channel>", "**x**"];
      const people = titles.map((_, i) => space.person(names[i] ?? `Player ${i}`));
      const { panels } = await race(people, { start: "Oddities", target: "Napoleon" });
      for (const [i, person] of people.entries()) {
        expect((await walk(person, panels[i], titles[i])).text).toContain(
          `Oddities → ${titles[i]}`,
        );
      }
      const { text } = await shown("Hop 1 · Jev");
      for (const [i, person] of people.entries())
        expect(text).toContain(`${person.name} → ${titles[i]}`);

      const other = await world.table();
      await other.ann.command(other.channel, "race", {
        start: "Oddities",
        target: "M*A*S*H",
        watch: true,
      });
      expect((await other.shown("🎯 M*A*S*H")).urls).toEqual([
        expect.stringMatching(/=M%2AA%2AS%2AH$/),
      ]);
    });

    test("a race keeps the links that it first read", async () => {
      const { ann, race } = await world.table();
      const [panel] = (await race([ann], { start: "Notes", target: "Napoleon" })).panels;
      world.wiki.edit("Notes", { links: ["Napoleon"] });
      await world.restart(() => world.forgetPages());
      expect(await ann.links(await walk(ann, panel, "Tea", "Back"))).toEqual(["Tea", "Europe"]);
    });

    test("a stale, doubled, forged or foreign click gets a private reply and changes nothing", async () => {
      const { ann, bob, cyd, race } = await world.table();
      const { board, panels } = await race([ann, bob]);
      const [, game, player] = panels[0].buttons["Just watch"].split(".");
      const hops = async () =>
        [...(await raceOf(world, board)).runs.values()].slice(1).map((run) => run.hops.length);

      expect((await ann.forge(board, `pick.${game}.${player}.1.999`)).text).toContain(
        "not on your page",
      );
      expect((await ann.forge(board, `pick.${game}.${player}.7.0`)).text).toContain("already made");
      expect((await ann.forge(board, `back.${game}.${player}.1.0`)).text).toContain("no way back");
      expect((await ann.forge(board, `pick.${game}.jev.1.0`)).text).toContain(
        "someone else’s panel",
      );
      expect((await ann.forge(board, "pick.Napoleon")).text).toContain("does nothing");
      expect((await ann.forge(board, "move.nosuchrace")).text).toContain("no longer here");
      expect((await ann.forge(board, `look.${game}.${player}.1.1`)).text).not.toContain("Ottoman");
      for (const other of [bob, cyd]) {
        expect((await other.forge(board, `pick.${game}.${player}.1.0`)).text).toContain(
          "someone else’s panel",
        );
      }
      expect(await hops()).toEqual([0, 0]);

      const both = await Promise.all(
        [0, 1].map((n) => ann.forge(board, `pick.${game}.${player}.1.${n}`)),
      );
      expect(both.filter(({ text }) => text.includes("already made"))).toHaveLength(1);
      await expect.poll(hops).toEqual([1, 0]);
    });

    test("a click as the race closes changes nothing", async () => {
      const { ann, race, shown } = await world.table();
      const { board, panels } = await race([ann]);
      const panel = await walk(ann, panels[0], "Europe");
      await raceOf(world, board);
      await world.wait(150_000);
      expect((await ann.press(panel, "🏁 Napoleon")).text).toContain("That race is over.");
      expect((await shown("Jev wins")).text).toContain("went idle after 1 hop");
    });

    test("no space can reach another's race", async () => {
      const [here, there] = await Promise.all([world.table(), world.table()]);
      const { board } = await here.race([here.ann]);
      await there.ann.command(there.channel, "race", { ...COFFEE, watch: true });
      const theirs = await there.shown("Jev arrived");
      for (const verb of ["join", "move", "rematch"]) {
        expect((await there.ann.forge(theirs, `${verb}.${gameOf(board)}`)).text).toContain(
          "no longer here",
        );
      }
    });

    test("a finisher can go through every hop privately", async () => {
      const { ann, bob, race } = await world.table();
      const { board, panels } = await race([ann, bob]);
      await raceOf(world, board);
      const first = await ann.press(await walk(ann, panels[0], "Europe", "Napoleon"), "Hop by hop");
      expect(first.text).toMatch(/^Hop 1 · Jev · Coffee → Ottoman Empire\n🟧/u);
      expect((await ann.press(first, "Later")).text).toContain("Ann → Napoleon 🏁");
    });
  },
  { wiki },
);
