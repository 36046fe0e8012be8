import { type Card, card, type Line, note, text, wordCard } from "../../../../cards/card.ts";
import { nameOf } from "../../../../cards/pieces.ts";
import { dotted, spansOf } from "../../../../words/text.ts";
import { stepText } from "../../cards/hop-card.ts";
import type { LaneOptions } from "../../lanes.ts";
import type { PresentedRace } from "../../present.ts";
import type { SeenRun } from "../../sealing.ts";
import { HOP_WORDS } from "../../words.ts";
import { tallyBlocks, turnoutText, voterBlocks, voteStatus } from "./cards.ts";

/** What the page shows of a race's votes. */
export interface VotePage {
  /** For anyone: how the open hop stands or, at the end, who voted best. */
  readonly status: Line<string>;
  /** For a voter, while a hop is open: how the last one went, and their vote on this one. */
  readonly ballot: Card<string> | undefined;
  /** How many hops have closed. */
  readonly closed: number;
}

export function votePage(race: PresentedRace, options: LaneOptions): VotePage | undefined {
  if (!race.poll) return undefined;
  const { open, isVoter, ballots } = race.poll;
  const { locale } = options;
  const ballot =
    open?.isClosed === false &&
    isVoter &&
    card(HOP_WORDS.hop({ hop: open.hop }), ...voterBlocks(race));
  return {
    status: spansOf(open ? voteStatus(open) : (turnoutText(race, options) ?? ""), locale),
    ballot: ballot ? wordCard(ballot, locale) : undefined,
    closed: ballots.length,
  };
}

/** The crowd's card for each hop that has closed. None in a race with no votes. */
export function tallyCards(race: PresentedRace, crowd: SeenRun, options: LaneOptions): Card[] {
  return (race.poll ? crowd.hops : []).map((hop, made) => {
    const title = HOP_WORDS.hop({ hop: made + 1 });
    return card(
      dotted(nameOf(crowd, options), title),
      note(title),
      text(stepText(race, hop)),
      ...tallyBlocks(race, made + 1, options.reviews),
    );
  });
}
