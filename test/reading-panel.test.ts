// Every passage of an article, as Discord and Slack are sent it.

import { describe, expect, test } from "vitest";
import { chosenClick } from "../bot/discord/picker.ts";
import { render } from "../bot/discord/render.ts";
import { renderMessage } from "../bot/slack/render.ts";
import { renderLinks } from "../bot/slack/render-picker.ts";
import { plain, wordCard } from "../core/cards/card.ts";
import { raceArticles } from "../core/course/race-articles.ts";
import { panel } from "../core/games/race/panel/panel.ts";
import { cutArticle } from "../core/games/race/panel/passages.ts";
import { presentRace } from "../core/games/race/present.ts";
import { ENGLISH } from "../core/words/text.ts";
import { read } from "./stand-ins/discord/seen.ts";
import { flatten } from "./stand-ins/discord/state.ts";
import { messageBytes } from "./stand-ins/discord/violations.ts";
import { messageViolations, suggestionViolations } from "./stand-ins/slack/block-rules.ts";
import { see } from "./stand-ins/slack/reading.ts";
import { haveSharedData } from "./support/needs.ts";
import { OPENED, tabletop } from "./support/races.ts";
import { articleTextOf, recordedPage } from "./support/recorded-pages.ts";

const PLAYER = "P".repeat(10);
const visible = (words) => words.replace(/\s/g, "");

/** Each passage's text, once both chats are known to show all of it and to offer every link. */
async function passagesOf(html, route = ["Self"]) {
  const text = articleTextOf(html);
  const game = tabletop({
    id: "G".repeat(20),
    kind: "challenge",
    course: { ...OPENED.course, hopLimit: 20 },
  });
  game.join(PLAYER);
  game.run(PLAYER, ...route);
  const seat = { race: presentRace(game.race, PLAYER), run: game.race.runs.get(PLAYER) };
  const article = await raceArticles()(
    text.page,
    { lang: "en", text: async () => text },
    game.race.source,
  );
  const offered = new Set();
  const passages = cutArticle(article).passages.map((_, passage) => {
    const card = wordCard(
      panel(seat, { ...text.page, toTarget: [] }, { passage }, article),
      ENGLISH,
    );
    const words = card.blocks[1].lines.map(plain).join("\n");
    const picker = card.blocks.find(({ type }) => type === "picker");
    const [discord, slack] = [render(card), renderMessage(card)];
    expect(messageBytes(discord)).toBeLessThan(9000);
    expect([
      ...messageViolations({ channel: "C1", ...slack }, true),
      ...suggestionViolations(renderLinks(picker)),
    ]).toEqual([]);
    for (const shown of [read(discord), see({ id: "1", versions: [slack] })]) {
      expect(visible(shown.text)).toContain(visible(words));
    }
    const labels = flatten(discord.components).map(({ label }) => label);
    expect(labels).toEqual(expect.arrayContaining(["Search", "Links", "Give up"]));
    const selects = flatten(discord.components).filter(({ custom_id }) =>
      custom_id?.startsWith("#links"),
    );
    const clicks = selects.flatMap(({ custom_id, options }) =>
      options.map(({ value }) => chosenClick(custom_id, value)),
    );
    expect(clicks).toEqual(picker.links.map(({ click }) => click));
    expect(selects.length).toBeLessThan(2);
    for (const click of clicks) offered.add(Number(click.split(".").at(-1)));
    return words;
  });
  expect([...offered].sort((a, b) => a - b)).toEqual([...article.links.keys()]);
  return passages;
}

const pageOf = (body) =>
  `<html><head><link rel="dc:isVersionOf" href="/wiki/Self"/></head><body class="mw-parser-output">${body}</body></html>`;

test.each([
  ["Thai", "ประวัติศาสตร์ไทยสมัยกรุงศรีอยุธยา"],
  ["Arabic", "تاريخ الرياضيات في الحضارة الإسلامية. "],
  ["Japanese", "火星探査機の一覧と宇宙開発の歴史。"],
  ["markup", "*a* _b_ @here :smile: `c` "],
])("an endless paragraph of %s with long titles loses nothing", async (_, sample) => {
  const title = (n) => sample.repeat(6).slice(0, 75).replace(/[:_]/g, "") + n;
  const links = Array.from({ length: 60 }, (_, n) => `<a href="./${title(n)}">${n}</a>`);
  const route = Array.from({ length: 15 }, (_, n) => title(n));
  const passages = await passagesOf(
    pageOf(`<p>${sample.repeat(150)}${links.join(" ")}</p>`),
    route,
  );
  expect(visible(passages.join(""))).toBe(visible(sample.repeat(150) + [...links.keys()].join("")));
  expect(passages.length).toBeGreaterThan(3);
});

test("a passage ends with a sentence, and never with a heading", async () => {
  const long = `<p>${"The U.S. grew. It was big. ".repeat(70)}</p>`;
  const passages = await passagesOf(pageOf(`${long}<h2>A</h2><h3>B</h3>${long}`));
  expect(passages.map((words) => /(grew|big)\. ?$/.test(words))).toEqual([true, true, true, true]);
  expect(passages[2]).toMatch(/^§ A › B\nThe U\.S\. grew\./);
});

describe.runIf(haveSharedData())("a recorded page", () => {
  test.each([
    [
      "legacy-en-Bengaluru-2026",
      "pages",
      "Bengaluru, also known as",
      "Record low °C (°F) · Jan: 7.8 (46.0)",
    ],
    [
      "parsoid-en-United_States-2019",
      "pages",
      "The United States of",
      "Census: 1790 · Pop.: 3,929,214",
    ],
    ["parsoid-ar-Mathematics-2018", "pages", "الرياضيات علم", "1/2, 2/3, 0.125"],
    ["ja-Mars-2021", "more-pages", "火星（かせい", "表面積: 1.44×10⁸ km²"],
  ])("%s opens on its lead, and reads to its end", async (name, folder, opening, row) => {
    const passages = await passagesOf(recordedPage(name, folder));
    expect(passages[0].slice(0, opening.length)).toBe(opening);
    expect(passages.join("\n")).toContain(row);
  });
});
