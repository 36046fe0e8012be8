// How often Scout's passages and a page's candidate spans hold the answer.
// Name xquad, pack or pages for one part. With xquad, "tuned" asks the half that Scout
// was tuned on, and "quick" every tenth question.

import { monitorEventLoopDelay } from "node:perf_hooks";

import { readSettings } from "../bot/settings.ts";
import { openWikis } from "../bot/wiring/wikis.ts";
import { closestPassages, outcome } from "../core/games/hunt/progress.ts";
import type { Wiki } from "../core/wiki/wiki.ts";
import { DEVELOPMENT, HELD_OUT, UNANSWERED } from "../test/hunt/pack-questions.ts";
import { haveRealPages } from "../test/hunt/real-pages.ts";
import { spanRecall } from "../test/hunt/recall.ts";
import { isAnswerable, scoutHunts } from "../test/hunt/scout-hunts.ts";
import { sharedData } from "../test/support/needs.ts";
import { chosen, rounded } from "./support/figures.ts";
import { benchXquad } from "./support/xquad.ts";

const named = chosen("xquad", "pack", "pages");
if (named.includes("xquad")) {
  const half = process.argv.includes("tuned") ? "tuned" : "held-out";
  await benchXquad(half, process.argv.includes("quick") ? 10 : 1);
}
if (named.includes("pack")) await benchPack();
if (named.includes("pages")) {
  if (!haveRealPages()) process.exit(2);
  await benchSpans();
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
  await passageRecall("not tuned on", HELD_OUT, packWiki);
  let notFound = 0;
  for (const question of UNANSWERED) {
    if (!outcome((await scoutHunts({ question }, packWiki)).readings).answer) notFound++;
  }
  console.log(`“Not found” for ${notFound} of ${UNANSWERED.length} with no answer, tuned on`);
  await pack.close();
}

/** Counts the questions whose answer is in Scout's three passages. */
async function passageRecall(name: string, questions: typeof HELD_OUT, wiki: Wiki): Promise<void> {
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
}
