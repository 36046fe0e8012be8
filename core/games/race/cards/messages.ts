import type { Card } from "../../../cards/card.ts";
import { BOARD, type Message } from "../../../cards/message.ts";
import type { ViewContext } from "../../../cards/pieces.ts";
import type { GameView } from "../../game-view.ts";
import { isPlayed } from "../kinds.ts";
import { chooserOf } from "../modes/index.ts";
import { raceButtons } from "../offers.ts";
import { type PresentedRace, presentRace } from "../present.ts";
import { isLate, isRunning, pairOf, type Race } from "../race.ts";
import { seenBy } from "../sealing.ts";
import { board } from "./board.ts";
import { titleOf } from "./course.ts";
import { hopCard, sealedCard } from "./hop-card.ts";
import { reminderCards } from "./invitation.ts";
import { result } from "./result.ts";

type HopMessage = Pick<Message, "key" | "card">;

export const RACE_VIEW: GameView<Race> = {
  title: (race) => titleOf(seenBy(race)),
  waysIn(log) {
    const race = presentRace(log);
    const ways = race.offers.filter(({ name }) =>
      ["join", "practise", "vote", "myPanel"].includes(name),
    );
    return raceButtons(race, ways);
  },
  messages: raceMessages,
};

/** The messages that a race's channel should hold now, in the order in which they are posted. */
export function raceMessages(log: Race, context: ViewContext): Message[] {
  if (log.rules.private) return [];
  const race = presentRace(log);
  const hops = hopMessages(race, context);
  const ended = race.settled !== undefined;

  // Hop cards, or a day's talk, push the board out of sight, so the result is a new message.
  const contested = isPlayed(race) || race.racers.length > 1;
  const buried = race.rules.realTime
    ? contested && hops.some(({ inThread }) => !inThread)
    : race.verdict !== undefined;
  const apart = buried && race.closed?.outcome !== "cancelled";
  const first = ended && !apart ? result(race, context) : board(race, context);
  return [
    { key: BOARD, card: first, canWait: !ended },
    ...reminderCards(race, context).map((card, i) => ({ key: `reminder-${i + 1}`, card })),
    ...hops,
    ...(ended && apart ? [{ key: "result", card: result(race, context, notifiedOf(log)) }] : []),
  ];
}

export function hopMessages(race: PresentedRace, context: ViewContext): Message[] {
  if (race.cards === "board") return [];
  const inThread = race.cards === "thread" || !race.rules.realTime;
  const cardOf = (k: number): Card => hopCard(race, k, race.runs, context);
  const messages =
    chooserOf(race)?.messages(race, cardOf, raceButtons(race, race.offers)) ??
    (isPlayed(race) ? playedCards(race, cardOf) : laneCards(race, context));
  return messages.map((message) => ({ ...message, inThread }));
}

/** With nobody playing, each racer's hops are posted as they come. */
function laneCards(race: PresentedRace, context: ViewContext): HopMessage[] {
  const longest = Math.max(...race.runs.map((run) => run.hops.length));
  return upTo(longest).flatMap((k) =>
    race.runs
      .filter((run) => run.hops.length >= k)
      .map((run) => ({ key: `${run.runner}-${k}`, card: hopCard(race, k, [run], context) })),
  );
}

/** One card for each hop that a racer made. It is revealed only when nothing on it can change. */
function playedCards(race: PresentedRace, cardOf: (k: number) => Card): HopMessage[] {
  const racers = race.runs.filter(({ racer }) => racer !== undefined);
  const live = race.closed ? [] : race.runs.filter((run) => isRunning(run) && !isLate(run));
  const ready = live.reduce(
    (least, run) => Math.min(least, run.hops.length),
    Math.max(0, ...racers.map((run) => run.hops.length)),
  );
  const revealed = upTo(ready).map((k) => ({ key: `hop-${k}`, card: cardOf(k) }));
  const goesOn = racers.some(
    (run) => isRunning(run) || run.status === "sealed" || run.moves > ready,
  );
  // A round's cards are in a thread, where a sealed one would cost an edit and be seen by nobody.
  const announces =
    race.rules.realTime &&
    !race.round &&
    !race.hidden &&
    live.some((run) => run.racer === undefined);
  if (!goesOn || !announces) return revealed;
  return [...revealed, { key: `hop-${ready + 1}`, card: sealedCard(race, ready + 1) }];
}

function upTo(n: number): number[] {
  return Array.from({ length: n }, (_, i) => i + 1);
}

/** A challenge's two sides, but not someone who declined it. */
function notifiedOf(race: Race): string[] | undefined {
  return pairOf(race)?.filter((player) => !race.declined || player !== race.opponent);
}
