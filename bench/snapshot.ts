// Indexing, an uncached page, and Scout's races in a minute on a file that zimwriterfs builds.
// Usage: npm run bench -- snapshot [ARTICLES] [FOLDER], where 100000 is the full size and 1000
// is quick. The files take long to make, and with a folder they are kept there for the next run.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { fileURLToPath } from "node:url";
import { openSnapshot } from "../core/wiki/snapshot/snapshot.ts";
import { openSnapshotFile } from "../core/wiki/snapshot/snapshot-file.ts";
import { logKey } from "../jobs/store/logs.ts";
import {
  kiwixArticle,
  kiwixLinks,
  kiwixPage,
  pathOf,
  zimFromPages,
} from "../test/support/kiwix.ts";
import { recordedPage, recordedPageNames } from "../test/support/recorded-pages.ts";
import { zimBytes } from "../test/support/zim-writer.ts";
import { median, rounded, timed, times } from "./support/figures.ts";
import {
  generatedLinks,
  generatedTitle,
  linkedArticle,
  seededRandom,
} from "./support/generated-wiki.ts";
import { startRig, until } from "./support/rig.ts";

const ARTICLES = Number(process.argv[2] ?? 100_000);
const RACES = Math.min(1000, ARTICLES / 25);
const COPIES = Math.ceil(ARTICLES / 1000);
const RACES_A_SPACE = 20;
const LINKS_AN_ARTICLE = 100;
const CORES = availableParallelism();

const kept = process.argv[3] && join(process.argv[3], `${ARTICLES}`);
const folder = kept || mkdtempSync(join(tmpdir(), "wikirace-zim-"));
if (kept) mkdirSync(kept, { recursive: true });
else process.once("exit", () => rmSync(folder, { recursive: true }));

async function zimOf(name: string, pages: Iterable<readonly [string, string]>): Promise<string> {
  if (!existsSync(join(folder, name))) await zimFromPages(join(folder, name), pages);
  return join(folder, name);
}

/** `zimwriterfs` packs a few MB a second, so big pages are packed here, in clusters as big as its. */
async function quickZimOf(name: string, pages: string[][]): Promise<string> {
  const entries = Object.fromEntries(pages.map(([title, html]) => [pathOf(title), html]));
  writeFileSync(join(folder, name), await zimBytes({ entries, clusterBytes: 2e6 }));
  return join(folder, name);
}

/** The whole of the built `snapshot add`, from its start to its exit. */
async function indexSeconds(path: string): Promise<number> {
  const main = fileURLToPath(new URL("../dist/bot/main.js", import.meta.url));
  rmSync(`${path}.index`, { force: true });
  const add = () =>
    execFileSync(process.execPath, [main, "snapshot", "add", path], {
      cwd: folder,
      env: {},
      stdio: "pipe",
    });
  return (await timed(add)) / 1000;
}

/** Copies of the recorded pages, with their links made relative and a short page at each one's end. */
function recordedCopies(copies: number) {
  const recorded = recordedPageNames().map((name) =>
    recordedPage(name).replaceAll('href="/wiki/', 'href="./'),
  );
  const pages = times(copies, (copy) =>
    recorded.map((html, at) => [`Copy ${copy} of ${at}`, html]),
  );
  const ends = recorded.flatMap((html) => html.match(/(?<=href="\.\/)[A-Za-z_]{1,80}(?=")/g) ?? []);
  const titles = new Set(ends.map((path) => path.replaceAll("_", " ")));
  return [...pages.flat(), ...[...titles].map((title) => [title, kiwixArticle(title, [])])];
}

async function indexingSpeed(): Promise<number> {
  const pages = recordedCopies(COPIES);
  const megabytes = pages.reduce((sum, [, html]) => sum + Buffer.byteLength(html), 0) / 1e6;
  const seconds = await indexSeconds(await quickZimOf("recorded.zim", pages));
  console.log(
    `${rounded(megabytes)} MB of recorded markup: ${rounded(seconds, 1)} s, ${CORES} cores.`,
  );
  return megabytes / seconds / CORES;
}

