import { dateAt } from "../../core/calendar.ts";
import { card } from "../../core/cards/card.ts";
import type { FrozenPage } from "../../core/course/course.ts";
import type { Analysis } from "../../core/games/race/cards/review.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import {
  type Aftermath,
  finishPanel,
  noMovePanel,
} from "../../core/games/race/panel/finish-panel.ts";
import { countdownPanel, loadingPanel, panel } from "../../core/games/race/panel/panel.ts";
import type { Looking } from "../../core/games/race/panel/picker.ts";
import type { Viewpoint } from "../../core/games/race/panel/viewpoint.ts";
import { presentRace } from "../../core/games/race/present.ts";
import {
  isCountingDown,
  isRunning,
  type Race,
  type Run,
  racersOf,
  standsOn,
} from "../../core/games/race/race.ts";
import { maySeeReview, seenPage } from "../../core/games/race/sealing.ts";
import { spaceOf } from "../../core/place.ts";
import { analyse } from "../../jobs/games/race/analysis.ts";
import { currentStreak } from "../../jobs/games/race/daily.ts";
import { act, awaitChange, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { browserButtons } from "../browser-links.ts";
import type { Reply } from "../command.ts";
import { guarded } from "../failures.ts";
import type { Onward } from "../game-commands.ts";
import { byRule } from "../refusals.ts";
import { raceArticleOf } from "./article.ts";
import { awaitNextPage } from "./together.ts";
import { awaitWarning, idleAt } from "./warnings.ts";

/** A page that takes longer shows "Loading" first. Chats want an answer within 3 s. */
const QUICK_LOAD_MS = 800;

/** How long a "Loading" panel is kept up to date. After that its button still works. */
const SLOW_LOAD_MS = 5 * 60_000;

export function viewpointOf(race: Race, player: string): Viewpoint {
  const run = runOf(race, player);
  if (!run) throw byRule("not-in-race");
  return { race: presentRace(race, player), run };
}

/** The frozen page that a player stands on, as they may see it. */
export async function pageOf(rt: Runtime, race: Race, run: Run): Promise<FrozenPage> {
  if (isCountingDown(race)) throw byRule("not-started");
  const page = await rt.pins.reader(
    race,
    rt.wikis(race.course.lang),
    "player",
  )(standsOn(race, run));
  if (!page) throw new Error("A pinned page is gone.");
  return seenPage(race, page);
}

/** Whose panel is wanted, what they are looking at, and what follows their run if it is a round. */
export interface Seat {
  readonly player: string;
  readonly looking?: Looking;
  readonly onward?: Onward | undefined;
}

/** A player's panel as it stands: their page, "Loading", or how their run went. */
export async function panelOf(rt: Runtime, race: Race, seat: Seat): Promise<Reply> {
  const { player, looking = {} } = seat;
  const run = runOf(race, player);
  const base = { panel: true, game: race.id };
  if (!run || race.closed || !isRunning(run))
    return { ...base, ...(await lastPanel(rt, race, seat)) };
  const viewpoint = viewpointOf(race, player);
  if (isCountingDown(race))
    return { ...base, card: countdownPanel(viewpoint), later: onceStarted(rt, race, seat) };
  if (run.picked) {
    const next = (): Promise<Reply | undefined> => guarded(rt, () => afterLoading(rt, race, seat));
    return { ...base, card: loadingPanel(viewpoint), next };
  }
  const [page, exits, reads, context] = await Promise.all([
    pageOf(rt, race, run),
    browserButtons(rt, race, player),
    looking.reads ?? rt.people.reads(spaceOf(race.place), player),
    race.rules.byArrival ? viewContextOf(rt, race) : undefined,
  ]);
  const article = reads ? await raceArticleOf(rt, race, page) : undefined;
  const shown = panel(
    viewpoint,
    page,
    { ...looking, exits, names: context?.names, idleAt: idleAt(race, player, rt.now()) },
    article,
  );
  const later: Reply["later"] = async (gone) => {
    const news = await (run.isShared ? awaitNextPage : awaitWarning)(rt, race, player, gone);
    const isSamePage = news && runOf(news, player)?.hops.length === run.hops.length;
    return news && panelOf(rt, news, isSamePage ? seat : { player, onward: seat.onward });
  };
  return { ...base, card: shown, later: race.rules.realTime ? later : undefined };
}

function onceStarted(rt: Runtime, race: Race, seat: Seat): Reply["later"] {
  return async (gone = new AbortController().signal) => {
    const isOver = (now: Race): boolean => !isCountingDown(now) || now.closed !== undefined;
    const after = await awaitChange(rt, race, gone, isOver);
    const isWanted = isOver(after) && runOf(after, seat.player)?.picks === 0;
    return isWanted ? panelOf(rt, after, seat) : undefined;
  };
}

/** The same, for someone who has just used it, and so is not idle. */
export async function reopen(rt: Runtime, race: Race, seat: Seat): Promise<Reply> {
  const { game, refusal } = await act(rt, race, { do: "touch", runner: seat.player });
  // A touch that comes too late is refused, and the deadline that it missed must then be written.
  const current = refusal && !game.closed ? (await act(rt, game, { do: "tick" })).game : game;
  return panelOf(rt, current, seat);
}

/** A finisher's panel is drawn again once the race is counted, to say what it earned them. */
async function lastPanel(
  rt: Runtime,
  race: Race,
  seat: Seat,
): Promise<Pick<Reply, "card" | "later">> {
  const { player } = seat;
  const run = runOf(race, player);
  const [sequel, context, aftermath] = await Promise.all([
    seat.onward?.(),
    viewContextOf(rt, race),
    run && aftermathOf(rt, race, run),
  ]);
  const { summary, blocks } = aftermath
    ? finishPanel(viewpointOf(race, player), aftermath, context)
    : noMovePanel(presentRace(race, player));
  const onceCounted: Reply["later"] = async (gone = new AbortController().signal) => {
    const after = await awaitChange(rt, race, gone, ({ settled }) => settled !== undefined);
    return after.settled && panelOf(rt, after, seat);
  };
  const isWaiting = run && race.rules.realTime && !race.settled && !sequel?.isCrowded;
  return {
    card: card(summary, ...blocks, ...(sequel?.blocks ?? [])),
    later: isWaiting ? onceCounted : sequel?.later,
  };
}

export async function aftermathOf(
  rt: Runtime,
  race: Race,
  run: Run,
  review = analysisFor,
): Promise<Aftermath> {
  const today = dateAt(rt.now(), race.timeZone);
  const [streak, analysis, earned] = await Promise.all([
    streakIn(rt, race, run.runner),
    review(rt, race, run),
    race.settled && rt.standings.earned(spaceOf(race.place), race.id, run.runner, today),
  ]);
  return { streak, analysis, earned };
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
  run: Run,
): Promise<Analysis | undefined> {
  if (!maySeeReview(race, run.runner)) return undefined;
  // Hundreds of voters may ask for the same review at once.
  const { best, reviews } = race.settled ?? {};
  if (best && reviews?.[run.runner]) return { par: best.route.length - 1, reviews };
  return analyse(rt, race, [run, ...racersOf(race)]);
}

/** The panel after a pick: the next page if that is quick, and "Loading" if not. */
export async function panelAfterPick(rt: Runtime, race: Race, seat: Seat): Promise<Reply> {
  return panelOf(rt, await awaitLanding(rt, race, seat.player, QUICK_LOAD_MS), seat);
}

/** What takes the place of "Loading", unless the player has taken the pick back and moved on. */
async function afterLoading(rt: Runtime, before: Race, seat: Seat): Promise<Reply | undefined> {
  const { player } = seat;
  const race = await awaitLanding(rt, before, player, SLOW_LOAD_MS);
  const run = runOf(race, player);
  if (run?.picks !== runOf(before, player)?.picks || run?.bounced?.why === "unpicked")
    return undefined;
  const reply = await panelOf(rt, race, seat);
  return loadingState(race, player) === loadingState(before, player)
    ? { ...reply, next: undefined }
    : reply;
}

/** The race once a player's pick has landed or met a wait, or else when the time is up. */
async function awaitLanding(
  rt: Runtime,
  before: Race,
  player: string,
  withinMs: number,
): Promise<Race> {
  const was = loadingState(before, player);
  if (was === undefined) return before;
  return awaitChange(
    rt,
    before,
    AbortSignal.timeout(withinMs),
    (race) => loadingState(race, player) !== was,
  );
}

/** Names the pick that is loading and what it waits for. Undefined when none is. */
function loadingState(race: Race, player: string): string | undefined {
  const run = runOf(race, player);
  return run?.picked && !race.closed
    ? `${run.picks} ${race.waits.get(run.runner)?.service}`
    : undefined;
}
