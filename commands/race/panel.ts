import type { FrozenPage } from "../../core/course/course.ts";
import { rulesOf } from "../../core/games/race/kinds.ts";
import type { Analysis } from "../../core/games/race/panel/finish-panel.ts";
import { finishPanel } from "../../core/games/race/panel/finish-panel.ts";
import { loadingPanel, panel } from "../../core/games/race/panel/panel.ts";
import type { Looking } from "../../core/games/race/panel/picker.ts";
import type { Viewpoint } from "../../core/games/race/panel/viewpoint.ts";
import { presentRace } from "../../core/games/race/present.ts";
import { isRunning, type Race, type Run, racersOf, standsOn } from "../../core/games/race/race.ts";
import { maySeeReview } from "../../core/games/race/sealing.ts";
import { spaceOf } from "../../core/place.ts";
import { analyse } from "../../jobs/games/race/analysis.ts";
import { currentStreak } from "../../jobs/games/race/daily.ts";
import { act, loadRace, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { browserButtons } from "../browser-links.ts";
import type { Reply } from "../command.ts";
import { guarded } from "../failures.ts";
import { byRule } from "../refusals.ts";
import { raceArticleOf } from "./article.ts";
import { awaitWarning, idleAt } from "./warnings.ts";

/** A page that takes longer shows "Loading" first. Chats want an answer within 3 s. */
const QUICK_LOAD_MS = 800;

/** How long a "Loading" panel is kept up to date. After that its button still works. */
const SLOW_LOAD_MS = 5 * 60_000;

export function viewpointOf(race: Race, player: string): Viewpoint {
  const run = race.runs.get(player);
  if (!run) throw byRule("not-in-race");
  return { race: presentRace(race, player), run };
}

/** The frozen page that a player stands on. */
export async function pageOf(rt: Runtime, race: Race, run: Run): Promise<FrozenPage> {
  const page = await rt.pins.reader(
    race,
    rt.wikis(race.course.lang),
    "player",
  )(standsOn(race, run));
  if (!page) throw new Error("A pinned page is gone.");
  return page;
}

/** A player's panel as it stands: their page, "Loading", or every route once their run is over. */
export async function panelOf(
  rt: Runtime,
  race: Race,
  player: string,
  looking: Looking = {},
): Promise<Reply> {
  const viewpoint = viewpointOf(race, player);
  const { run } = viewpoint;
  const base = { panel: true, game: race.id };
  if (race.closed || !isRunning(run)) {
    const [streak, context, analysis] = await Promise.all([
      streakIn(rt, race, player),
      viewContextOf(rt, race),
      analysisFor(rt, race, viewpoint),
    ]);
    return { ...base, card: finishPanel(viewpoint, streak, context, analysis) };
  }
  if (run.picked) {
    const next = (): Promise<Reply | undefined> =>
      guarded(rt, () => afterLoading(rt, race, player, looking));
    return { ...base, card: loadingPanel(viewpoint), next };
  }
  const [page, exits, reads] = await Promise.all([
    pageOf(rt, race, run),
    browserButtons(rt, race, player),
    looking.reads ?? rt.people.reads(spaceOf(race.place), player),
  ]);
  const article = reads ? await raceArticleOf(rt, race, page) : undefined;
  const shown = { ...looking, exits, idleAt: idleAt(race, player, rt.now()) };
  // The panel names racers only, and they need no looking up.
  const card = panel(viewpoint, page, shown, { names: new Map() }, article);
  const later = rulesOf(race).realTime
    ? async (): Promise<Reply | undefined> => {
        const news = await awaitWarning(rt, race, player);
        return news && panelOf(rt, news, player, looking);
      }
    : undefined;
  if (run.shown) return { ...base, card, later };
  const delivered = async (): Promise<void> => {
    await act(rt, race, { do: "show", runner: player, hop: run.hops.length + 1 }).catch((err) =>
      rt.log.warn({ race: race.id, err }, "thinking time runs from when the page loaded"),
    );
  };
  return { ...base, card, delivered, later };
}

export async function streakIn(
  rt: Runtime,
  { daily, place }: Race,
  player: string,
): Promise<number> {
  if (!daily) return 0;
  return currentStreak(
    rt,
    place,
    player,
    (await rt.standings.allTime(spaceOf(place), player))?.row,
  );
}

/** Par and the review, only for one who can no longer use them on this course. */
export async function analysisFor(
  rt: Runtime,
  race: Race,
  { run }: Viewpoint,
): Promise<Analysis | undefined> {
  return maySeeReview(race, run.runner) ? analyse(rt, race, [run, ...racersOf(race)]) : undefined;
}

/** The panel after a pick: the next page if that is quick, and "Loading" if not. */
export async function panelAfterPick(
  rt: Runtime,
  race: Race,
  player: string,
  looking: Looking = {},
): Promise<Reply> {
  return panelOf(rt, await awaitNews(rt, race, player, QUICK_LOAD_MS), player, looking);
}

/** What takes the place of "Loading", unless the player has taken the pick back and moved on. */
async function afterLoading(
  rt: Runtime,
  before: Race,
  player: string,
  looking: Looking,
): Promise<Reply | undefined> {
  const race = await awaitNews(rt, before, player, SLOW_LOAD_MS);
  const run = race.runs.get(player);
  if (run?.picks !== before.runs.get(player)?.picks || run?.bounced?.why === "unpicked")
    return undefined;
  const reply = await panelOf(rt, race, player, looking);
  return loadingState(race, player) === loadingState(before, player)
    ? { ...reply, next: undefined }
    : reply;
}

/** The race once a player's pick has landed or met a wait, or else when the time is up. */
async function awaitNews(
  rt: Runtime,
  before: Race,
  player: string,
  withinMs: number,
): Promise<Race> {
  const was = loadingState(before, player);
  let race = before;
  if (was === undefined) return race;
  for await (const _ of rt.changes.watch(race.id, AbortSignal.timeout(withinMs))) {
    // The pick is safe in the log, so a moment without Redis is only more loading.
    race = (await loadRace(rt, race.id).catch(() => undefined)) ?? race;
    if (loadingState(race, player) !== was || rt.retry.signal?.aborted) break;
  }
  return race;
}

/** Names the pick that is loading and what it waits for. Undefined when none is. */
function loadingState({ closed, runs, waits }: Race, player: string): string | undefined {
  const run = runs.get(player);
  return run?.picked && !closed ? `${run.picks} ${waits.get(player)?.service}` : undefined;
}
