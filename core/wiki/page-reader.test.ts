import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, test } from "vitest";
import { haveSharedData } from "../../test/support/needs.ts";
import { RECORDED_SITE, recordedPage } from "../../test/support/recorded-pages.ts";
import { readPage, readStoredPage } from "./page-reader.ts";
import { linksOf } from "./wiki.ts";

const documentOf = (body, head = "") =>
  `<html><head><link rel="dc:isVersionOf" href="//en.wikipedia.org/wiki/Self"/>${head}</head>` +
  `<body class="mw-parser-output">${body}</body></html>`;
const read = (body) => readPage(documentOf(body), RECORDED_SITE).page;
const a = (title) => `<a href="./${title}">${title}</a>`;

test.each([
  ["./Springer_Science+Business_Media", "Springer Science+Business Media"],
  ["/wiki/F/A-18_Hornet#Design", "F/A-18 Hornet"],
  ["//en.wikipedia.org/wiki/AT%26T", "AT&T"],
  ["./AT&amp;T", "AT&T"],
  ["https://en.wikipedia.org/wiki/Who%3F", "Who?"],
  ["./100%25_Pure", "100% Pure"],
  ["./Star_Trek:_Voyager", "Star Trek: Voyager"],
  ["./constructor", "constructor"],
  ["./300", "300"],
])("%s is a link to %s", (href, title) => {
  expect(linksOf(read(`<a href="${href}">x</a>`))).toEqual([title]);
});

test.each([
  ["citation needed", a("Wikipedia:Citation_needed")],
  ["a file", a("File:Cup.png")],
  ["a German file", a("Datei:Tasse.png")],
  ["a category", '<link rel="mw:PageProp/Category" href="./Drinks"/>'],
  ["a red link", '<a class="new" href="./Nowhere">x</a>'],
  ["a red link's edit address", a("Nowhere?action=edit&amp;redlink=1")],
  ["another wiki", '<a href="https://de.wikipedia.org/wiki/Tee">x</a>'],
  ["an interwiki link", '<a rel="mw:WikiLink/Interwiki" href="./Tea">x</a>'],
  ["the page itself", `${a("Self#History")}<a href="#top">x</a>`],
  ["wikitext in data-mw", `<span data-mw='{"wt":"${a("Tea").replaceAll("<", "&lt;")}"}'></span>`],
  ["a navbox", `<div class="navbox"><div class="hatnote"><h2>x</h2>${a("Tea")}</div></div>`],
  ["a navbox styled as an infobox", `<div class="navbox infobox">${a("Tea")}</div>`],
  ["a sidebar", `<table class="sidebar"><tr><td>${a("Tea")}</td></tr></table>`],
  ["a reference list", `<ol class="mw-references references"><li>${a("Tea")}</li></ol>`],
  ["a box kept from search", `<div class="NavFrame navigation-not-searchable">${a("Tea")}</div>`],
  ["a box kept from print", `<div class="noprint">Drinks: <ul><li>${a("Tea")}</li></ul></div>`],
  ["a navigation bar", `<div role="navigation">${a("Tea")} | ${a("Milk")}</div>`],
  ["a message box", `<table class="mbox-small"><tr><td>${a("Tea")}</td></tr></table>`],
  ["an authority box", `<div class="catlinks">${a("Tea")}</div>`],
  ["a stub notice", `<div role="note" class="metadata asbox">This ${a("Tea")} stub</div>`],
  ["a citation", `<cite class="citation book">${a("ISBN")} 1-2, ${a("Bibcode")}</cite>`],
  [
    "an unmarked ISBN",
    `${a("ISBN")}&nbsp;<a href="./Special:BookSources/1"><bdi>0-521-2</bdi></a>`,
  ],
  ["an unmarked DOI", `${a("DOI")}:<a class="external" href="https://doi.org/1">10.1000/1</a>`],
])("%s is not offered", (_, body) => {
  expect(linksOf(read(`${body}<p>${a("After")}</p>`))).toEqual(["After"]);
});

test("the lead comes first and keeps its links; the rest follow in reading order", () => {
  const page = read(`<div class="hatnote"><a class="mw-disambig" href="./Other">x</a></div>
    <table class="infobox_v2"><tr><td><p>Boxed</p>${a("Tea")}${a("Asia")}</td></tr></table>
    <p> </p><p><b>Self</b><sup class="mw-ref">[1]</sup> is<br>like ${a("Tea")}.<style>b{}</style></p>
    <p>More.</p><h2>Empty</h2><h2>Lead</h2>${a("Metal")}
    <h2>Early <i>life</i></h2><div class="metadata homonymie">${a("Main")}</div>
    <h3>Youth</h3>${a("Asia")}${a("School")}`);
  expect(page).toEqual({
    title: "Self",
    lead: "Self is like Tea.",
    sections: [
      { name: "Lead", part: "lead", links: ["Tea"] },
      { name: "Hatnotes", part: "hatnotes", links: ["Other", "Main"] },
      { name: "Infobox", part: "infobox", links: ["Asia"] },
      { name: "Lead", links: ["Metal"] },
      { name: "Early life", links: ["School"] },
    ],
    ambiguous: ["Other"],
  });
});

