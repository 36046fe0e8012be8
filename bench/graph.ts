// The index of a generated wiki as big as the English Wikipedia: making it, and then using it.
// Usage: npm run bench -- graph [SCALE], where 1 is 7 million articles and 0.01 is quick.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { LEVELS } from "../core/course/level.ts";
import { planCourse } from "../core/course/plan-course.ts";
import { reviewerOf } from "../core/graph/review.ts";
import { Draft } from "../core/wiki/disk/draft.ts";
import { ensureIndex } from "../core/wiki/disk/index-store.ts";
import { indexedWiki } from "../core/wiki/disk/indexed-wiki.ts";
import { searchTitles } from "../core/wiki/disk/title-search.ts";
import { wikiIndex } from "../core/wiki/disk/wiki-index.ts";
import { writeIndex } from "../core/wiki/disk/write-index.ts";
import { median, percentile, rounded, timed, times } from "./support/figures.ts";
import {
  CUT_OFF_SHARE,
  generatedLinks,
  generatedTitle,
  linkedArticle,
  seededRandom,
} from "./support/generated-wiki.ts";

const [scale = "1", step, folder = ""] = process.argv.slice(2);
const ARTICLES = Math.round(7e6 * Number(scale));
const REDIRECTS = Math.round(12e6 * Number(scale));
const LINKS_AN_ARTICLE = 200 / 7;
const WELL_LINKED = Math.min(50_000, ARTICLES / 10);

const random = seededRandom(14);
const below = (n: number): number => Math.floor(random() * n);

function writeGenerated(out: Parameters<typeof writeIndex>[1]): void {
  const draft = new Draft();
  // A snapshot lists its titles in no order of links, and neither does this.
  const numbers = new Uint32Array(ARTICLES + REDIRECTS);
  for (let at = 0; at < numbers.length; at++) {
    const title = (at * 1_000_003) % numbers.length;
    numbers[title] = draft.titles.add(generatedTitle(title));
  }
  for (let at = 0; at < REDIRECTS; at++) {
    const to = at < ARTICLES ? at : linkedArticle(ARTICLES, random);
    draft.addRedirect(numbers[ARTICLES + at], numbers[to]);
  }
  for (let at = 0; at < ARTICLES; at++) {
    const article = (at * 1_000_003) % ARTICLES;
    const links = generatedLinks(article, ARTICLES, LINKS_AN_ARTICLE);
    const named = links.map((to) => numbers[random() < 0.15 ? ARTICLES + to : to]);
    draft.addArticle(numbers[article], article, named);
  }
  writeIndex(draft, out);
}

const openIndex = () =>
  ensureIndex(
    {
      path: join(folder, "generated"),
      identity: scale,
      indexBytes: 250 * (ARTICLES + REDIRECTS),
      write: async (out) => writeGenerated(out),
    },
    { spareFolder: folder },
  );

async function build() {
  const { file, path } = await openIndex();
  const { articles, redirects, links } = wikiIndex(file);
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  return {
    articles,
    redirects,
    links,
    "index MB": rounded(statSync(path).size / 1e6),
    "peak MB": rounded((maxRSS * 1024) / 1e6),
    "CPU seconds": rounded((userCPUTime + systemCPUTime) / 1e6, 1),
  };
}

/** Wrong, missing, extra or swapped. */
function withSlip(title: string): string {
  const at = below(title.length - 1);
  const letter = String.fromCharCode(97 + below(26));
  const [before, here, next, after] = [
    title.slice(0, at),
    title[at],
    title[at + 1],
    title.slice(at + 2),
  ];
  return before + [letter + next, next, letter + here + next, next + here][below(4)] + after;
}

async function timeEach<T>(inputs: readonly T[], work: (input: T) => unknown): Promise<number[]> {
  const ms = [];
  for (const input of inputs) ms.push(await timed(() => work(input)));
  return ms;
}

