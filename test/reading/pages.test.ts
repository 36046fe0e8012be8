import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { partsOfArticle } from "../../core/games/race/panel/article-lines.ts";
import { cutAhead, cutArticle } from "../../core/games/race/panel/passages.ts";
import { passageOf } from "../../core/reading/content.ts";
import { unmarked } from "../../core/reading/document.ts";
import { markTitles } from "../../core/reading/mark-titles.ts";
import { readHtml } from "../../core/reading/read-html.ts";
import { readPage, readStoredPage, readWithText } from "../../core/wiki/page-reader.ts";
import { linksOf } from "../../core/wiki/wiki.ts";
import { inWords } from "../../core/words/text.ts";
import { haveSharedData } from "../support/needs.ts";
import { RECORDED_SITE, recordedPage, recordedPageNames } from "../support/recorded-pages.ts";

const file = (name) => readFileSync(new URL(`pages/${name}`, import.meta.url), "utf8");

function read(body) {
  const html = `<div id="mw-content-text">${body}</div>`;
  const titleOf = (href) => (/^\w+$/.test(href) ? href.replaceAll("_", " ") : undefined);
  return readWithText(html, (tree) => readStoredPage(html, { title: "Self", titleOf }, tree));
}

/** The lines that a chat shows after the first paragraph. */
function inChat(body) {
  return partsOfArticle({ ...read(body).document, unplaced: [] })
    .flatMap(({ blocks }) => blocks.flat())
    .map((line) => unmarked(line).replaceAll("\u200E", ""))
    .slice(1);
}
const after = (body) => inChat(`<p>An article.</p>${body}`);

test.each([
  ["binomial", "A pair is drawn in (6 choose 2) = 15 ways."],
  ["mixed-number", "The rod is 3 1/7 feet long."],
  ["fractions-side-by-side", "The share is (1/2)(3/4) of the crop."],
  ["prescripts", "Wood is dated by ¹⁴₆C decay."],
  ["stacked-by-a-break", "Yeast gives off CO₂ as it works."],
  ["power-of-a-power", "A googolplex is 10^(10^100) exactly."],
  ["total-row", "Party: Red · Seats: 12", "Party: Blue · Seats: 9", "Total · Seats: 21"],
  [
    "subtotal-row",
    "Club: Ash · Games: 30 · Goals: 4",
    "Subtotal · Games: 30 · Goals: 4",
    "Club: Elm · Games: 18 · Goals: 7",
  ],
  ["table-in-a-cell", "Lake: Ash · Depth: 12 · Fish: pike", "Lake: Elm · Depth: 30 · Fish: carp"],
  ["tick-icons", "Ferry: North · Cars: Yes · Bikes: No", "Ferry: South · Cars: No · Bikes: Yes"],
  ["hidden-cell", "Tree: Oak · Height: 12"],
  ["list-value", "7. Gate", "8. Well", "0. Ground floor"],
  ["list-reversed", "3. Bronze", "2. Silver", "1. Gold"],
  ["struck-text", "The race was won by ~~Team Ash~~ Team Elm."],
  ["editors-notices", "The well is deep."],
])("the page of %s keeps its values", (name, ...lines) => {
  expect(inChat(file(`${name}.html`))).toEqual(lines);
});

test.each([
  ["image-map", ["Wool", "Newt"]],
  ["bare-navframe", ["Sea"]],
])("the page of %s offers %j", (name, links) => {
  expect(linksOf(read(file(`${name}.html`)).page)).toEqual(links);
});

test("a NavFrame that folds prose away keeps its links", () => {
  const proof =
    '<div class="NavFrame">By <a href="Induction">induction</a>, it holds for all n.</div>';
  expect(linksOf(read(`<p>A law.</p><h2>Proof</h2>${proof}`).page)).toEqual(["Induction"]);
});

test.each([
  ["a hidden span", '<p>It is <span style="display:none"><a href="Key">k</a></span>deep.</p>'],
  ["a sort key", '<table><tr><td><span class="sortkey"><a href="Key">k</a></span>7</table>'],
  ["a NavFrame", '<div class="NavFrame">Towers <a href="Ash">Ash</a>, <a href="Elm">Elm</a></div>'],
])("the links in %s are not offered, wherever it stands", (_, html) => {
  expect(linksOf(read(`<p>A well.</p>${html}<h2>More</h2><p>It is dry.</p>`).page)).toEqual([]);
});

