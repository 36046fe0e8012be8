import fc from "fast-check";
import { expect, test } from "vitest";
import { foldText } from "../../fold-text.ts";
import { shortestRoute } from "../../graph/shortest-route.ts";
import { packWiki } from "../pack/pack.ts";
import { poolFor } from "../pool.ts";

function wikiOf(links, { redirects = {}, lang = "en", pool = [] } = {}) {
  const pack = {
    links: new Map(Object.entries(links)),
    redirects: new Map(Object.entries(redirects)),
    texts: new Map(),
  };
  return packWiki(pack, { source: { kind: "pack", name: "the test pack" }, lang, pool });
}

/** A wiki in which each title has more links in than the next. */
const ranked = (titles, more = undefined) =>
  wikiOf(Object.fromEntries(titles.map((_, at) => [`~${at}`, titles.slice(0, at + 1)])), more);

test("routes, with bans and redirects, are as short as a plain search's", () => {
  const node = fc.noBias(fc.nat(24)).map((n) => `N${n}`);
  const edges = fc.array(fc.tuple(node, node, fc.boolean()), { minLength: 20, maxLength: 70 });
  const courses = fc.array(fc.tuple(node, node, fc.array(node, { maxLength: 4 })), {
    minLength: 9,
  });
  let longest = 0;
  fc.assert(
    fc.property(edges, courses, (edges, courses) => {
      const [named, plain, redirects] = [{}, {}, {}];
      for (const [from, to, byAlias] of edges) {
        named[from] = [...(named[from] ?? []), byAlias ? `To ${to}` : to];
        plain[from] = [...(plain[from] ?? []), to];
        redirects[`To ${to}`] = to;
      }
      const { graph } = wikiOf(named, { redirects });
      for (const [start, target, banned] of courses.filter(([from, to]) => from !== to)) {
        const open = (title) =>
          banned.includes(title) ? [] : (plain[title] ?? []).filter((to) => !banned.includes(to));
        const route = graph.route(start, target, banned);
        expect(route?.length).toBe(shortestRoute(start, target, open)?.length);
        if (!route) continue;
        longest = Math.max(longest, route.length);
        expect([route[0], route.at(-1)]).toEqual([start, target]);
        for (const [at, to] of route.slice(1).entries()) expect(open(route[at])).toContain(to);
      }
    }),
    { seed: 14, numRuns: 150 },
  );
  expect(longest).toBeGreaterThan(6);
});

test("any title, in any script, is found in any case and completed", async () => {
  const title = fc.string({ unit: fc.constantFrom(..."abZé火😀я"), minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(title, { selector: foldText, minLength: 8 }),
      async (titles) => {
        const wiki = wikiOf({ "~": titles });
        expect(await wiki.canonical(titles.map((each) => each.toUpperCase()))).toEqual(titles);
        const [prefix] = titles[0];
        const starting = titles.filter((each) => foldText(each).startsWith(foldText(prefix)));
        expect((await wiki.complete(prefix)).toSorted()).toEqual(starting.toSorted());
      },
    ),
    { seed: 14, numRuns: 40 },
  );
});

test("a prefix of thousands of titles completes to the 25 best linked, in order", async () => {
  const titles = [...Array(3000).keys()].map((n) => `T${n}`);
  const best = [...Array(30).keys()].map((n) => titles[(n * 997) % 3000]);
  const fans = best.map((_, at) => [`~${at}`, best.slice(0, at + 1)]);
  const wiki = wikiOf({ "~": titles, ...Object.fromEntries(fans) });
  expect(await wiki.complete("t")).toEqual(best.slice(0, 25));
});

const TITLES = ["France", "Napoleon", "Albert Einstein", "Fence", "Einsteinium", "Napoleon III"];

test.each([
  ["complete", "nap", ["Napoleon", "Napoleon III"]],
  ["complete", "einstein", ["Einsteinium", "Albert Einstein"]],
  ["complete", "bonap", ["Napoleon"]],
  ["complete", "zzzz", []],
  ["near", "Frence", ["France", "Fence"]],
  ["near", "Xapoleon", ["Napoleon", "Napoleon III"]],
  ["near", "albret einstien", ["Albert Einstein"]],
  ["near", "Bonapatre", ["Napoleon"]],
  ["near", "France in winter", ["France"]],
])("%s %j gives %j", async (method, typed, titles) => {
  const wiki = ranked(TITLES, { redirects: { Bonaparte: "Napoleon" } });
  expect(await wiki[method](typed)).toEqual(titles);
});

test("in another language, draws come from the best linked, less the dull and the unfit", async () => {
  const plain = [...Array(40).keys()].map((n) => `Stadt ${n}`);
  const kept = ["Essex", "Sextant", "Analysis", "Nazionale", "Violine", "Apollo 11"];
  const left = [
    "1945",
    "3. Mai",
    "May 3",
    "Liste der Städte",
    "ISBN",
    "Pornografie",
    "Adolf Hitler",
  ];
  const wiki = ranked([...left, "Völkermord", "Секс", ...kept, ...plain], {
    lang: "de",
    pool: poolFor({ en: plain }, "de"),
  });
  const drawn = (await wiki.wellKnown(Math.random)).filter((title) => !title.startsWith("~"));
  expect(drawn.toSorted()).toEqual([...kept, ...plain].toSorted());
});
