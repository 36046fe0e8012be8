import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, test } from "vitest";
import { haveSharedData } from "../../test/support/needs.ts";
import { RECORDED_SITE, recordedPage } from "../../test/support/recorded-pages.ts";
import { readPage } from "./page-reader.ts";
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
      { name: "Lead", links: ["Tea"] },
      { name: "Hatnotes", links: ["Other", "Main"] },
      { name: "Infobox", links: ["Asia"] },
      { name: "Lead", links: ["Metal"] },
      { name: "Early life", links: ["School"] },
    ],
    ambiguous: ["Other"],
  });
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
    /\b(navbox|sidebar|reflist|refbegin|references|metadata|sistersitebox|sisterproject|portal|bandeau-portail|Inline-Template|Kalendernav|coordinates)\b/;
  const isUnwanted = ({ attribs }) => unwanted.test(`${attribs.class} ${attribs.id}`);
  for (const node of findAll(isUnwanted, nodes)) removeElement(node);
  const isInternal = ({ name, attribs }) =>
    name === "a" && /^(\.|\/wiki)\//.test(attribs.href) && !/\bnew\b/.test(attribs.class);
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
      "Egyptian fruit bat",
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
