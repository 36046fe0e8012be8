import {
  type Block,
  type Button,
  buttons,
  type Card,
  card,
  heading,
  note,
  text,
} from "../../../cards/card.ts";
import { chain, INDENT, nameOf, step, type ViewContext } from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { listOf, someOf } from "../../../words/quantities.ts";
import { bold, dotted, type Text } from "../../../words/text.ts";
import { stoppedBlock, waitingBlock } from "../../causes.ts";
import type { Yesterday } from "../events.ts";
import { isPlayed } from "../kinds.ts";
import { raceButtons } from "../offers.ts";
import type { PresentedRace } from "../present.ts";
import { isRunning } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { RUN_WORDS, RACE_WORDS as WORDS } from "../words.ts";
import { modeLine, targetLine, terms, titleOf, warningLine } from "./course.ts";
import { invitationLines } from "./invitation.ts";
import { effort, failureText, placeMark, practisingNames, progress, routeOf } from "./runs.ts";

/** The characters that the racers' chains share. */
const CHAINS_LENGTH = 900;

/** More would push the buttons off a phone's screen. */
const PLAYERS_SHOWN = 10;

/** A race's main message while it is open. A match adds lines and buttons to its round's. */
export function board(
  race: PresentedRace,
  context: ViewContext,
  more: { readonly lines?: readonly Text[]; readonly buttons?: readonly Button[] } = {},
): Card {
  const racers = race.runs.filter((run) => run.racer !== undefined && race.hidden !== "course");
  return card(
    titleOf(race),
    ...masthead(race, context),
    text(...racers.flatMap((run) => racerLines(race, run, context))),
    text(...playerLines(race, context)),
    waitingBlock(race.waitingFor, isPlayed(race) && WORDS.clocksStopped),
    race.closed ? endBlock(race) : text(...invitationLines(race, context), ...(more.lines ?? [])),
    !race.closed && buttons(...(more.buttons ?? []), ...raceButtons(race, race.offers)),
    note(terms(race)),
  );
}

function masthead(race: PresentedRace, context: ViewContext): Block[] {
  const yesterday = race.closed ? undefined : race.daily?.yesterday;
  return [
    heading(titleOf(race)),
    text(targetLine(race), !race.closed && modeLine(race), warningLine(race)),
    ...(yesterday ? [note(yesterdayText(yesterday, context))] : []),
  ];
}

/** Why a race has no result. Nothing for one that finished. */
export function endBlock(race: PresentedRace): Block | false {
  return stoppedBlock(race.closed, ...(isPlayed(race) ? [WORDS.costsNothing] : []));
}

function racerLines(race: PresentedRace, run: SeenRun, context: ViewContext): Text[] {
  const name = ["🤖 ", bold(nameOf(run, context))];
  const route = chain(routeOf(race, run), CHAINS_LENGTH / race.racers.length);
  const failure = failureText(run);
  if (!isRunning(run) && run.status !== "sealed" && run.hops.length === run.moves) {
    const facts = dotted(name, progress(run), effort(race, run));
    return [facts, [INDENT, route], ...(failure ? [[INDENT, failure]] : [])];
  }
  const { realTime, showsNumberToBeat } = race.rules;
  if (!realTime) return [dotted(name, numberToBeat(run))];
  return [dotted(name, route, showsNumberToBeat && run.moves > 0 && progress(run))];
}

/** What a challenge or a daily shows of a racer's run before its route. */
export function numberToBeat(run: SeenRun): Text {
  if (run.status === "sealed") return RUN_WORDS.toBeatHidden;
  if (run.status === "arrived") return RUN_WORDS.toBeat({ hops: run.moves });
  return isRunning(run) ? RUN_WORDS.onItsWay : progress(run);
}

function playerLines(race: PresentedRace, context: ViewContext): (Text | false)[] {
  const { realTime } = race.rules;
  // A board that stays up for a day leads with its best. A live one keeps its order.
  const listed =
    realTime && race.runs.length <= PLAYERS_SHOWN ? race.runs : [...race.ranked, ...race.unranked];
  const players = listed.filter((run) => run.racer === undefined);
  const lines = players.slice(0, PLAYERS_SHOWN).map((run) => {
    const hasMoved = realTime && isRunning(run) && run.moves > race.revealed;
    return dotted(
      [hasMoved ? "👣" : placeMark(race, { ...run, place: 0 }), " ", bold(nameOf(run, context))],
      progress(run),
      run.oneAway && RUN_WORDS.oneAway,
      race.unranked.includes(run) && RUN_WORDS.practising,
    );
  });
  const count = players.length - lines.length;
  const shared = players.filter(({ moves, isShared }) => isShared && moves > 0);
  const routes = shared.map((run) => [INDENT, chain(routeOf(race, run), CHAINS_LENGTH / 2)]);
  return [
    ...lines,
    ...routes,
    count > 0 && CARD_WORDS.andMore({ count }),
    practisingLine(race, context),
  ];
}

export function practisingLine(race: PresentedRace, context: ViewContext): Text | false {
  const names = practisingNames(race, context);
  return names.length > 0 && dotted(["🔁 ", bold(someOf(names, 3))], RUN_WORDS.practising);
}

function yesterdayText({ start, target, players, podium }: Yesterday, context: ViewContext): Text {
  const best = podium.map((run) => WORDS.arrivedIn({ name: nameOf(run, context), hops: run.hops }));
  return dotted(
    WORDS.yesterday({ course: step(start, target) }),
    CARD_WORDS.players({ players }),
    best.length > 0 ? listOf(best, "narrow") : WORDS.nobodyArrived,
  );
}
