import { expect, test } from "vitest";
import { passageOf } from "./content.ts";
import { readHtml } from "./read-html.ts";
import { readMarkdown } from "./read-markdown.ts";

const URL = "https://example.com/docs/page";
const passages = (html) => readHtml(html, URL).blocks.map(passageOf);

test.each([
  [
    "a paragraph keeps its headings",
    "<h1>Plans</h1><h2>Free</h2><h2>Pro</h2><p>Costs <b>$10</b>.",
    "Plans › Pro › Costs $10.",
  ],
  [
    "a definition keeps its term",
    "<dl><dt>dns</dt><dd>No<dt>restart</dt><dd><p>Defaults to Always</dl>",
    "restart › Defaults to Always",
  ],
  [
    "a cell keeps its column and its row",
    "<table><tr><td></td><th>Free<th>Pro<tr><th>Price<td>$0<td>$10</table>",
    "Price · Free: $0 · Pro: $10",
  ],
  [
    "cells that span keep theirs",
    "<table><tr><th rowspan=2>Plan<th colspan=2>Price<tr><th>Month<th>Year<tr><td rowspan=2>Pro<td>$9<td>$90<tr><td>€8<td>€80</table>",
    "Plan: Pro · Price Month: €8 · Price Year: €80",
  ],
  [
    "an infobox row keeps its label and its group",
    '<table class="infobox"><tr><th colspan=2>Physical<tr><th>Boiling point<td>629.88&nbsp;K<sup class="reference">[1]</sup></table>',
    "Physical › Boiling point: 629.88 K",
  ],
  [
    "a table that lays out a page is no data",
    "<table><tr><td><h1>Shop</h1><p>Open daily</table>",
    "Shop › Open daily",
  ],
  ["a heading inside a link still heads", "<a href=/pro><h2>Pro</h2><p>$10</p></a>", "Pro › $10"],
  ["a power is not run into its base", "<p>10<sup>3</sup> m", "10^3 m"],
  ["escapes and direction marks go", "<p>a\u001b[31m b\u202Ec\u0007 &lt;b&gt;", "a [31m bc <b>"],
])("%s", (_, html, passage) => expect(passages(html).at(-1)).toBe(passage));

test("scripts and menus are not text, but a menu's links are links", () => {
  const html = `<title>T</title><base href="/v2/"><script>x</script><style>y</style>
    <nav><a href="plans#top">Plans</a><a href="#top">Top</a><a href="javascript:x()">X</a></nav>Hi`;
  expect(passages(html)).toEqual(["Hi"]);
  expect(readHtml(html, URL).links).toEqual([
    { address: "https://example.com/v2/plans", title: "Plans" },
  ]);
});

test("a long paragraph is split between sentences, and nothing is lost", () => {
  const text = Array.from({ length: 100 }, (_, n) => `Sentence number ${n} ends here.`).join(" ");
  const parts = passages(`<p>${text}`);
  expect(parts.join(" ")).toBe(text);
  expect(parts.filter((part) => part.length > 600 || !part.endsWith("here."))).toEqual([]);
});

test.each([
  ["an empty shell", '<div id="app"></div><script src="a.js"></script>', "needs-javascript"],
  [
    "a shell that says so",
    '<noscript>You need to enable JavaScript to run this app. <a href="https://help.example.org/">How?</a></noscript><script></script>',
    "needs-javascript",
  ],
  ["endless nesting", "<div>".repeat(100_000), "too-large"],
  ["endless elements", "<br>".repeat(300_001), "too-large"],
])("%s is reported", (_, html, reason) => expect(() => readHtml(html, URL)).toThrow(reason));

test.each(["|a".repeat(300_000), "> ".repeat(10_000)])(
  "endless Markdown is reported (case %#)",
  (text) => {
    expect(() => readMarkdown(`${text}a`, URL)).toThrow("too-large");
  },
);

test.each([
  ["a heading's mark in a code fence", "# Setup\n```sh\n# install it\n```\nDone.", "Setup › Done."],
  ["an underlined heading", "Setup\n=====\nDone.", "Setup › Done."],
  [
    "a table",
    "## Prices\r\n| Plan | Price |\r\n|---|---|\r\n| A\\|B | **$10** |",
    "Prices › Plan: A|B · Price: $10",
  ],
  ["front matter", "---\ntitle: Setup\n---\nDone.", "Done."],
  [
    "a placeholder",
    "Pass <your-key> as a List<String> & wait.",
    "Pass <your-key> as a List<String> & wait.",
  ],
  ["ranges and products", "Take 5~10 or 20~30, or 2*3*4.", "Take 5~10 or 20~30, or 2*3*4."],
  [
    "struck prices",
    "Costs ~~9~~ <del>8</del> <s>7</s> *6* for a List<S>.",
    "Costs 6 for a List<S>.",
  ],
  ["a footnote", "Costs 12[^1]\n\n[^1]: Net.", "[^1]: Net."],
  ["a task list", "- [x] Mail\n- [ ] Chat", "☐ Chat"],
  ["a line that starts with a year", "1986. A good year", "1986. A good year"],
  ["HTML", "<p>Fish &amp; <b>chips</b></p>", "Fish & chips"],
])("Markdown with %s", (_, text, passage) => {
  expect(readMarkdown(text, URL).blocks.map(passageOf).at(-1)).toBe(passage);
});

test.each([
  ["[a](/b_(c))", [["https://example.com/b_(c)", "a"]]],
  ["[Plans][1]\n\n[1]: plans.md", [["https://example.com/docs/plans.md", "Plans"]]],
  ["[Plans]\n\n[plans]: </our plans>", [["https://example.com/our%20plans", "Plans"]]],
  ["<https://example.com/a>", [["https://example.com/a", "https://example.com/a"]]],
  [
    "- [Plans](/p): What we **charge**\n  - [Free](/f): None",
    [
      ["https://example.com/p", "Plans: What we **charge**"],
      ["https://example.com/f", "Free: None"],
    ],
  ],
  ["`[a](/b)` ![logo](/logo.png)", []],
])("the links of the Markdown %j", (text, links) => {
  expect(readMarkdown(text, URL).links.map(({ address, title }) => [address, title])).toEqual(
    links,
  );
});

test.each(["<font size=2>", "<b><i>", "<div>", "<p><font>", "<center>"])(
  "a page with 600 unclosed %s is read",
  (tag) => {
    const html = `${`${tag}Hi `.repeat(600)}<script>x</script><p>Leaves at 07:40. <a href=/more>More</a>`;
    expect(passages(html).join(" ")).toMatch(/^(Hi ){600}Leaves at 07:40\. More$/);
    expect(readHtml(html, URL).links).toEqual([
      { address: "https://example.com/more", title: "More" },
    ]);
  },
);

test("a table keeps its labels under unclosed fonts", () => {
  const html = `${"<font>".repeat(600)}<table><tr><th>Ferry<td>07:40</table>`;
  expect(passages(html)).toEqual(["Ferry: 07:40"]);
});