/** Each page is read once, in an order that leaves its cluster uncached too. */
async function uncachedPages() {
  const whole = recordedPage("parsoid-en-Dog-2018");
  const body = whole.slice(whole.indexOf("<section")).slice(0, 250_000);
  const copies = times(200, (copy) => [`Dog ${copy}`, kiwixPage(`Dog ${copy}`, body)]);
  const file = await openSnapshotFile(
    await quickZimOf("pages.zim", [...copies, ...recordedCopies(1)]),
  );
  const { wiki, close } = await openSnapshot(file, { lang: "en", pool: [], spareFolder: folder });
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const ms = [];
  for (const copy of times(200, (at) => (at * 77) % 200)) {
    ms.push(await timed(() => wiki.page(`Dog ${copy}`, "racer")));
  }
  for (const at of recordedPageNames().keys()) await wiki.text(`Copy 0 of ${at}`, "player");
  delay.disable();
  await close().finally(file.close);
  return { pageMs: median(ms), holdMs: delay.max / 1e6 };
}

function* generatedPages(articles: number): Generator<readonly [string, string]> {
  for (let article = 0; article < articles; article++) {
    const title = generatedTitle(article);
    const links = generatedLinks(article, articles, LINKS_AN_ARTICLE).map(generatedTitle);
    const sections = times(Math.ceil(links.length / 20), (at) => {
      const lead = at === 0 ? `<p>${title} is made up.` : `<h2>Part ${at}</h2><p>`;
      const some = kiwixLinks(title, links.slice(20 * at, 20 * at + 20));
      return `${lead} ${"These words stand for an article's prose. ".repeat(40)}${some}.</p>`;
    });
    yield [title, kiwixPage(title, sections.join("\n"))];
  }
}

/** The whole bot and one worker, on a durable Redis, with Scout watched in a stand-in Discord. */
async function racesAMinute(path: string): Promise<number> {
  const env = { WIKI_SNAPSHOT: path, WIKI_URL: "", WIKI_CONTACT: "", AI_GATEWAY_API_KEY: "" };
  const rig = await startRig({ platform: "discord", wiki: { articles: {} }, workers: 1, env });
  const random = seededRandom(14);
  const end = (parity: number): string =>
    generatedTitle((linkedArticle(ARTICLES, random) & ~1) + parity);
  const spaces = await rig.spaces(Math.ceil(RACES / RACES_A_SPACE));
  const ms = await timed(async () => {
    for (const space of spaces) {
      const watch = (i: number) =>
        space
          .person(`P${i}`)
          .command(space.channel(), "race", { start: end(0), target: end(1), watch: true });
      await Promise.all(times(RACES_A_SPACE, watch));
    }
    await until(
      async () => (await Promise.all(spaces.map(rig.openGames))).flat().length === 0,
      250,
    );
  });
  const ids = await rig.redis.keys(logKey("*"));
  const races = await Promise.all(ids.map((key) => rig.race(key.slice(logKey("").length))));
  const hops = races.map((race) => race.runs.get("scout")?.hops.length ?? 0);
  const peaks = rig.peaksMb();
  await rig.close();
  if (hops.filter(Boolean).length !== spaces.length * RACES_A_SPACE)
    throw new Error(`Hops: ${hops}`);
  console.log(`${races.length} races, of ${median(hops)} hops at the median. Peak MB: ${peaks}.`);
  return (60_000 * races.length) / ms;
}

const speed = await indexingSpeed();
const { pageMs, holdMs } = await uncachedPages();
const small = await indexSeconds(await zimOf("small.zim", generatedPages(ARTICLES / 10)));
const path = await zimOf("generated.zim", generatedPages(ARTICLES));
const large = await indexSeconds(path);
const races = await racesAMinute(path);
console.table({
  "indexing, MB a second a core": rounded(speed, 1),
  [`indexing ${ARTICLES / 10} articles, s`]: rounded(small, 1),
  [`indexing ${ARTICLES} articles, s`]: rounded(large, 1),
  "an uncached 250 KB page, ms": rounded(pageMs, 1),
  "longest hold of the event loop, ms": rounded(holdMs),
  "races a minute": rounded(races),
});