test.each(["boxes", "hatnotes", "infobox"])("the small page of %s", (name) => {
  const { lead, sections } = readPage(file(`${name}.html`), RECORDED_SITE).page;
  const byName = Object.fromEntries(sections.map(({ name, links }) => [name, links]));
  expect({ lead, sections: byName }).toEqual(JSON.parse(file(`${name}.json`)));
});

const n = (digits) => `<mn>${digits}</mn>`;
const [x, y] = ["<mi>x</mi>", "<mi>y</mi>"];
const frac = (above, below) => `<mrow><mfrac>${above}${below}</mfrac></mrow>`;
const half = frac(n(1), n(2));
const cells = (...row) => `<mtr>${row.map((cell) => `<mtd>${cell}</mtd>`).join("")}</mtr>`;

test.each([
  [half + x, "(1/2)x"],
  [`${x}<mo>=</mo>${half}<mo>+</mo>${y}`, "x = 1/2+y"],
  [`${n(3)}<mo>&#x2062;</mo>${half}`, "3(1/2)"],
  [`${x}<mo>/</mo>${half}`, "x/(1/2)"],
  [frac(n(1), `<mrow>${x}${y}</mrow>`), "1/(xy)"],
  [frac(half, n(3)), "(1/2)/3"],
  [`<msup>${half}${n(2)}</msup>`, "(1/2)²"],
  [`<msup><msup>${x}${n(2)}</msup>${n(3)}</msup>`, "(x²)³"],
  [`<msup>${n(10)}<msup>${n(10)}${n(100)}</msup></msup>`, "10^(10¹⁰⁰)"],
  [`<msup>${n(2)}${x}</msup>${y}`, "2^x y"],
  [`<msqrt>${n(2)}</msqrt>${x}`, "√2 x"],
  [`${n("0.")}<mover>${n(27)}<mo>‾</mo></mover>`, "0.2̅7̅"],
  [`${n(3)}<mrow><mo>,</mo></mrow>${n(14)}`, "3,14"],
  [`<mtable>${cells(n(1), "")}${cells("", n(4))}</mtable>`, "1, □; □, 4"],
  [`<mtable>${cells(x, `<mo>=</mo>${y}`)}${cells("", `<mo>=</mo>${n(4)}`)}</mtable>`, "x = y; = 4"],
  [`<mfenced>${x}${y}</mfenced>`, "(x, y)"],
  [`<mtable>${cells(n(1), `<mo>−</mo>${n(2)}`)}${cells(n(3), n(4))}</mtable>`, "1, −2; 3, 4"],
  [`<menclose>${x}</menclose><annotation encoding="TeX">\\cancel{x}</annotation>`, "\\cancel{x}"],
])("the formula %s reads %s", (mathMl, line) => {
  expect(after(`<p><math>${mathMl}</math>`)).toEqual([line]);
});

const STACK = "display:inline-block;vertical-align:-0.4em;font-size:80%";

test.each([
  [
    '−4<span class="frac"><span class="num">1</span>⁄<span class="den">2</span></span> m',
    "−4 1/2 m",
  ],
  [
    '<span class="frac">4<span class="sr-only">+</span><span class="num">1</span>⁄<span class="den">2</span></span>',
    "4 1/2",
  ],
  [
    '<span class="sfrac"><span style="display:block">a + b</span><span style="display:block">2</span></span>',
    "(a + b)/2",
  ],
  [`SO<span style="${STACK}"><sup>2−</sup><br><sub>4</sub></span> ions`, "SO²⁻₄ ions"],
  ['SO<span class="template-chem2-su"><span>2−</span><span>4</span></span>', "SO²⁻₄"],
  [`12<span style="${STACK}">+3<br>−2</span> km`, "12⁺³₋₂ km"],
  ['10<span style="vertical-align:super">3</span>', "10³"],
  ['0.<span style="text-decoration:overline">3</span>', "0.3̅"],
  ['<span>√<span style="border-top:1px solid">x + 1</span></span>', "√(x + 1)"],
  ["e<sup>ix</sup> in the 19<sup>th</sup> century", "e^(ix) in the 19th century"],
  ['Rank <span style="visibility:hidden">0</span>5', "Rank 5"],
  ['Sales <img alt="Decrease" width="11"> 3%', "Sales Decrease 3%"],
  ['Costs <span style="text-decoration: line-through"><b>9</b></span> 7', "Costs ~~9~~ 7"],
  ["2<sup><i>a</i></sup> or 2<sup>k</sup><i>m</i>", "2ᵃ or 2^k m"],
  ['<span class="sfrac"><span class="num">1</span>/<span class="den">2</span></span>x', "1/2 x"],
  ["<s>10<sup>3</sup></s> or <s><math><mn>5</mn></math></s> 6", "~~10³~~ or ~~5~~ 6"],
  ["<ruby>東<rtc><rt>とう</rt></rtc></ruby>へ", "東(とう)へ"],
  ["Deep<sup>[<i>who?</i>]</sup>, and cold<sup>[a]</sup>", "Deep, and cold[a]"],
])("%s reads %s, in the text and in the lead", (html, line) => {
  expect(after(`<p>${html}</p>`)).toEqual([line]);
  expect(read(`<p>${html}</p>`).page.lead).toBe(line);
});

