import { DateTime } from "luxon";
import { type Block, type Button, buttons, card, heading, say, text } from "../../cards/card.ts";
import { writeClick } from "../../cards/click.ts";
import { BOARD, type Message } from "../../cards/message.ts";
import { playerName, type ViewContext } from "../../cards/pieces.ts";
import { someOf } from "../../words/quantities.ts";
import { bold, dotted, type Phrase, sentences, type Text } from "../../words/text.ts";
import { causeText } from "../causes.ts";
import type { GameView } from "../game-view.ts";
import { termsTitle } from "../match/cards/lobby.ts";
import type { Night } from "./night.ts";
import { NIGHT_WORDS as WORDS } from "./words.ts";

const MOST_NAMED = 20;

export const NIGHT_VIEW: GameView<Night> = {
  title: (night) => WORDS.title({ when: startText(night) }),
  messages: nightMessages,
};

/** A moment on one zone's clocks: "Fri, 9 Jan 2026, 20:00 CET". */
export function clockText(at: number, timeZone: string): Phrase {
  return ({ tag }) =>
    DateTime.fromMillis(at, { zone: timeZone, locale: tag }).toLocaleString({
      ...DateTime.DATETIME_MED_WITH_WEEKDAY,
      timeZoneName: "short",
    });
}

/** A chat shows this in each reader's own zone. */
export function startText({ startsAt: at, timeZone }: Night): Text {
  return { text: clockText(at, timeZone), time: { at, as: "date" } };
}

/** When it is, how often, and what is played. */
export function planText(night: Night): Text {
  return dotted(startText(night), night.weekly && WORDS.everyWeek, termsTitle(night.terms));
}

export function answerButton({ id: game }: Night, coming: boolean): Button {
  return coming
    ? { label: WORDS.imIn, click: writeClick({ do: "attend", game }), style: "primary" }
    : { label: WORDS.imOut, click: writeClick({ do: "absent", game }) };
}

function nightMessages(night: Night, context: ViewContext): Message[] {
  const { closed } = night;
  const when = startText(night);
  const board = card(
    WORDS.summary({ when }),
    heading(["🗓️ ", WORDS.heading]),
    text(planText(night)),
    ...stageBlocks(night, context),
  );
  // Nobody would see an edit to a message that is days old.
  const news =
    closed?.cause && say(sentences(WORDS.skippedNews({ when }), causeText(closed.cause)));
  return [
    { key: BOARD, card: board, canWait: !closed && !night.match },
    ...(news ? [{ key: "skipped", card: news }] : []),
  ];
}

function stageBlocks(night: Night, context: ViewContext): Block[] {
  const { closed, coming, weekly } = night;
  if (closed?.outcome === "cancelled")
    return [text(weekly ? WORDS.seriesCancelled : WORDS.cancelled)];
  if (closed) return [text(closed.outcome === "void" ? WORDS.skipped : WORDS.over)];
  if (night.match) return [text(WORDS.begun)];
  const names = someOf(
    coming.map((player) => playerName(player, context)),
    MOST_NAMED,
  );
  return [
    text(
      night.heldUpAt === undefined ? WORDS.howItGoes({ imIn: bold(WORDS.imIn) }) : WORDS.heldUp,
      coming.length > 0 && WORDS.coming({ count: coming.length, names }),
    ),
    buttons(answerButton(night, true)),
  ];
}
