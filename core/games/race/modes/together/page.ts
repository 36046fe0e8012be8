import { type Card, card, type Line, note, text, wordCard } from "../../../../cards/card.ts";
import { CROWD, nameOf } from "../../../../cards/pieces.ts";
import { dotted, spansOf } from "../../../../words/text.ts";
import type { Instant } from "../../../events.ts";
import { hopCard, stepText } from "../../cards/hop-card.ts";
import type { LaneOptions } from "../../lanes.ts";
import type { PresentedRace } from "../../present.ts";
import { HOP_WORDS } from "../../words.ts";
import { tallyBlocks, turnoutText, voterBlocks, voteStatus } from "./cards.ts";
import type { SeenVote } from "./seen-poll.ts";

/** What the page shows of a race's votes. */
export interface VotePage {
  /** The viewer's vote on the open hop. */
  readonly own: SeenVote | undefined;
  readonly closesAt: Instant | undefined;
  /** For anyone: how the open hop stands or, at the end, who voted best. */
  readonly status: Line<string>;
  /** For a voter: how the last hop went, and their vote on this one. */
  readonly ballot: Card<string> | undefined;
  /** The crowd's card for each hop that has closed, for its lane. */
  readonly tallies: readonly Card<string>[];
  /** The last hop that closed, with the crowd's top five and each racer's. */
  readonly latest: Card<string> | undefined;
}

export function votePage(race: PresentedRace, options: LaneOptions): VotePage | undefined {
  const crowd = race.runs.find(({ runner }) => runner === CROWD);
  if (!race.poll || !crowd) return undefined;
  const { open, isVoter } = race.poll;
  const { locale, reviews } = options;
  const tallies = crowd.hops.map((hop, made) => {
    const title = HOP_WORDS.hop({ hop: made + 1 });
    return card(
      dotted(nameOf(crowd, options), title),
      note(title),
      text(stepText(race, hop)),
      ...tallyBlocks(race, made + 1, reviews),
    );
  });
  const ballot = open && isVoter && card(HOP_WORDS.hop({ hop: open.hop }), ...voterBlocks(race));
  const latest = crowd.moves > 0 && hopCard(race, crowd.moves, race.runs, options, reviews);
  return {
    own: open?.own,
    closesAt: open?.closesAt,
    status: spansOf(open ? voteStatus(open) : (turnoutText(race, options) ?? ""), locale),
    ballot: ballot ? wordCard(ballot, locale) : undefined,
    tallies: tallies.map((tally) => wordCard(tally, locale)),
    latest: latest ? wordCard(latest, locale) : undefined,
  };
}
