import { buttons, type Card, card, text } from "../../../cards/card.ts";
import {
  countdown,
  dateText,
  mention,
  playerName,
  rivalNames,
  type ViewContext,
} from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { durationText, someOf } from "../../../words/quantities.ts";
import { bold, joined, sentences, type Text } from "../../../words/text.ts";
import { TIME_CALLED_MS } from "../deadlines.ts";
import { chooserOf } from "../modes/index.ts";
import { raceButton } from "../offers.ts";
import type { PresentedRace } from "../present.ts";
import { RACE_BUTTON_WORDS, RACE_WORDS as WORDS } from "../words.ts";

// What an open race asks of its channel: to join, to wait, or to hurry.

/** Discord notifies at most 100 people a message. The board has room for fewer. */
const MENTIONS = { board: 30, message: 100 };

export function invitationLines(
  race: PresentedRace,
  context: ViewContext,
): (Text | false | undefined)[] {
  const chooser = chooserOf(race);
  if (chooser) return chooser.invitation(race);
  const reminded = race.daily?.remind?.slice(0, MENTIONS.board) ?? [];
  return [
    race.rules.realTime ? liveLine(race, context) : dayLine(race, context),
    clockLine(race, context),
    ...buttonHints(race.offers),
    reminded.length > 0 && reminderLine(reminded, context),
  ];
}

/** What those of these buttons do whose labels cannot say it. */
export function buttonHints(offers: PresentedRace["offers"]): Text[] {
  return offers.flatMap(({ name }) => {
    const button = bold(RACE_BUTTON_WORDS[name]);
    if (name === "go") return [WORDS.goHint({ button })];
    const time = durationText(TIME_CALLED_MS);
    return name === "callTime" ? [WORDS.callTimeHint({ button, time })] : [];
  });
}

/** The moment at which the players' time is up. */
export function endsText({ ends }: PresentedRace): Text | undefined {
  return ends && countdown(ends.at, CARD_WORDS.within({ time: durationText(ends.ms) }));
}

/** When the players' time is up, if that is soon enough to matter. */
export function clockLine(race: PresentedRace, context: ViewContext): Text | undefined {
  const when = endsText(race);
  if (!when) return undefined;
  if (race.ends?.why === "time-called") return ["⏱️ ", WORDS.timeCalled({ when })];
  if (race.ends?.why === "last-call")
    return ["⏱️ ", WORDS.lastCall({ names: awaitedNames(race, context), when })];
  return race.round && ["⏱️ ", WORDS.roundEnds({ when })];
}

export function closesText({ closesAt, timeZone }: PresentedRace): Text {
  return closesAt === undefined ? "" : dateText(closesAt, timeZone);
}

/** The reminders that the board has no room for. */
export function reminderCards(race: PresentedRace, context: ViewContext): Card[] {
  const rest = race.daily?.remind?.slice(MENTIONS.board) ?? [];
  return Array.from({ length: Math.ceil(rest.length / MENTIONS.message) }, (_, i) => {
    const players = rest.slice(i * MENTIONS.message, (i + 1) * MENTIONS.message);
    return card(
      WORDS.dailyIsUp,
      text(WORDS.dailyIsUp, reminderLine(players, context)),
      buttons(raceButton(race, "join")),
    );
  });
}

function reminderLine(players: readonly string[], context: ViewContext): Text {
  const present = players.filter((id) => context.users?.has(id));
  return joined(" ", ["🔔", ...present.map((id) => mention(id, context))]);
}

function liveLine(race: PresentedRace, context: ViewContext): Text | false {
  const { revealsAt, rules, awaited, revealed } = race;
  const isStarting =
    race.firstMoveAt === undefined && race.offers.some(({ name }) => name === "join");
  if (revealsAt !== undefined || isStarting) {
    return sentences(
      WORDS.join({ button: bold(RACE_BUTTON_WORDS.join), rivals: rivalNames(race.racers) }),
      joinTimeText(race),
    );
  }
  const isWaiting = awaited.length > 0 && race.ends?.why !== "last-call";
  if (!isWaiting) return false;
  const names = awaitedNames(race, context);
  return rules.secretTarget
    ? WORDS.hiddenUntilDone({ names, count: awaited.length })
    : WORDS.waitingFor({ names, hop: revealed + 1 });
}

/** What happens when the time to join is over, and when that is. */
export function joinTimeText({ revealsAt, rules, hidden }: PresentedRace): Text | false {
  if (revealsAt === undefined)
    return hidden === "course" && WORDS.startsAtGo({ button: bold(RACE_BUTTON_WORDS.go) });
  const when = countdown(revealsAt, CARD_WORDS.within({ time: durationText(rules.joinMs ?? 0) }));
  if (hidden === "course") return WORDS.starts({ when });
  // Those who run a riddle keep the door open for others.
  if (hidden) return rules.hostWatches === true && WORDS.timeToJoin({ when });
  return WORDS.hopsShow({ when });
}

function awaitedNames({ awaited }: PresentedRace, context: ViewContext): Text {
  return someOf(
    awaited.map((id) => playerName(id, context)),
    3,
  );
}

function dayLine(race: PresentedRace, context: ViewContext): Text {
  const { opponent, joinable, declined } = race;
  return sentences(
    joinable &&
      (opponent ? WORDS.canTake({ name: mention(opponent, context) }) : WORDS.anyoneCanTake),
    declined && opponent && WORDS.declined({ name: playerName(opponent, context) }),
    WORDS.routesHidden({ when: closesText(race) }),
  );
}