async function use() {
  const index = wikiIndex((await openIndex()).file);
  const linksOf = (article: number) => Array.from(index.linksFrom(article), index.titleOf);
  const page = async (article: number) => {
    const sections = [{ name: "Links", links: linksOf(article) }];
    return { title: index.titleOf(article), lead: "", sections, ambiguous: [] };
  };
  const setting = { source: { kind: "pack", name: "generated" }, lang: "en", pool: [] } as const;
  const wiki = indexedWiki(index, setting, {
    page,
    text: async (article) => ({ page: await page(article), document: { sections: [], links: [] } }),
    description: async () => "",
    search: (words) => searchTitles(index, words),
  });
  const readyMs = performance.now();
  const { graph } = wiki;

  const reachable = Math.floor(ARTICLES * (1 - CUT_OFF_SHARE));
  const any = (): string => generatedTitle(below(reachable));
  const known = (): string => index.titleOf(below(WELL_LINKED));
  const cutOff = (): string => generatedTitle(ARTICLES - 1 - below(ARTICLES - reachable - 20));
  const timeRoutes = async (end: () => string) => {
    const pars: number[] = [];
    const ms = await timeEach(
      times(1000, () => [any(), end()]),
      ([from, to]) => pars.push(graph.route(from, to, [])?.length - 1),
    );
    return { ms, found: pars.filter((par) => par >= 0) };
  };
  const [routes, hopeless] = [await timeRoutes(any), await timeRoutes(cutOff)];
  if (routes.found.length < 950 || hopeless.found.length > 0) throw new Error("Wrong routes.");

  const prefixes = times(500, () => known().slice(0, 1 + below(12)));
  const completions = await timeEach(prefixes, wiki.complete);
  let mended = 0;
  const slips = await timeEach(times(500, known), async (title) => {
    if ((await wiki.near(withSlip(title)))[0] === title) mended++;
  });

  const course = { start: known(), target: any(), banned: times(5, (hub) => index.titleOf(hub)) };
  // Twenty players who wander for all twelve hops, and a racer with its top five.
  const runs = times(21, (runner) => {
    let at = course.start;
    return times(12, () => {
      const [from, links] = [at, linksOf(index.articleNamed(at))];
      at = index.titleOf(index.articleNamed(links[below(links.length)]));
      return { from, to: at, top: runner === 0 ? links.slice(0, 5) : [] };
    });
  });
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(5);
  const reviewMs = await timed(async () => {
    const reviewer = reviewerOf(graph, course);
    for (const hops of runs) await reviewer.review(hops);
  });
  const wish = { hopLimit: 12, banned: [], random };
  for (const more of [...LEVELS.map((level) => ({ level })), { target: cutOff() }]) {
    await sleep(5);
    await planCourse(wiki, { ...wish, ...more });
  }
  await sleep(5);
  await wiki.search(`When was ${known()} first seen in the history of ${known()}?`);
  await sleep(5);

  const own = /RssAnon:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1];
  return {
    "ready ms": rounded(readyMs),
    "own MB": rounded((Number(own) * 1024) / 1e6),
    "most links in": graph.linksTo(index.titleOf(0)),
    "median par": median(routes.found),
    "route median ms": rounded(median(routes.ms), 2),
    "route p99 ms": rounded(percentile(routes.ms, 0.99), 2),
    "no route median ms": rounded(median(hopeless.ms), 2),
    "no route p99 ms": rounded(percentile(hopeless.ms, 0.99), 2),
    "review ms": rounded(reviewMs),
    "completion p99 ms": rounded(percentile(completions, 0.99), 1),
    "did-you-mean p99 ms": rounded(percentile(slips, 0.99), 1),
    "slips mended, first offer": mended / slips.length,
    "longest hold ms": rounded(delay.max / 1e6),
  };
}

/** Each step has a process of its own, so that its memory is its own. */
function inProcess(name: string, size: number, where: string): Record<string, number> {
  const args = [...process.execArgv, process.argv[1], String(size), name, where];
  return JSON.parse(
    execFileSync(process.execPath, args, { stdio: ["ignore", "pipe", 2] }).toString(),
  );
}

function measure(): void {
  const where = mkdtempSync(join(tmpdir(), "wikirace-graph-"));
  try {
    const [tenth, whole] = [0.1, 1].map((share) =>
      inProcess("build", share * Number(scale), where),
    );
    console.table([tenth, whole]);
    // The first process may have to read the disk. The second has the system's cache.
    const [first, used] = times(2, () => inProcess("use", Number(scale), where));
    console.table(
      Object.keys(used).map((what) => ({ what, first: first[what], again: used[what] })),
    );
  } finally {
    rmSync(where, { recursive: true });
  }
}

if (step) console.log(JSON.stringify(await (step === "build" ? build() : use())));
else measure();