const table = (cells, attributes = "") => `<table ${attributes}><tr><td>${cells}</td></tr></table>`;
const SELF = '<a class="mw-selflink selflink">Self</a>';
const REFERENCES = '<ol class="references"><li>x</li></ol>';

test.each([
  ["Hatnotes", "a German one", `<div class="hauptartikel" role="navigation">${a("Tea")}</div>`],
  ["Hatnotes", "a French one", `<div class="metadata"><div class="loupe">${a("Tea")}</div></div>`],
  ["Hatnotes", "a note", `<div role="note" class="navigation-not-searchable">${a("Tea")}</div>`],
  ["Hatnotes", "a labelled line", `<div class="noprint AP">Artículo principal: ${a("Tea")}</div>`],
  ["Infobox", "a template's id", table(a("Tea"), 'class="wikitable" id="Vorlage_Infobox_Turm"')],
  ["Infobox", "Fandom's", `<aside class="portable-infobox"><h2>x</h2>${a("Tea")}</aside>`],
  ["Later", "a heading's id", `<h3 id="Navbox"><span id="infobox">${a("Tea")}</span></h3>`],
  ["Later", "a link before a website", `${a("Tea")}: <a href="https://tea.test">Tea in 1900</a>`],
  ["Later", "a French quotation", `<span class="citation">« ${a("Tea")} »</span>`],
  ["Later", "a plain last table", table(a("Tea"))],
  ["Later", "a table of data", table(a("Tea") + SELF, 'class="wikitable"')],
  ["Later", "a table before a heading", `${table(a("Tea") + SELF)}<h3>More</h3>`],
  [undefined, "a last table that lists the page", table(a("Tea") + SELF)],
  [undefined, "a last table that links to the page", table(a("Tea") + a("Self"))],
  [undefined, "a table after the references", REFERENCES + table(a("Tea"))],
  [undefined, "a last table of dots", table(["Tea", "B", "C", "D"].map(a).join(" · "))],
])("the section is %s for %s", (name, _, body) => {
  const { sections } = read(`<p>Text.</p><h2>Later</h2>${body}`);
  expect(sections).toMatchObject(name ? [{ name, links: ["Tea"] }] : []);
});

test("a table above the first paragraph is the infobox, whatever its class", () => {
  const box = table(`<p>Boxed</p>${a("Tea")}`, 'class="ficha"');
  expect(read(`${box}<p>By the ${a("Sea")}.</p>`)).toMatchObject({
    lead: "By the Sea.",
    sections: [
      { name: "Lead", part: "lead", links: ["Sea"] },
      { name: "Infobox", part: "infobox", links: ["Tea"] },
    ],
  });
  expect(read(box).sections).toEqual([{ name: "Lead", part: "lead", links: ["Tea"] }]);
});

test.each([
  ['{"disabled":{"t":"Tesla"}}', "", "(Tesla)"],
  ['{"twoway":[{"l":"zh-hans","t":"激光"},{"l":"zh-hant","t":"雷射"}]}', "", "(激光)"],
  ['{"filter":{"l":["sr-el"],"t":"&lt;i>Lux&lt;/i>"}}', "", "(Lux)"],
  ['{"disabled":{"t":"Tesla"}}', "Filled in", "(Filled in)"],
  ["{broken", "", "()"],
])("the variant %s is read", (variant, content, lead) => {
  expect(read(`<p>(<span data-mw-variant='${variant}'>${content}</span>)</p>`).lead).toBe(lead);
});

test("a stored page is read by its file's own addresses", () => {
  const stored = { title: "AC/DC", titleOf: (href) => /^\.\.\/(\w+)/.exec(href)?.[1] };
  const html = `<a href="../Home">x</a><div id="mw-content-text"><p>Of <a href="../Sydney">it</a>.</p>
    <details><summary><h2>Tours</h2></summary><a href="../Perth#City">x</a><a href="x">x</a></details>`;
  expect(readStoredPage(html, stored)).toEqual({
    title: "AC/DC",
    lead: "Of it.",
    sections: [
      { name: "Lead", part: "lead", links: ["Sydney"] },
      { name: "Tours", links: ["Perth"] },
    ],
    ambiguous: [],
  });
  expect(readStoredPage('<p><a href="../Sydney">x</a></p>', stored)).toBeUndefined();
});

test("a redirect page gives its target", () => {
  const html = documentOf('<link rel="mw:PageProp/redirect" href="./Proxy_server#Web"/>');
  expect(readPage(html, RECORDED_SITE)).toEqual({ redirect: "Proxy server" });
});

