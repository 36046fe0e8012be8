import { expect, test } from "vitest";
import { unmarked } from "./document.ts";
import { findAll, parseHtml } from "./html-tree.ts";
import { markTitles } from "./mark-titles.ts";
import { readDocument } from "./read-document.ts";
import { relink, unplacedIn } from "./relink.ts";

function read(html, links = []) {
  const { root } = parseHtml(html);
  for (const anchor of findAll(root, ({ tag }) => tag === "a"))
    anchor.link = anchor.attributes.href;
  return readDocument(root, links);
}
const blocks = (html, links) => read(html, links).sections.flatMap((section) => section.blocks);
const math = (inner) =>
  `<span class="mwe-math-element"><span class="mwe-math-mathml-inline" style="display: none;">
  <math><semantics><mrow>${inner}</mrow><annotation>\\tex</annotation></semantics></math></span><img alt="\\tex"></span>`;

test.each([
  [
    "spaces around a link",
    "<p> A <a href=T> big\n tea </a> cup ",
    ["A ", { text: "big tea", link: 0 }, " cup"],
  ],
  [
    "a link in two styles",
    "<a href=T>km<sup>2</sup></a>",
    [
      { text: "km", link: 0 },
      { text: "2", link: 0, style: "sup" },
    ],
  ],
  ["a link that is not offered", "<a href=X>x</a>", [{ text: "x", style: "term" }]],
  ["a line break", "one <br> two<br>", ["one\ntwo"]],
  ["markup that is only text", "&lt;img src=x&gt;<img alt=y><script>z</script>", ["<img src=x>"]],
  ["a picture in a sentence", "The <figure-inline><img></figure-inline> flag", ["The flag"]],
  [
    "a word's reading",
    "<ruby>熒惑<rp>（</rp><rt>けいこく</rt><rp>）</rp></ruby>",
    ["熒惑(けいこく)"],
  ],
  ["a pronunciation's button", "Ada (/ˈeɪdə/ <audio>x</audio>) was", ["Ada (/ˈeɪdə/) was"]],
  [
    "a button in brackets",
    "Ada (<audio></audio>) and Bo (<audio></audio>; born 1930)",
    ["Ada and Bo (born 1930)"],
  ],
  ["a call with no arguments", "Call main() first", ["Call main() first"]],
])("a paragraph with %s", (_, html, text) => {
  expect(blocks(html, ["T"])).toEqual([{ type: "paragraph", text }]);
});

test.each([
  ["<mi>E</mi><mo>=</mo><mi>m</mi><msup><mi>c</mi><mn>2</mn></msup>", "E = mc²"],
  ["<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac>", "(a+1)/2"],
  ["<msqrt><mn>2</mn></msqrt><mo>,</mo><mroot><mi>x</mi><mn>3</mn></mroot>", "√2, ³√x"],
  ["<msup><mi>e</mi><mrow><mi>i</mi><mi>π</mi><mo>/</mo><mn>3</mn></mrow></msup>", "e^(iπ/3)"],
  [
    "<munderover><mo>∑</mo><mi>k</mi><mi>n</mi></munderover><msub><mi>x</mi><mn>1</mn></msub>",
    "∑_kⁿ x₁",
  ],
  ["<mi>sin</mi><mo>&#x2061;</mo><mover><mi>x</mi><mo>¯</mo></mover>", "sin x̄"],
])("%s is the formula %s, within its sentence", (mathMl, text) => {
  expect(blocks(`<p>So ${math(mathMl)} holds.`)).toEqual([
    { type: "paragraph", text: ["So ", { text, style: "formula" }, " holds."] },
  ]);
});

test("a formula that is only a picture is read from its TeX", () => {
  const html = '<span class="mwe-math-element"><img alt="{\\displaystyle x^{2}}"></span>';
  expect(unmarked(blocks(html)[0].text)).toBe("x^{2}");
});

test("lists keep their numbers and depths, and code its indents", () => {
  expect(blocks("<ol start=3><li>a<ul><li>b</ul><li><p>c<pre>if x:\n  y\n</pre></ol>")).toEqual([
    {
      type: "list",
      items: [
        { text: ["a"], depth: 0, marker: 3 },
        { text: ["b"], depth: 1, marker: "bullet" },
        { text: ["c"], depth: 0, marker: 4 },
      ],
    },
    { type: "code", text: ["if x:\n  y"], indent: 1 },
  ]);
});

test("a table loses the rows and columns that only held pictures", () => {
  const html = `<table><caption>Faiths</caption><tr><th colspan=2>Share<th>Name
    <tr><td><img><td><img><td><img><tr><td rowspan=9>9%<td><img><td>A<tr><td><img><td>B</table>`;
  expect(blocks(html)).toEqual([
    {
      type: "table",
      caption: ["Faiths"],
      rows: [
        [
          { text: ["Share"], isHeader: true },
          { text: ["Name"], isHeader: true },
        ],
        [{ text: ["9%"], rowSpan: 2 }, { text: ["A"] }],
        [{ text: ["B"] }],
      ],
    },
  ]);
});

test("other links renumber a document, and those that it lacks are unplaced", () => {
  const html =
    "<h2><a href=A>a</a></h2><ul><li><a href=B>b</a></ul><table><tr><td><a href=C>c</a></table>";
  const document = relink(read(html, ["A", "B", "C"]), ["C", "New", "A"]);
  const [, { heading, blocks }] = document.sections;
  expect([heading, blocks[0].items[0].text, blocks[1].rows[0][0].text]).toEqual([
    [{ text: "a", link: 2 }],
    ["b"],
    [{ text: "c", link: 0 }],
  ]);
  expect(unplacedIn(document)).toEqual([1]);
});

test.each([
  [
    "New York City is in New York.",
    ["New York", "New York City"],
    "[New York City] is in [New York].",
  ],
  ["Ironic irons, and iron.", ["Iron"], "Ironic [irons], and iron."],
  [
    "Cats may eat tea, potatoes or berries.",
    ["Tea", "May", "Potato", "Berry"],
    "Cats may eat [tea], [potatoes] or [berries].",
  ],
  ["Tell us about the US.", ["US"], "Tell us about the [US]."],
  ["Mercury and C++ (fast)", ["Mercury (planet)", "C++"], "[Mercury] and [C++] (fast)"],
  ["火星は惑星である。", ["惑星"], "火星は[惑星]である。"],
  ["No links at all.", [], "No links at all."],
])("titles are marked in “%s”", (paragraph, links, marked) => {
  const [{ text }] = markTitles([paragraph], links).sections[0].blocks;
  expect(text.map((phrase) => (phrase.text ? `[${phrase.text}]` : phrase)).join("")).toBe(marked);
});

test("what a dump has above its lead is the infobox", () => {
  const { blocks } = markTitles(["Flag Motto", "Peru is a land.", "More."], [], "Peru is a land.")
    .sections[0];
  expect(blocks.map(({ type }) => type)).toEqual(["infobox", "paragraph", "paragraph"]);
});
