import { dateOf } from "../../../calendar.ts";
import {
  type Block,
  buttons,
  type Card,
  heading,
  type Line,
  note,
  text,
} from "../../../cards/card.ts";
import { count } from "../../../format.ts";
import { bold } from "../../../words/text.ts";
import { stoppedBlocks, warningWords } from "../../causes.ts";
import type { Yesterday } from "../events.ts";
import { isPlayed, MAX_LIVE_PLAYERS, rulesOf } from "../kinds.ts";
import { places } from "../places.ts";
import type { PresentedRace } from "../present.ts";
import { isLate, isRunning } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { boardButtons, invitationBlocks } from "./invitation.ts";
import {
  chain,
  dotted,
  effort,
  failureLines,
  INDENT,
  nameOf,
  progress,
  routeOf,
  step,
  targetLine,
  terms,
  type ViewContext,
  waitingBlocks,
} from "./pieces.ts";

/** The characters that the racers' chains share. */
const CHAINS_LENGTH = 900;

/** A board that stays up for a day lists only its best players. */
const LEADERS_SHOWN = 10;

export function titleOf(race: Pick<PresentedRace, "kind" | "course" | "daily" | "round">): string {
  const course = step(race.course.start, race.course.target);
  if (race.daily) return `Daily ${dateOf(race.daily.day)} · ${course}`;
  if (race.round) return `Round ${race.round.number} of ${race.round.of} · ${course}`;
  return rulesOf(race).realTime ? course : `Challenge · ${course}`;
}

/** A race's main message, while it runs and wherever the result is a message of its own. */
export function board(race: PresentedRace, at: ViewContext, more: readonly Block[] = []): Card {
  const racers = race.runs.filter((run) => run.racer !== undefined);
  const players = race.runs.filter((run) => run.racer === undefined);
  const offered = race.closed ? [] : boardButtons(race);
  const clocks = isPlayed(race) ? " Clocks are stopped." : "";
  return {
    summary: titleOf(race),
    blocks: [
      ...masthead(race, at),
      ...(racers.length > 0 ? [text(...racers.flatMap((run) => racerLines(race, run, at)))] : []),
      ...(players.length > 0 ? [text(...playerLines(race, players, at))] : []),
      ...waitingBlocks(race.waitingFor, clocks),
      ...(race.closed ? endBlocks(race) : invitationBlocks(race, at)),
      ...(offered.length > 0 ? [buttons(...offered)] : []),
      ...more,
      note(terms(race)),
    ],
  };
}

export function masthead(race: PresentedRace, at: ViewContext): Block[] {
  const yesterday = race.closed ? undefined : race.daily?.yesterday;
  return [
    heading(titleOf(race)),
    text(
      targetLine(race),
      ...(race.warning ? [`⚠️ ${warningWords(race.course, race.warning)}`] : []),
    ),
    ...(yesterday ? [note(yesterdayWords(yesterday, at))] : []),
  ];
}

/** Why a race has no result. Nothing for one that finished. */
export function endBlocks({ closed }: Pick<PresentedRace, "closed">): Block[] {
  return stoppedBlocks(closed, "It costs nobody a result or a streak.");
}

/** A racer's name, how it stands, and its chain of titles as far as that may be seen. */
export function racerLines(race: PresentedRace, run: SeenRun, at: ViewContext): Line[] {
  const line = (...parts: (string | false)[]): Line => [
    "🤖 ",
    bold(nameOf(run, at)),
    ` · ${dotted(...parts)}`,
  ];
  const route = chain(routeOf(race, run), CHAINS_LENGTH / race.racers.length);
  const over = !isRunning(run) && run.status !== "sealed";
  if (over && run.hops.length === run.moves) {
    return [
      line(progress(run), effort(race, run, !isPlayed(race))),
      [INDENT, route],
      ...failureLines(run),
    ];
  }
  if (rulesOf(race).realTime) return [line(route)];
  if (run.status === "sealed") return [line("🔒 the number to beat shows after a first move")];
  const toBeat = `${count(run.moves, "hop")} to beat`;
  const words = run.status === "arrived" ? toBeat : over ? progress(run) : "on its way";
  return [line(words, race.revealed > 0 && route)];
}

function playerLines(race: PresentedRace, players: readonly SeenRun[], at: ViewContext): Line[] {
  const shown = (rulesOf(race).realTime ? players : places(players)).slice(
    0,
    rulesOf(race).realTime ? MAX_LIVE_PLAYERS : LEADERS_SHOWN,
  );
  const lines = shown.map((run): Line => {
    const moved = rulesOf(race).realTime && run.moves > race.revealed;
    const mark = run.status === "arrived" ? "🏁" : !isRunning(run) ? "✖️" : moved ? "👣" : "💭";
    const words = dotted(
      progress(run),
      run.oneAway && "one hop away",
      isLate(run) ? "joined late" : run.practice && !race.practice && "practice",
    );
    return [`${mark} `, bold(nameOf(run, at)), ` · ${words}`];
  });
  const more = players.length - shown.length;
  return more > 0 ? [...lines, [`and ${more} more`]] : lines;
}

function yesterdayWords({ start, target, players, podium }: Yesterday, at: ViewContext): string {
  const best = podium.map((run) => `${nameOf(run, at)} in ${run.hops}`).join(", ");
  return dotted(
    `Yesterday: ${step(start, target)}`,
    count(players, "player"),
    best || "nobody arrived",
  );
}
