import { type Card, plain, wordCard } from "../../core/cards/card.ts";
import { raceMessages } from "../../core/games/race/cards/messages.ts";
import { details } from "../../core/games/race/cards/result.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import { racePage } from "../../core/games/race/page.ts";
import {
  finishPanel,
  hopByHopPanel,
  noMovePanel,
} from "../../core/games/race/panel/finish-panel.ts";
import { countdownPanel, loadingPanel, panel } from "../../core/games/race/panel/panel.ts";
import { presentRace } from "../../core/games/race/present.ts";
import { isCountingDown, isRunning, type Race } from "../../core/games/race/race.ts";
import { maySeeReview, seenPage } from "../../core/games/race/sealing.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { pageWith } from "../support/races.ts";
import { PLAYERS } from "./random-race.ts";

export const CONTEXT = {
  names: new Map(PLAYERS.map((id) => [id, id])),
  publicUrl: "https://example.org",
};

export function channelCards(race: Race, context = CONTEXT, locale = ENGLISH) {
  return raceMessages(race, context).map(({ key, card }) => ({
    key,
    card: wordCard(card, locale),
  }));
}

/** Everything that a player can have on their own screen. The first is their panel. */
export function privateCards(
  log: Race,
  player: string,
  page = pageWith("Here", ["There"]),
  context = CONTEXT,
  locale = ENGLISH,
) {
  const worded = (card: Card) => wordCard(card, locale);
  const race = presentRace(log, player);
  const run = runOf(log, player);
  const more = maySeeReview(log, player) ? [details(race, 0, context, undefined, [])] : [];
  if (!run) return [noMovePanel(race), ...more].map(worded);
  const viewpoint = { race, run };
  const main =
    !isRunning(run) || log.closed
      ? finishPanel(viewpoint, { streak: 1, analysis: undefined, earned: undefined }, context)
      : isCountingDown(log)
        ? countdownPanel(viewpoint)
        : panel(viewpoint, seenPage(log, page), {});
  const looks = [1, 3, 99].map((k) => hopByHopPanel(viewpoint, k, context));
  return [main, loadingPanel(viewpoint), ...looks, ...more].map(worded);
}

export function pageOf(race: Race, viewer?: string) {
  const options = { ...CONTEXT, locale: ENGLISH, precise: false, reviews: {} };
  return racePage(presentRace(race, viewer), options);
}

/** All that a player or, with none, the channel is given, in chat and on the page. */
export function allGiven(race: Race, viewer?: string, page?: ReturnType<typeof pageWith>) {
  const cards = viewer ? privateCards(race, viewer, page) : channelCards(race);
  return JSON.stringify([cards, pageOf(race, viewer), presentRace(race, viewer)]);
}

/** A card's words, which must reach the screen whole, with nothing cut by a renderer. */
export function wordsOf({ blocks }: Card<string>) {
  const words = blocks.flatMap((block) => {
    if (block.type === "text") return block.lines.map(plain);
    if (block.type === "bars") return block.bars.map(({ title }) => title + " ".repeat(26));
    return block.type === "note" || block.type === "heading" ? [block.text] : [];
  });
  return words.join("\n");
}
