import { type Card, card, type Line, wordCard } from "../../../../cards/card.ts";
import { dotted, inWords, spansOf } from "../../../../words/text.ts";
import type { LaneOptions } from "../../lanes.ts";
import type { ScreenOptions, ScreenParts, SharedScreen } from "../../screen.ts";
import type { SeenRace } from "../../sealing.ts";
import { HOP_WORDS } from "../../words.ts";
import { pollStatus, voterBlocks } from "./cards.ts";

/** What the page shows of a race's votes. */
export interface VotePage {
  /** For anyone: how the open hop stands or, at the end, who voted best. */
  readonly status: Line<string>;
  /** For a voter, while a hop is open: how the last one went, and their vote on this one. */
  readonly ballot: Card<string> | undefined;
  /** How many hops have closed. */
  readonly closed: number;
}

export function votePage(race: SeenRace, options: LaneOptions): VotePage | undefined {
  if (!race.poll) return undefined;
  const { open, isVoter, ballots } = race.poll;
  const { locale } = options;
  const ballot =
    open?.isClosed === false &&
    isVoter &&
    card(HOP_WORDS.hop({ hop: open.hop }), ...voterBlocks(race));
  return {
    status: spansOf(pollStatus(race, options) ?? "", locale),
    ballot: ballot ? wordCard(ballot, locale) : undefined,
    closed: ballots.length,
  };
}

/** The page that the crowd stands on takes the leaders' place. The page adds the last hop's cards. */
export function voteScreen(
  race: SeenRace,
  { title, verdict, routes }: ScreenParts,
  options: ScreenOptions,
): SharedScreen {
  const { locale } = options;
  const { open } = race.poll ?? {};
  const at = open?.closesAt;
  const status = pollStatus(race, options);
  return {
    heading: inWords(verdict ?? dotted(title, open && HOP_WORDS.hop({ hop: open.hop })), locale),
    lede: open ? "" : inWords(title, locale),
    leaders: open ? [{ mark: "🗳️", name: open.from, figure: "", progress: 0 }] : [],
    clock: at === undefined ? undefined : { at, until: "end" },
    news: [...(status ? [status] : []), ...routes].map((line) => spansOf(line, locale)),
    players: [],
    isGathering: open !== undefined,
  };
}
