import { isPlayed } from "../../core/games/race/kinds.ts";
import { chooserOf, runOf } from "../../core/games/race/modes/index.ts";
import { raceButton } from "../../core/games/race/offers.ts";
import { racePage } from "../../core/games/race/page.ts";
import { type PresentedRace, presentRace } from "../../core/games/race/present.ts";
import {
  entrantsOf,
  isCountingDown,
  isRunning,
  type Race,
  someoneMoved,
} from "../../core/games/race/race.ts";
import { raceScreen } from "../../core/games/race/screen.ts";
import { hasRevealed } from "../../core/games/race/sealing.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import type { Locale } from "../../core/words/text.ts";
import { openPractice, practiceOf } from "../../jobs/games/race/open.ts";
import { act, loadRace, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { SHARED_SCREEN, seatLink } from "../browser-links.ts";
import type { Hosting, OpenGame } from "../game-commands.ts";
import type { RaceView } from "../web/view.ts";
import { type Audience, isSharedScreen, mayClick, usableButtons } from "../web/viewer.ts";
import { nextRace } from "./again.ts";
import { finishOf, hopViewOf } from "./own-run.ts";

/** A race as one player may see it or, with none, as anyone may. A latecomer sees their own run while it lasts. */
export async function raceViewOf(rt: Runtime, log: Race, audience: Audience): Promise<RaceView> {
  const { viewer, player = "", locale } = audience;
  const practised = log.closed && log.practises && (await loadRace(rt, log.practises));
  if (practised) return raceViewOf(rt, practised, audience);
  const practice = await practiceOf(rt, log, player);
  if (practice && !practice.closed) return raceViewOf(rt, practice, audience);
  const race = presentRace(log, audience.player);
  const view = await presentedView(rt, log, race, audience);
  if (practice) {
    const own = await presentedView(rt, practice, presentRace(practice, player), audience);
    return { ...view, lanes: [...view.lanes, ...own.lanes], finish: own.finish };
  }
  if (isSharedScreen(viewer)) {
    const options = { ...(await viewContextOf(rt, log)), locale };
    return { ...view, screen: raceScreen(race, options) };
  }
  const isForARoom = (log.invited && log.rules.realTime) || chooserOf(log);
  const mayShare = isForARoom && !log.closed && log.starter === player;
  return {
    ...view,
    sharedScreen: mayShare ? await seatLink(rt, log.id, SHARED_SCREEN) : undefined,
  };
}

export async function presentedView(
  rt: Runtime,
  log: Race,
  race: PresentedRace,
  { viewer, player, locale }: Audience,
): Promise<RaceView> {
  const version = rt.logs.recall(log.id)?.length ?? 0;
  const run = runOf(log, player ?? "");
  const playing = run !== undefined && isRunning(run) && !race.closed;
  const [context, hop, finish] = await Promise.all([
    viewContextOf(rt, log),
    playing && !isCountingDown(log) ? hopViewOf(rt, log, { race, run }, locale) : undefined,
    run && !playing ? finishOf(rt, log, { race, run }, locale) : undefined,
    noteShown(rt, log, player),
  ]);
  const page = racePage(race, {
    ...context,
    locale,
    precise: !viewer || !isPlayed(race),
    // The log holds reviews only once the race has finished, when nobody can use them.
    reviews: { ...race.settled?.reviews, ...finish?.reviews },
  });
  return {
    ...page,
    version,
    hop,
    finish: finish?.card,
    share: finish?.share,
    canCancel: page.canCancel && !viewer?.seat,
    buttons: viewer ? usableButtons(page.buttons, (click) => mayClick(viewer, click)) : [],
  };
}

/** The replay of a race that has finished, in any space. `reader` is a player of the page's. */
export async function replayView(
  rt: Runtime,
  id: string,
  locale: Locale,
  reader?: string,
): Promise<RaceView | undefined> {
  const race = await loadRace(rt, id);
  if (race?.closed?.outcome !== "finished" || race.rules.private) return undefined;
  await noteShown(rt, race, reader);
  // A race that has only just closed gets no further update here, so it is shown as it stands.
  return { ...(await raceViewOf(rt, race, { locale })), done: true };
}

/** On the page, a course no longer counts for anyone who was shown a hop of it, runner or not. */
async function noteShown(rt: Runtime, race: Race, player?: string): Promise<void> {
  if (player === undefined || runOf(race, player) || hasChannel(race)) return;
  if (hasRevealed(race)) await rt.claims.noteKnown(spaceOf(race.place), race.course, player);
}

export function raceListed(race: Race, player: string): OpenGame | undefined {
  if (race.round) return undefined;
  const run = runOf(race, player);
  const isOwn = run !== undefined || race.starter === player;
  const way = presentRace(race, player).offers.find(
    ({ name, usable }) => usable && ["join", "practise", "vote"].includes(name),
  );
  return {
    players: entrantsOf(race),
    racers: race.racers,
    isOwn,
    awaitsViewer: run ? isRunning(run) : isOwn && !way,
    join: way && raceButton(race, way.name),
  };
}

export const RACE_HOSTING: Hosting<Race> = {
  host: (race) => (isPlayed(race) && !race.rules.private ? race.starter : undefined),
  next: nextRace,
  guests: (race) => (race.invited ? "invited" : someoneMoved(race) ? "too-late" : "invitable"),
  invite: async (rt, race, by) => (await act(rt, race, { do: "invite", by })).refusal,
  async admit(rt, race, runner) {
    const { game, refusal } = await act(rt, race, { do: "join", runner, attempted: false });
    if (refusal !== "too-late") return refusal;
    await openPractice(rt, game, runner);
    return undefined;
  },
  async remove(rt, race, runner) {
    await act(rt, race, { do: "remove", runner });
  },
};