test.each([
  [
    "a total above the rows",
    "<tr><th>Land<th>People<tr><th>World<th>8,000<tr><td>Peru<td>34",
    ["World · People: 8,000", "Land: Peru · People: 34"],
  ],
  [
    "a foot before the body",
    "<thead><tr><td>Item<td>Cost</thead><tfoot><tr><th>Sum<th>free</tfoot><tbody><tr><td>Air<td>0",
    ["Item: Air · Cost: 0", "Sum · Cost: free"],
  ],
  [
    "headers that come again",
    "<tr><th>Club<th>1<tr><td>Ash<td>W<tr><th>Club<th>2<tr><td>Elm<td>L<tr><th>Club<th>2",
    ["Club: Ash · 1: W", "Club: Elm · 2: L"],
  ],
  [
    "figures under a header that spans",
    "<tr><th rowspan=2>Club<th colspan=2>Round<tr><th>1<th>2<tr><td>Ash<td>W<td>L",
    ["Club: Ash · Round 1: W · Round 2: L"],
  ],
  [
    "a total in words, above a note",
    "<tr><th>Port<th>Load<tr><td>Ash<td>3<tr><th>Total<th>3 million<tr><td colspan=2>Of 1990",
    ["Port: Ash · Load: 3", "Total · Load: 3 million", "Of 1990"],
  ],
  [
    "subtotals that look like a year, have a unit or have no name",
    `<tr><th>Port<th>Load<tr><td>Ash<td>700<tr><th>North<th>2000<tr><td>Elm<td>5 tonnes
    <tr><th>South<th>1,200 tonnes<tr><th><th>21<tr><td>Oak<td>9`,
    [
      "Port: Ash · Load: 700",
      "North · Load: 2000",
      "Port: Elm · Load: 5 tonnes",
      "South · Load: 1,200 tonnes",
      "Load: 21",
      "Port: Oak · Load: 9",
    ],
  ],
  [
    "other years as headers",
    "<tr><th>Men<th>2010<tr><td>Al<td>3<tr><th>Women<th>2011<tr><td>Bea<td>4",
    ["Men: Al · 2010: 3", "Women: Bea · 2011: 4"],
  ],
  [
    "a value that spans columns",
    "<tr><th>Limit<th>Pro<th>Team<tr><td>Seats<td colspan=2>Any",
    ["Limit: Seats · Pro: Any · Team: Any"],
  ],
  [
    "a short row beside a span, and a span that stops at the foot",
    "<tbody><tr><th>Day<th>Rain<th>Place<tr><td>Mon<td>2<td rowspan=9>Ash<tr><td>Tue</tbody><tfoot><tr><td>All<td>2",
    ["Day: Mon · Rain: 2 · Place: Ash", "Day: Tue · Place: Ash", "Day: All · Rain: 2"],
  ],
  [
    "icons with no picture",
    '<tr><th>Plan<th>Mail<th>Chat<tr><td>Pro<td><i class="fa fa-check"></i><td><svg aria-label="No"></svg>',
    ["Plan: Pro · Mail: ✓ · Chat: No"],
  ],
  [
    "a struck row and a hidden key",
    '<tr><th>Who<th>Time<tr style="text-decoration:line-through"><td>Ben<td><div style="display:none">09</div>9.79',
    ["Who: ~~Ben~~ · Time: ~~9.79~~"],
  ],
])("a table with %s", (_, rows, lines) => {
  expect(after(`<table class="wikitable">${rows}</table>`)).toEqual(lines);
});

