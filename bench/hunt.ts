// How often the right answer is among Scout's passages and among a page's candidate spans, and
// what a page costs us in time.

import { monitorEventLoopDelay } from "node:perf_hooks";

import { readSettings } from "../bot/settings.ts";
import { createRacers } from "../bot/wiring/racers.ts";
import { openWikis } from "../bot/wiring/wikis.ts";
import { createFetcher } from "../core/crawl/fetcher.ts";
import { obstacleReason } from "../core/games/hunt/obstacles.ts";
import { planQuest } from "../core/games/hunt/plan.ts";
import { huntRound } from "../core/games/hunt/round.ts";
import type { Decider } from "../core/models/decide.ts";
import { RETRY_POLICY } from "../core/retry.ts";
import { DEVELOPMENT, HELD_OUT } from "../test/hunt/pack-questions.ts";
import { answerPlace, isAnswerable } from "../test/hunt/passage-recall.ts";
import { QUESTIONS } from "../test/hunt/questions.ts";
import { haveRealPages, realPage } from "../test/hunt/real-pages.ts";
import { spanRecall } from "../test/hunt/recall.ts";
import { startModels } from "../test/stand-ins/models.ts";
import { startSite } from "../test/stand-ins/site.ts";
import { sharedData } from "../test/support/needs.ts";
import { median, percentile, rounded, target } from "./support/figures.ts";

const RECALL_TARGET = 0.9;
const OVERHEAD_TARGET_MS = 50;
const PASSAGE_TARGET = 0.7;
const STALL_TARGET_MS = 100;
const RUNS = 3;

if (!haveRealPages()) process.exit(2);

const pack = await openWikis(readSettings({ WIKI_PACK: sharedData("wikispeedia") }));
const packWiki = pack.wikis("en");
const stalls = monitorEventLoopDelay({ resolution: 5 });
stalls.enable();
const indexingBegan = performance.now();
await packWiki.search("first search");
stalls.disable();
const stallMs = stalls.max / 1e6;
console.log(
  `The Wikispeedia pack's first search: ${rounded(performance.now() - indexingBegan)} ms`,
);
console.log(`  the longest that it held the event loop: ${rounded(stallMs)} ms\n`);

/** The share of some questions whose answer is in Scout's three passages. */
async function passageRecall(name: string, questions: typeof HELD_OUT): Promise<number> {
  const places: number[] = [];
  for (const question of questions) {
    if (!(await isAnswerable(question, packWiki))) throw new Error(`No answer: ${question[0]}`);
    places.push(await answerPlace(question, packWiki));
  }
  const shown = places.filter((place) => place > 0).length;
  const first = places.filter((place) => place === 1).length;
  console.log(`Scout on ${questions.length} model-written questions about the pack, ${name}`);
  console.log(`  ${shown} answered in its three passages, ${first} in the first`);
  for (const [at, [question]] of questions.entries()) {
    if (!places[at]) console.log(`  missed: ${question}`);
  }
  return shown / questions.length;
}

await passageRecall("tuned on", DEVELOPMENT);
const heldOutRecall = await passageRecall("not tuned on", HELD_OUT);
await pack.close();

const recall = await spanRecall();
const hits = recall.filter(({ withRightPassage }) => withRightPassage).length;
const blindHits = recall.filter(({ bySharedWords }) => bySharedWords).length;
console.log(`\nSpan recall on ${recall.length} model-written questions, by exact match`);
console.log(`  ${hits} when the passage that answers is among the best three`);
console.log(`  ${blindHits} when shared words alone choose the three`);
for (const { question, answer, withRightPassage } of recall) {
  if (!withRightPassage) console.log(`  missed: ${question} (${answer})`);
}

const pages = Object.fromEntries(QUESTIONS.map(({ page }) => [`/${page}`, realPage(page)]));
const [site, models] = await Promise.all([startSite(pages), startModels()]);
// Every passage is warm and every check passes, so each page goes through all three requests.
models.scorer = ({ option }) => (option === undefined ? 0.5 : 1);
const settings = readSettings(models.env);
const { wikis, close } = await openWikis(settings);
const fetcher = createFetcher({ allowLocal: true });

interface Round {
  readonly page: string;
  readonly whole: number;
  readonly own: number;
}

/** Each page's whole round, which includes both servers' work, since they share this process. */
async function roundsMs(decider: Decider | undefined): Promise<Round[]> {
  const parts = { wikis, wiki: wikis("en"), fetcher, decider, retry: RETRY_POLICY };
  const rounds: Round[] = [];
  for (let run = 0; run < RUNS; run++) {
    for (const { page, question } of QUESTIONS) {
      const wish = { question, site: `${site.origin}/${page}` };
      const quest = await planQuest(wish, parts.wiki, parts);
      const began = performance.now();
      const [reading] = await huntRound(quest, [], parts);
      if (reading.status !== "read") throw new Error(`${page} ${obstacleReason(reading)}`);
      const whole = performance.now() - began;
      rounds.push({ page, whole, own: whole - reading.pageMs - reading.modelMs });
    }
  }
  return rounds;
}

function spread(values: readonly number[]): string {
  return `${rounded(median(values))} / ${rounded(percentile(values, 0.95))}`;
}

console.log("\nMilliseconds a page, median / p95. The whole round includes the loopback servers.");
let slowestMedianMs = 0;
const hunters = { "Jev's stand-in": createRacers(settings).decider, Scout: undefined };
for (const [name, decider] of Object.entries(hunters)) {
  const rounds = await roundsMs(decider);
  for (const group of ["", "postgres", "python", "pages"]) {
    const some = rounds.filter(({ page }) => page.startsWith(group));
    const [own, whole] = [some.map(({ own }) => own), some.map(({ whole }) => whole)];
    if (!group) slowestMedianMs = Math.max(slowestMedianMs, median(own));
    console.log(
      `  ${name}, ${group || "all"}: overhead ${spread(own)}, whole round ${spread(whole)}`,
    );
  }
}

await Promise.all([site.close(), models.close(), fetcher.close(), close()]);
target("Scout's passages answer 70% of new questions", heldOutRecall >= PASSAGE_TARGET);
target("a pack's first search never holds the event loop for 100 ms", stallMs <= STALL_TARGET_MS);
target("the answer is among the spans 90% of the time", hits >= RECALL_TARGET * recall.length);
target("at most 50 ms of our own a page at the median", slowestMedianMs <= OVERHEAD_TARGET_MS);
