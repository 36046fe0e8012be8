import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buttons, heading, note, text, wordCard } from "../../core/cards/card.ts";
import { raceMessages } from "../../core/games/race/cards/messages.ts";
import { panel } from "../../core/games/race/panel/panel.ts";
import { presentRace } from "../../core/games/race/present.ts";
import { readPage } from "../../core/wiki/page-reader.ts";
import { linksOf } from "../../core/wiki/wiki.ts";
import { bold, ENGLISH } from "../../core/words/text.ts";
import { play, script } from "../../test/properties/random-race.ts";
import { flatten } from "../../test/stand-ins/discord/state.ts";
import { messageBytes } from "../../test/stand-ins/discord/violations.ts";
import { haveSharedData } from "../../test/support/needs.ts";
import { OPENED, tabletop } from "../../test/support/races.ts";
import { RECORDED_SITE, recordedPage } from "../../test/support/recorded-pages.ts";
import { chosenClick } from "./picker.ts";
import { render, smallerRenderings } from "./render.ts";

const CAP = 9000;
const GAME = "G".repeat(20);
const PLAYER = "P".repeat(10);

const SCRIPTS = [
  ["Thai", "ประวัติศาสตร์ไทยสมัยกรุงศรีอยุธยา "],
  ["Arabic", "تاريخ الرياضيات في الحضارة الإسلامية "],
  ["Japanese", "火星探査機の一覧と宇宙開発の歴史"],
];

/** The components of a card, once it is known to be under the cap with a post's nonce. */
function rendered(card) {
  const body = render(wordCard(card, ENGLISH));
  expect(messageBytes({ ...body, nonce: "n".repeat(25) })).toBeLessThan(CAP);
  return flatten(body.components);
}

/** A page's panel, as a player who has come by `route` sees it on a platform. */
function panelOn(page, looking, { route = [], platform = "discord" } = {}) {
  const course = { ...OPENED.course, hopLimit: 20 };
  const place = { ...OPENED.place, platform };
  const game = tabletop({ id: GAME, kind: "challenge", course, place });
  game.join(PLAYER);
  game.run(PLAYER, ...route);
  const seat = { race: presentRace(game.race, PLAYER), run: game.race.runs.get(PLAYER) };
  return panel(seat, { ...page, toTarget: [] }, looking);
}

/** Goes through a page screen by screen, and gives each link that Discord would list. */
function listed(page, route = []) {
  const links = [];
  for (let screen = 0; links.length < linksOf(page).length; screen++) {
    const all = rendered(panelOn(page, { screen }, { route }));
    const offered = ["Search", "Read", ...(route.length > 0 ? ["Back", "Give up"] : [])];
    expect(all.map(({ label }) => label)).toEqual(expect.arrayContaining(offered));
    for (const { custom_id, options } of all.filter((one) => one.custom_id?.startsWith("#links"))) {
      for (const { label, value } of options) {
        links.push({ label, index: Number(chosenClick(custom_id, value).split(".").at(-1)) });
      }
    }
  }
  expect(links.map(({ index }) => index)).toEqual([...linksOf(page).keys()]);
  return links.map(({ label }) => label);
}

describe.runIf(haveSharedData())("a recorded page", () => {
  const recorded = (name) => readPage(recordedPage(name), RECORDED_SITE).page;

  test.each(["parsoid-en-United_States-2019", "parsoid-ar-Mathematics-2018"])(
    "%s is under the cap on every screen, with every title whole",
    (name) => {
      const page = recorded(name);
      expect(listed(page)).toEqual(linksOf(page));
    },
  );

  test.each(["discord", "slack"])("1. Dezember opens on a full screen in %s", (platform) => {
    const { blocks } = panelOn(recorded("parsoid-de-1._Dezember"), {}, { platform });
    expect(blocks.find(({ type }) => type === "picker").links).toHaveLength(100);
  });
});

describe.each(SCRIPTS)("in %s", (_, sample) => {
  const words = (max) =>
    fc.integer({ min: 1, max }).map((length) => sample.repeat(300).slice(0, length).trim());
  const many = (item, maxLength) => fc.array(item, { minLength: 1, maxLength, size: "max" });

  test("no panel passes the cap, or loses a link or a button", () => {
    const section = fc.record({ name: words(80), links: many(words(80), 120) });
    const pages = fc.record({ title: words(85), lead: words(600), sections: many(section, 30) });
    const property = fc.property(pages, many(words(80), 15), (drawn, route) => {
      const sections = drawn.sections.map(({ name, links }, s) => ({
        name,
        links: links.map((title, n) => `${title} ${s}.${n}`),
      }));
      const page = { ...drawn, sections, ambiguous: [] };
      expect(listed(page, route)).toEqual(linksOf(page));
      rendered(panelOn(page, { search: sample[0] }, { route }));
    });
    fc.assert(property, { seed: 1, numRuns: 5, endOnFailure: true });
  });

  test("no board, hop card or result passes the cap", () => {
    const players = Array.from({ length: 30 }, (_, n) => `player${n}`);
    const padding = sample.repeat(3).slice(0, 75);
    const at = { names: new Map(players.map((id) => [id, padding.slice(0, 32)])) };
    const course = { ...OPENED.course, start: `A${padding}`, target: `B${padding}`, hopLimit: 12 };
    const property = fc.property(script, (played) => {
      const { race } = play(played, undefined, { players, padding, terms: { course } });
      for (const { card } of raceMessages(race, at)) rendered(card);
    });
    fc.assert(property, { seed: 1, numRuns: 15, endOnFailure: true });
  });

  test("no card of any shape passes the cap, nor the smaller ones that may follow it", () => {
    const url = words(60).map((title) => `https://wiki.test/wiki/${title}`);
    const click = fc.noBias(fc.uuid());
    const span = fc.oneof(words(200), words(40).map(bold), fc.record({ text: words(80), url }));
    const link = fc.record({ label: words(120), section: words(120), click });
    const screen = fc.record({ label: words(120), click, current: fc.boolean() });
    const label = words(100);
    const block = fc.oneof(
      words(300).map(heading),
      words(4000).map(note),
      many(many(span, 3), 20).map((lines) => text(...lines)),
      many(fc.oneof(fc.record({ label, click }), fc.record({ label, url })), 5).map((row) =>
        buttons(...row),
      ),
      fc
        .record({ links: many(link, 100), screens: many(screen, 25), search: click })
        .map((picker) => ({ type: "picker", ...picker })),
    );
    const property = fc.property(many(block, 15), (blocks) => {
      const card = wordCard({ summary: sample, blocks }, ENGLISH);
      expect(rendered(card).length).toBeGreaterThan(1);
      const bodies = [render(card), ...smallerRenderings(card, render(card))];
      expect(messageBytes(bodies.at(-1))).toBeLessThanOrEqual(4000);
    });
    fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
  });
});
