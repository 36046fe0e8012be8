import { BOARD, type Message } from "../../../cards/message.ts";
import { isPlayed, rulesOf } from "../kinds.ts";
import { type PresentedRace, presentRace } from "../present.ts";
import { isLate, isRunning, type Race } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { board } from "./board.ts";
import { hopCard, sealedCard } from "./hop-card.ts";
import { reminderCards } from "./invitation.ts";
import type { ViewContext } from "./pieces.ts";
import { result } from "./result.ts";

type Slot = Required<Pick<Message, "key" | "inThread">>;

/** The messages that a race's channel should hold now, in the order in which they are posted. */
export function raceMessages(log: Race, at: ViewContext): Message[] {
  const race = presentRace(log);
  const { realTime } = rulesOf(race);
  const inThread = race.cards === "thread" || !realTime;
  const cards = hopMessages(race, at);
  const ended = race.settled !== undefined;

  // Hop cards, or a day's talk, push the board out of sight, so the result is a new message.
  const contested = isPlayed(race) || race.racers.length > 1;
  const buried = realTime
    ? contested && !inThread && cards.length > 0
    : race.closed?.outcome === "finished";
  const apart = buried && race.closed?.outcome !== "cancelled";
  return [
    {
      key: BOARD,
      card: ended && !apart ? result(race, at, true) : board(race, at),
      canWait: !ended,
    },
    ...reminderCards(race, at).map((card, i) => ({ key: `reminder-${i + 1}`, card })),
    ...cards,
    ...(ended && apart ? [{ key: "result", card: result(race, at, false) }] : []),
  ];
}

export function hopMessages(race: PresentedRace, at: ViewContext): Message[] {
  if (race.cards === "board") return [];
  const inThread = race.cards === "thread" || !rulesOf(race).realTime;
  return (isPlayed(race) ? sharedCards : laneCards)(race, at, inThread);
}

/** With nobody playing, each racer's hops are posted as they come. */
function laneCards(race: PresentedRace, at: ViewContext, inThread: boolean): Message[] {
  const longest = Math.max(...race.runs.map((run) => run.hops.length));
  return upTo(longest).flatMap((k) =>
    race.runs
      .filter((run) => run.hops.length >= k)
      .map((run) => hopMessage({ key: `${run.runner}-${k}`, inThread }, race, k, [run], at)),
  );
}

/** One card for each hop that a racer made. It is revealed only when nothing on it can change. */
function sharedCards(race: PresentedRace, at: ViewContext, inThread: boolean): Message[] {
  const racers = race.runs.filter(({ racer }) => racer !== undefined);
  const live = race.closed ? [] : race.runs.filter((run) => isRunning(run) && !isLate(run));
  const ready = live.reduce(
    (least, run) => Math.min(least, run.hops.length),
    Math.max(0, ...racers.map((run) => run.hops.length)),
  );
  const slot = (k: number): Slot => ({ key: `hop-${k}`, inThread });
  const revealed = upTo(ready).map((k) => hopMessage(slot(k), race, k, race.runs, at));
  const goesOn = racers.some(
    (run) => isRunning(run) || run.status === "sealed" || run.moves > ready,
  );
  // A round's cards are in a thread, where a sealed one would cost an edit and be seen by nobody.
  const announces =
    rulesOf(race).realTime && !race.round && live.some((run) => run.racer === undefined);
  if (!goesOn || !announces) return revealed;
  return [...revealed, { ...slot(ready + 1), card: sealedCard(race, ready + 1) }];
}

function hopMessage(
  { key, inThread }: Slot,
  race: PresentedRace,
  k: number,
  runs: readonly SeenRun[],
  at: ViewContext,
): Message {
  return {
    key,
    inThread,
    card: hopCard(race, k, runs, at),
  };
}

function upTo(n: number): number[] {
  return Array.from({ length: n }, (_, i) => i + 1);
}