test("a wide table keeps its last column", () => {
  const row = (tag) => Array.from({ length: 80 }, (_, at) => `<${tag}>${tag}${at}`).join("");
  expect(after(`<table><tr>${row("th")}<tr>${row("td")}</table>`)[0]).toMatch(/th79: td79$/);
});

test.each([
  ["It takes 2<sup>n</sup> − 1 moves.", "It takes 2^n − 1 moves."],
  ["Five is 101<sub>2</sub>, or 3<sup>1</sup>⁄<sub>2</sub>.", "Five is 101₂, or 3¹⁄₂."],
  ["It costs <s>€18</s> €12.", "It costs €12."],
  ['It costs <span class="line-through">€18</span> €12.', "It costs €12."],
  ['It costs <span class="old-price">€18</span> €12.', "It costs €12."],
  ["It costs $19<sup>99</sup>, or $9<sup>.50</sup>.", "It costs $19⁹⁹, or $9.50."],
  ['It costs 12<sup><a class="footnote-ref" href="#n">1</a></sup> net.', "It costs 12 net."],
  ['It costs 12<a class="footnote-reference" href="#n">1</a> net.', "It costs 12 net."],
  ['<pre><span class="linenos">1</span>5 + 5</pre>', "5 + 5"],
  ['Rated <b>4.5</b><span class="count">120 times</span>', "Rated 4.5 120 times"],
  ['<span class="sr-only">Price</span>12<br>500 left', "Price 12; 500 left"],
  ["<ol start=7><li>Gate</ol>", "7. Gate"],
  ["<del><p>It costs €18.</p></del><p>It costs €12.", "It costs €12."],
  ['So <script type="math/tex">x^2</script> grows on and on.', "So x^2 grows on and on."],
])("a hunter reads %s", (html, passage) => {
  expect(readHtml(html, "https://example.com/").blocks.map(passageOf)).toEqual([passage]);
});

test("a hunter reads a total that spans its table", () => {
  const html = "<table><tr><th>Party<th>Seats<tr><td>Red<td>12<tr><th colspan=2>Total: 21</table>";
  expect(readHtml(html, "https://example.com/").blocks.map(passageOf).at(-1)).toBe("Total: 21");
});

test("a dump's headings are headings, and its lists and pictures' names are not", () => {
  const paragraphs =
    `Coffee is drunk like tea.|History|Origins|It began in Kaffa.|Coffee|Kinds are:|Arabica
    |It is mild.|Java|Kona|Mocha|All are grown.|See also`.split("|");
  const { sections } = markTitles(paragraphs, ["Tea"], paragraphs[0], "Coffee");
  expect(sections.map(({ heading, level, blocks }) => [...heading, level, blocks.length])).toEqual([
    [0, 1],
    ["History", 2, 0],
    ["Origins", 3, 9],
  ]);
  expect(sections[0].blocks[0].text).toContainEqual({ text: "tea", link: 0 });
});

describe.runIf(haveSharedData())("Kiwix's own pages", () => {
  test("have no footer", () => {
    for (const name of recordedPageNames("kiwix-pages")) {
      const html = recordedPage(name, "kiwix-pages");
      expect(html).toContain("is issued from");
      expect(JSON.stringify(read(html).document)).not.toContain("is issued from");
    }
  });
});

test("each piece of a long paragraph keeps only its own marks", () => {
  const html = Array.from({ length: 100 }, (_, at) => `Item <b>no${at}x</b> is here.`).join(" ");
  const fields = readHtml(html, "https://example.com/").blocks.flatMap((block) => block.fields);
  expect(fields.length).toBeGreaterThan(1);
  expect(fields.flatMap(({ marked }) => marked)).toHaveLength(100);
});

test("an article cut ahead on a thread has the same passages, named in the reader's language", async () => {
  const body = `<p>An article.</p><h2>Lead</h2>${"<p>It is a soft and heavy metal.</p>".repeat(2000)}`;
  const article = { ...read(body).document, unplaced: [] };
  const german = { tag: "de", messages: { "section.lead": "Einleitung" } };
  const shown = ({ passages, contents }) => [
    contents.map(({ name }) => inWords(name, german)),
    passages.map(({ lines }) => lines.map((line) => inWords(line, german))),
  ];
  const ahead = shown(cutArticle(await cutAhead(article)));
  expect(ahead).toEqual(shown(cutArticle({ ...article })));
  expect(ahead[0]).toEqual(["Einleitung", "Lead"]);
});
