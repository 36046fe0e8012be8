import { LRUCache } from "lru-cache";
import { type Card, note, text, wordButton, wordCard } from "../../core/cards/card.ts";
import { shareLineOf, shareWords } from "../../core/games/notice/messages.ts";
import { beatenWords } from "../../core/games/race/cards/places.ts";
import { type Reviews, reviewBlocks } from "../../core/games/race/cards/review.ts";
import { rulesOf } from "../../core/games/race/kinds.ts";
import type { Analysis } from "../../core/games/race/panel/finish-panel.ts";
import {
  loadingPanel,
  runButtons,
  smallPrint,
  warningBlocks,
} from "../../core/games/race/panel/panel.ts";
import { panelClick, type Viewpoint } from "../../core/games/race/panel/viewpoint.ts";
import { isRunning, type Race, racersOf, standsOn } from "../../core/games/race/race.ts";
import { spaceOf } from "../../core/place.ts";
import type { RaceArticle } from "../../core/reading/document.ts";
import { linksOf } from "../../core/wiki/wiki.ts";
import { act } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { raceArticleOf } from "../race/article.ts";
import { analysisFor, pageOf, streakIn } from "../race/panel.ts";
import { idleAt } from "../race/warnings.ts";
import type { HopView } from "./view.ts";
import { gameInReach, type Viewer } from "./viewer.ts";

// What a chat puts in a player's panel: the page that they stand on, and then how their run went.

/** A finisher's view is made again at every change to the race, and a review searches the graph. */
const analyses = new LRUCache<string, Promise<Analysis | undefined>>({ max: 500, ttl: 60_000 });

export async function hopViewOf(rt: Runtime, log: Race, seat: Viewpoint): Promise<HopView> {
  const { run } = seat;
  const page = await pageOf(rt, log, run);
  const blocks = warningBlocks(seat, idleAt(log, run.runner, rt.now()));
  return {
    number: run.hops.length + 1,
    limit: log.course.hopLimit,
    title: standsOn(log, run),
    pick: panelClick(seat, "pick"),
    stay: panelClick(seat, "stay"),
    toTarget: linksOf(page).flatMap((link, n) => (page.toTarget.includes(link) ? n : [])),
    warnings: wordCard({ summary: "Warnings", blocks }, rt.locale),
    loading: run.picked && wordCard(loadingPanel(seat), rt.locale),
    buttons: runButtons(seat).map((one) => wordButton(one, rt.locale)),
    smallPrint: smallPrint(seat),
  };
}

/** The text of the page from which the viewer is to make this hop. It starts their thinking time. */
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
  if (race?.type !== "race" || race.closed) return undefined;
  const run = race.runs.get(runner);
  if (!run || !isRunning(run) || hop !== run.hops.length + 1) return undefined;
  const article = await raceArticleOf(rt, race, await pageOf(rt, race, run));
  if (!run.shown) {
    // The reader does not wait for this.
    act(rt, race, { do: "show", runner, hop }).catch((err) =>
      rt.log.warn({ race: id, err }, "thinking time runs from when the page loaded"),
    );
  }
  return article;
}

/** For a player whose run is over: its review, whom they beat, and a line to share. */
export async function finishOf(
  rt: Runtime,
  log: Race,
  seat: Viewpoint,
): Promise<{ card: Card | undefined; reviews: Reviews | undefined } | undefined> {
  const { race, run } = seat;
  const own = race.runs.find(({ runner }) => runner === run.runner);
  if (!own || (race.closed && race.closed.outcome !== "finished")) return undefined;
  const [analysis, streak] = await Promise.all([
    analysisOnce(rt, log, seat),
    streakIn(rt, log, run.runner),
  ]);
  const review = analysis?.reviews[run.runner];
  const beaten = beatenWords(race, run.runner);
  const line = !rulesOf(race).realTime && shareWords(shareLineOf(seat, streak, review));
  const blocks = [
    ...reviewBlocks(own, review, analysis?.par ?? null),
    ...(beaten ? [text(beaten)] : []),
    ...(line ? [note("To share, with no spoilers:"), text(line)] : []),
  ];
  const card = blocks.length > 0 ? { summary: "Your run", blocks } : undefined;
  return { card, reviews: analysis?.reviews };
}

function analysisOnce(rt: Runtime, race: Race, seat: Viewpoint): Promise<Analysis | undefined> {
  const lengths = [seat.run, ...racersOf(race)].map(({ hops }) => hops.length);
  const key = [race.id, seat.run.runner, ...lengths].join();
  const analysis = analyses.get(key) ?? analysisFor(rt, race, seat);
  if (!analyses.has(key)) analyses.set(key, analysis);
  return analysis;
}