test.each([
  ["an error page", "<html><body>Sorry</body></html>"],
  ["a page that was cut short", documentOf(a("Tea")).slice(0, -14)],
])("%s is no page", (_, html) => {
  expect(readPage(html, RECORDED_SITE)).toBeUndefined();
});

/** The same set by another road: prune a DOM, and trust each link's tooltip, not its address. */
function tooltipsInBody(html) {
  const { findAll, findOne, removeElement } = DomUtils;
  const { children } = parseDocument(html);
  const body = findOne((node) => node.attribs.id === "mw-content-text", children);
  const nodes = body?.children ?? children;
  const unwanted =
    /\b(navbox|sidebar|reflist|refbegin|references|metadata|sistersitebox|sisterproject|portal|bandeau-portail|citation|Inline-Template|Kalendernav|coordinates)\b/;
  const isUnwanted = ({ attribs }) => unwanted.test(`${attribs.class} ${attribs.id}`);
  for (const node of findAll(isUnwanted, nodes)) removeElement(node);
  const isInternal = ({ name, attribs }) =>
    /^a(rea)?$/.test(name) && /^(\.|\/wiki)\//.test(attribs.href) && !/\bnew\b/.test(attribs.class);
  const titles = findAll(isInternal, nodes)
    .filter(({ attribs }) => !attribs.class?.includes("mw-file-description"))
    .map(({ attribs }) => attribs.title?.replace(/#.*/, ""))
    .filter(
      (title) =>
        title &&
        !RECORDED_SITE.namespaces.some((name) => title.toLowerCase().startsWith(`${name}:`)),
    );
  return new Set(titles);
}

describe.runIf(haveSharedData())("recorded pages", () => {
  test.each([
    ["de-Mars-2021", [459, 23, 10, 35], "Der Mars ist", "Leben auf dem Mars", "Aitne (Mond)"],
    [
      "fr-Mars-2021",
      [799, 63, 17, 67],
      "Mars (",
      "Eau sur Mars",
      "International Standard Book Number",
    ],
    ["ja-Mars-2021", [318, 51, 14, 54], "火星（", "火星の大気", "Bibcode"],
    ["zh-Mars-2021", [333, 56, 12, 58], "火星（", "火星地質", "机器翻译"],
    ["fandom-Spell", [78, 6, 0, 0], "The Water-Making Spell", "Fleur Delacour", "Blagdon Blay"],
  ])(
    "%s offers %j links in all, in its lead, its hatnotes and its infobox",
    (name, counts, opening, offered, leftOut) => {
      const { page } = readPage(recordedPage(name, "more-pages"), RECORDED_SITE);
      const links = linksOf(page);
      const inSection = (wanted) => page.sections.find((s) => s.name === wanted)?.links.length ?? 0;
      expect([links.length, ...["Lead", "Hatnotes", "Infobox"].map(inSection)]).toEqual(counts);
      expect(page.lead.slice(0, opening.length)).toBe(opening);
      expect(links).toContain(offered);
      expect(links).not.toContain(leftOut);
    },
  );

  test.each([
    [
      "parsoid-en-United_States-2019",
      "United States",
      "The United States of America (USA), commonly",
      "Country",
    ],
    ["parsoid-en-Dog-2018", "Dog", "The domestic dog (Canis", "Gray wolf"],
    ["parsoid-ar-Mathematics-2018", "رياضيات", "الرياضيات علم", "إقليدس"],
    ["parsoid-de-1._Dezember", "1. Dezember", "Der 1. Dezember ist", "Gregorianischer Kalender"],
    [
      "parsoid-en-Crimean_Mountains-2023",
      "Crimean Mountains",
      "The Crimean Mountains (",
      "Crimean Tatar language",
    ],
    [
      "legacy-en-Bengaluru-2026",
      "Bengaluru",
      "Bengaluru, also known",
      "List of renamed places in India",
    ],
    [
      "legacy-en-Rust-2026",
      "Rust (programming language)",
      "Rust is a general",
      "General-purpose programming language",
    ],
    [
      "legacy-en-List_of_chiropterans-2025",
      "List of chiropterans",
      "Chiroptera is",
      "Common vampire bat",
    ],
  ])("%s", (name, title, opening, firstLink) => {
    const html = recordedPage(name);
    const { page } = readPage(html, RECORDED_SITE);
    const links = linksOf(page);
    expect([page.title, page.sections[0].name, links[0]]).toEqual([title, "Lead", firstLink]);
    expect(page.lead.slice(0, opening.length)).toBe(opening);
    const expected = [...tooltipsInBody(html)].filter((link) => link !== title);
    expect(links.toSorted()).toEqual(expected.toSorted());
  });
});
