// How often Scout's passages and a page's candidate spans hold the answer, and what a page costs
// us in time. Name xquad, pack or pages for one part. With xquad, "tuned" asks the half that Scout
// was tuned on, and "quick" every tenth question.

import { monitorEventLoopDelay } from "node:perf_hooks";

import { readSettings } from "../bot/settings.ts";
import { createRacers } from "../bot/wiring/racers.ts";
import { openWikis } from "../bot/wiring/wikis.ts";
import { createFetcher } from "../core/crawl/fetcher.ts";
import { obstacleReason } from "../core/games/hunt/obstacles.ts";
import { planQuest } from "../core/games/hunt/plan.ts";
import { closestPassages, outcome } from "../core/games/hunt/progress.ts";
import { huntRound } from "../core/games/hunt/round.ts";
import type { Decider } from "../core/models/decide.ts";
import { RETRY_POLICY } from "../core/retry.ts";
import type { Wiki } from "../core/wiki/wiki.ts";
import { DEVELOPMENT, HELD_OUT, UNANSWERED } from "../test/hunt/pack-questions.ts";
import { QUESTIONS } from "../test/hunt/questions.ts";
import { haveRealPages, realPage } from "../test/hunt/real-pages.ts";
import { spanRecall } from "../test/hunt/recall.ts";
import { isAnswerable, scoutHunts } from "../test/hunt/scout-hunts.ts";
import { startModels } from "../test/stand-ins/models.ts";
import { startSite } from "../test/stand-ins/site.ts";
import { sharedData } from "../test/support/needs.ts";
import { chosen, median, percentile, rounded, target } from "./support/figures.ts";
import { benchXquad } from "./support/xquad.ts";

const RECALL_TARGET = 0.9;
const OVERHEAD_TARGET_MS = 50;
const PASSAGE_TARGET = 0.7;
const STALL_TARGET_MS = 100;
const RUNS = 3;

const named = chosen("xquad", "pack", "pages");
if (named.includes("xquad")) {
  const half = process.argv.includes("tuned") ? "tuned" : "held-out";
  await benchXquad(half, process.argv.includes("quick") ? 10 : 1);
}
if (named.includes("pack")) await benchPack();
if (named.includes("pages")) {
  if (!haveRealPages()) process.exit(2);
  await benchSpans();
  await benchPageTimes();
}

async function benchPack(): Promise<void> {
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

  await passageRecall("tuned on", DEVELOPMENT, packWiki);
  const heldOutRecall = await passageRecall("not tuned on", HELD_OUT, packWiki);
  let notFound = 0;
  for (const question of UNANSWERED) {
    if (!outcome((await scoutHunts({ question }, packWiki)).readings).answer) notFound++;
  }
  console.log(`“Not found” for ${notFound} of ${UNANSWERED.length} with no answer, tuned on`);
  await pack.close();
  target("Scout's passages answer 70% of new questions", heldOutRecall >= PASSAGE_TARGET);
  target("a pack's first search never holds the event loop for 100 ms", stallMs <= STALL_TARGET_MS);
}

/** The share of some questions whose answer is in Scout's three passages. */
async function passageRecall(
  name: string,
  questions: typeof HELD_OUT,
  wiki: Wiki,
): Promise<number> {
  const counts = { shown: 0, first: 0, found: 0, foundRight: 0 };
  console.log(`Scout on ${questions.length} model-written questions about the pack, ${name}`);
  for (const each of questions) {
    const [question, , answer] = each;
    if (!(await isAnswerable(each, wiki))) throw new Error(`No answer: ${question}`);
    const { readings } = await scoutHunts({ question }, wiki);
    const place = closestPassages(readings).findIndex(({ passage }) => answer.test(passage));
    const found = outcome(readings).answer !== undefined;
    counts.shown += Number(place >= 0);
    counts.first += Number(place === 0);
    counts.found += Number(found);
    counts.foundRight += Number(found && place === 0);
    if (place < 0) console.log(`  missed: ${question}`);
  }
  console.log(`  ${counts.shown} answered in its three passages, ${counts.first} in the first`);
  console.log(`  ${counts.found} reported as found, ${counts.foundRight} of them rightly`);
  return counts.shown / questions.length;
}

async function benchSpans(): Promise<void> {
  const recall = await spanRecall();
  const hits = recall.filter(({ withRightPassage }) => withRightPassage).length;
  const blindHits = recall.filter(({ bySharedWords }) => bySharedWords).length;
  console.log(`\nSpan recall on ${recall.length} model-written questions, by exact match`);
  console.log(`  ${hits} when the passage that answers is among the best three`);
  console.log(`  ${blindHits} when shared words alone choose the three`);
  for (const { question, answer, withRightPassage } of recall) {
    if (!withRightPassage) console.log(`  missed: ${question} (${answer})`);
  }
  target("the answer is among the spans 90% of the time", hits >= RECALL_TARGET * recall.length);
}

interface Round {
  readonly page: string;
  readonly whole: number;
  readonly own: number;
}

async function benchPageTimes(): Promise<void> {
  const pages = Object.fromEntries(QUESTIONS.map(({ page }) => [`/${page}`, realPage(page)]));
  const [site, models] = await Promise.all([startSite(pages), startModels()]);
  // Every passage is warm and every check passes, so each page goes through all three requests.
  models.scorer = ({ option }) => (option === undefined ? 0.5 : 1);
  const settings = readSettings(models.env);
  const { wikis, close } = await openWikis(settings);
  const fetcher = createFetcher({ allowLocal: true });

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

  console.log(
    "\nMilliseconds a page, median / p95. The whole round includes the loopback servers.",
  );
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
  target("at most 50 ms of our own a page at the median", slowestMedianMs <= OVERHEAD_TARGET_MS);
}

function spread(values: readonly number[]): string {
  return `${rounded(median(values))} / ${rounded(percentile(values, 0.95))}`;
}
