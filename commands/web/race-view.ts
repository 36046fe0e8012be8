import { type Block, text, wordButton, wordCard } from "../../core/cards/card.ts";
import { warningWords } from "../../core/games/causes.ts";
import { endBlocks, titleOf } from "../../core/games/race/cards/board.ts";
import { clockLines } from "../../core/games/race/cards/invitation.ts";
import { type Lane, lanesOf } from "../../core/games/race/cards/lanes.ts";
import { terms, type ViewContext, waitingBlocks } from "../../core/games/race/cards/pieces.ts";
import { verdict } from "../../core/games/race/cards/result.ts";
import { bestWords, parWords, REVIEW_KEY } from "../../core/games/race/cards/review.ts";
import { routeMap } from "../../core/games/race/cards/route-map.ts";
import { isPlayed } from "../../core/games/race/kinds.ts";
import { type PresentedRace, presentRace } from "../../core/games/race/present.ts";
import { isRunning, type Race } from "../../core/games/race/race.ts";
import { hasRevealed } from "../../core/games/race/sealing.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { spansOf } from "../../core/words/text.ts";
import { viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { guestListOf } from "./guests.ts";
import { buttonsFor } from "./offers.ts";
import { finishOf, hopViewOf } from "./own-run.ts";
import type { RaceView, ResultView } from "./view.ts";
import { mayClick, usableButtons, type Viewer } from "./viewer.ts";

/** More lines than this cannot be told apart. */
const PLAYERS_MAPPED = 4;

/** Who a view is for. A replay has no viewer, and a viewer who has never played has no id. */
export interface Audience {
  readonly viewer?: Viewer;
  readonly player?: string | undefined;
}

/** A race as one player may see it or, with none, as anyone may. */
export async function raceViewOf(
  rt: Runtime,
  log: Race,
  version: number,
  { viewer, player }: Audience,
): Promise<RaceView> {
  const race = presentRace(log, player);
  const run = log.runs.get(player ?? "");
  const playing = run !== undefined && isRunning(run) && !race.closed;
  const [at, hop, finish] = await Promise.all([
    viewContextOf(rt, log),
    playing ? hopViewOf(rt, log, { race, run }) : undefined,
    run && !playing ? finishOf(rt, log, { race, run }) : undefined,
    noteShown(rt, log, player),
  ]);
  const lanes = lanesOf(race, at, {
    viewer: player,
    precise: !viewer || !isPlayed(race),
    // The log holds reviews only once the race has finished, when nobody can use them.
    reviews: { ...race.settled?.reviews, ...finish?.reviews },
  });
  const hosting = player !== undefined && race.starter === player && !viewer?.seat;
  const untouched = race.runs.every(
    (one) => one.racer !== undefined || (isRunning(one) && one.moves === 0),
  );
  const blocks = [
    ...(race.warning ? [text(`⚠️ ${warningWords(race.course, race.warning)}`)] : []),
    ...waitingBlocks(race.waitingFor),
    ...(race.closed ? endBlocks(race) : openBlocks(race, hosting, playing)),
  ];
  const offered = buttonsFor(race);
  return {
    type: "race",
    game: race.id,
    version,
    title: titleOf(race),
    target: race.course.target,
    description: race.course.description,
    terms: terms(race, run?.practice),
    lanes,
    notices: wordCard({ summary: "Notices", blocks }, rt.locale),
    clock: race.closed ? [] : clockLines(race).map((line) => spansOf(line, rt.locale)),
    hop,
    finish: finish?.card && wordCard(finish.card, rt.locale),
    canCancel: !race.closed && hosting && untouched,
    guests: await guestListOf(rt, log, player, at.names),
    result: race.closed?.outcome === "finished" ? resultViewOf(race, lanes, at) : undefined,
    buttons: viewer
      ? usableButtons(offered, (click) => mayClick(viewer, click)).map((one) =>
          wordButton(one, rt.locale),
        )
      : [],
    done: race.settled !== undefined,
  };
}

/** On the page, a course is practice for whoever was shown a hop of it, and not only its runners. */
export async function noteShown(rt: Runtime, race: Race, player?: string): Promise<void> {
  if (player === undefined || race.runs.has(player) || hasChannel(race)) return;
  if (hasRevealed(race)) await rt.claims.noteKnown(spaceOf(race.place), race.course, player);
}

/** Until when an open race can be joined, or keeps its routes sealed. */
function openBlocks(race: PresentedRace, hosting: boolean, playing: boolean): Block[] {
  if (race.closesAt !== undefined) {
    const time = { at: race.closesAt, as: "date" } as const;
    const closes = { text: new Date(race.closesAt).toUTCString(), time };
    return playing ? [] : [text(["It stays open for others, and closes on ", closes, "."])];
  }
  return race.joinable && hosting && playing
    ? [text("Others can join until your first move.")]
    : [];
}

function resultViewOf(race: PresentedRace, lanes: readonly Lane[], at: ViewContext): ResultView {
  const best = race.settled?.best;
  const lines = [
    ...lanes.flatMap(({ name, who, visits }, lane) =>
      visits.length > 1 && (who === "racer" || lane < PLAYERS_MAPPED)
        ? [{ key: { name, lane }, route: visits.map(({ title }) => title) }]
        : [],
    ),
    ...(best ? [{ key: { name: best.exact ? "Shortest" : "Best known" }, route: best.route }] : []),
  ];
  return {
    verdict: verdict(race, at),
    best: bestWords(race),
    key: race.settled?.reviews && REVIEW_KEY,
    par: parWords(race, at),
    map: routeMap(
      lines.map(({ route }) => route),
      race.course.target,
    ),
    legend: lines.map(({ key }) => key),
    replay: `${at.publicUrl ?? "."}/replay/${race.id}`,
  };
}
