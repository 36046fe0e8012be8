import { LRUCache } from "lru-cache";
import { type Card, card, wordButton, wordCard } from "../../core/cards/card.ts";
import type { Analysis, Reviews } from "../../core/games/race/cards/review.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import { outcomeBlocks, shareText } from "../../core/games/race/panel/finish-panel.ts";
import {
  loadingPanel,
  runButtons,
  smallPrint,
  warningBlocks,
} from "../../core/games/race/panel/panel.ts";
import { panelClick, type Viewpoint } from "../../core/games/race/panel/viewpoint.ts";
import {
  isCountingDown,
  isRunning,
  type Race,
  type Run,
  racersOf,
  standsOn,
} from "../../core/games/race/race.ts";
import { spaceOf } from "../../core/place.ts";
import type { RaceArticle } from "../../core/reading/document.ts";
import { linksOf } from "../../core/wiki/wiki.ts";
import { inWords, type Locale } from "../../core/words/text.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { HopView } from "../web/view.ts";
import { gameInReach, type Viewer } from "../web/viewer.ts";
import { raceArticleOf } from "./article.ts";
import { aftermathOf, analysisFor, pageOf } from "./panel.ts";
import { idleAt } from "./warnings.ts";
import { RACE_REPLIES } from "./words.ts";

// For the page, what a chat puts in a player's panel: the page that they stand on, and then how their run went.

/** A finisher's view is made again at every change to the race, and a review searches the graph. */
const analyses = new LRUCache<string, Promise<Analysis | undefined>>({ max: 500, ttl: 60_000 });

export async function hopViewOf(
  rt: Runtime,
  log: Race,
  viewpoint: Viewpoint,
  locale: Locale,
): Promise<HopView> {
  const { race, run } = viewpoint;
  const page = await pageOf(rt, log, run);
  const warnings = warningBlocks(viewpoint, idleAt(log, run.runner, rt.now()));
  return {
    number: run.hops.length + 1,
    limit: race.course.hopLimit,
    title: standsOn(log, run),
    pick: panelClick(viewpoint, "pick"),
    stay: panelClick(viewpoint, "stay"),
    toTarget: linksOf(page).flatMap((link, n) => (page.toTarget.includes(link) ? n : [])),
    warnings: wordCard(card(page.title, ...warnings), locale),
    // A shared pick is not theirs to wait for, or to change.
    loading: run.isShared ? undefined : run.picked && wordCard(loadingPanel(viewpoint), locale),
    buttons: runButtons(viewpoint).map((button) => wordButton(button, locale)),
    smallPrint: inWords(smallPrint(race), locale),
  };
}

/** The text of the page from which the viewer is to make this hop. */
export async function articleAt(
  rt: Runtime,
  viewer: Viewer,
  id: string,
  hop: number,
): Promise<RaceArticle | undefined> {
  const [race, runner = ""] = await Promise.all([
    gameInReach(rt, viewer, id),
    rt.people.find(spaceOf(viewer.place), viewer.user),
  ]);
  if (race?.type !== "race" || race.closed || isCountingDown(race)) return undefined;
  const run = runOf(race, runner);
  if (!run || !isRunning(run) || hop !== run.hops.length + 1) return undefined;
  return raceArticleOf(rt, race, await pageOf(rt, race, run));
}

interface Finish {
  readonly card: Card<string> | undefined;
  readonly share: string | undefined;
  readonly reviews: Reviews | undefined;
}

/** For a player whose run is over: their place, what it earned, its review, and a line to share. */
export async function finishOf(
  rt: Runtime,
  log: Race,
  viewpoint: Viewpoint,
  locale: Locale,
): Promise<Finish | undefined> {
  if (log.closed && !viewpoint.race.verdict) return undefined;
  const aftermath = await aftermathOf(rt, log, viewpoint.run, analysisOnce);
  const outcome = card(RACE_REPLIES.finishSummary, ...outcomeBlocks(viewpoint, aftermath));
  const share = shareText(viewpoint, aftermath);
  return {
    card: outcome.blocks.length > 0 ? wordCard(outcome, locale) : undefined,
    share: share && inWords(share, locale),
    reviews: aftermath.analysis?.reviews,
  };
}

function analysisOnce(rt: Runtime, race: Race, run: Run): Promise<Analysis | undefined> {
  const lengths = [run, ...racersOf(race)].map(({ hops }) => hops.length);
  const key = [race.id, run.runner, ...lengths].join();
  const analysis = analyses.get(key) ?? analysisFor(rt, race, run);
  if (!analyses.has(key)) analyses.set(key, analysis);
  return analysis;
}
