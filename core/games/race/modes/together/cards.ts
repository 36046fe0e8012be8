import { type Bar, type Block, note, text } from "../../../../cards/card.ts";
import {
  CROWD,
  countdown,
  playerName,
  TITLE_LENGTH,
  type ViewContext,
} from "../../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../../cards/words.ts";
import { clip } from "../../../../format.ts";
import { TOP_COUNT } from "../../../../racers/hop.ts";
import { articleUrl } from "../../../../wiki/wiki.ts";
import { durationText, percentText, someOf } from "../../../../words/quantities.ts";
import { bold, dotted, sentences, type Text } from "../../../../words/text.ts";
import { ON_ROUTE, type Reviews } from "../../cards/review.ts";
import type { SeenRace } from "../../sealing.ts";
import { RACE_BUTTON_WORDS } from "../../words.ts";
import { VOTING_MS } from "./rules.ts";
import type { OpenHop, SeenBallot, SeenVote } from "./seen-poll.ts";
import { TOGETHER_WORDS as WORDS } from "./words.ts";

// What a race's cards say of its votes. In a race with none, each of these says nothing.

/** Shorter than a racer's, since one card holds both top fives. */
const BAR_TITLE_LENGTH = 60;

const SHARPEST_NAMED = 5;

/** Whether an open hop has a card in the channel. If not, the board says how its vote stands. */
export function hasOwnCard({ cards }: SeenRace, { hop }: OpenHop): boolean {
  return cards === "channel" && hop > 1;
}

/** For the board. */
export function voteLines(race: SeenRace): Text[] {
  const { open } = race.poll ?? {};
  if (!open) return [];
  return [voteInvitation(open), ...(hasOwnCard(race, open) ? [] : [voteStatus(open)])];
}

/** Asks the channel to vote. */
export function voteInvitation({ hop, from }: OpenHop): Text {
  const button = bold(RACE_BUTTON_WORDS.vote);
  return sentences("🗳️", WORDS.invitation({ button, hop, from: bold(clip(from, TITLE_LENGTH)) }));
}

/** How many have voted, and when the hop closes. */
export function voteStatus({ hop, voted, closesAt, isClosed }: OpenHop): Text {
  const time = durationText(VOTING_MS);
  if (isClosed) return WORDS.closed({ hop });
  if (voted === 0) return WORDS.closesAfterFirst({ time });
  return sentences(
    WORDS.voted({ count: voted }),
    closesAt !== undefined &&
      sentences(
        WORDS.closes({ when: countdown(closesAt, CARD_WORDS.within({ time })) }),
        WORDS.hidden,
      ),
  );
}

/** For a voter's panel: how the last hop went, and where their vote on this one stands. */
export function voterBlocks({ poll }: SeenRace): Block[] {
  if (!poll?.open || poll.open.isClosed) return [];
  const { open, ballots } = poll;
  const { own } = open;
  const last = ballots.at(-1);
  const title = clip(own?.title ?? "", TITLE_LENGTH);
  return [
    text(
      last && !own && outcomeText(last, ballots.length),
      own
        ? sentences(
            "✅",
            bold(WORDS.ownVote({ way: own.isBack ? "back" : "link", title })),
            WORDS.mayChange,
          )
        : sentences("🗳️", bold(WORDS.choose)),
      voteStatus(open),
    ),
  ];
}

function outcomeText(ballot: SeenBallot, hop: number): Text | undefined {
  const { tally, total, own } = ballot;
  const [winner] = tally;
  if (!winner) return undefined;
  const title = labelOf(winner);
  return sentences(
    isTied(ballot)
      ? WORDS.wonOnTie({ title, hop })
      : WORDS.won({ title, hop, votes: winner.votes, total }),
    own && labelOf(own) !== title && WORDS.youVoted({ title: labelOf(own) }),
  );
}

/** The top five of hop k, as shares of the vote. `remarks` join its small print. */
export function tallyBlocks(
  { poll, source }: SeenRace,
  k: number,
  reviews: Reviews,
  remarks: readonly Text[] = [],
): Block[] {
  const ballot = poll?.ballots[k - 1];
  if (!ballot) return [];
  const { tally, total } = ballot;
  const onRoute = reviews[CROWD]?.hops[k - 1]?.onRoute ?? [];
  const bars = tally.slice(0, TOP_COUNT).map(
    (count, i): Bar => ({
      title: labelOf(count, BAR_TITLE_LENGTH),
      url: articleUrl(source, count.title),
      value: count.votes / total,
      label: sentences(percentText(count.votes / total), onRoute.includes(count.title) && ON_ROUTE),
      picked: i === 0,
    }),
  );
  return [
    { type: "bars", bars },
    note(dotted(WORDS.votes({ votes: total }), isTied(ballot) && WORDS.tie, ...remarks)),
  ];
}

/** For the result: how many voted, and who voted best. */
export function turnoutText({ poll }: SeenRace, context: ViewContext): Text | undefined {
  if (!poll?.review) return undefined;
  const { turnout, sharpest, most } = poll.review;
  const names = someOf(
    sharpest.map((voter) => bold(playerName(voter, context))),
    SHARPEST_NAMED,
  );
  return sentences(
    "🗳️",
    WORDS.turnout({ count: turnout }),
    sharpest.length > 0 && WORDS.sharpest({ names, hops: most, of: poll.ballots.length }),
  );
}

/** For a voter, once it is over: how well they voted. */
export function ownScoreText({ poll }: SeenRace): Text | undefined {
  const hops = poll?.review?.own;
  const of = poll?.ballots.filter(({ own }) => own).length ?? 0;
  return hops === undefined ? undefined : sentences(ON_ROUTE, WORDS.ownScore({ hops, of }));
}

function labelOf({ title, isBack }: SeenVote, length = TITLE_LENGTH): string {
  return `${isBack ? "↩ " : ""}${clip(title, length)}`;
}

function isTied({ tally: [first, second] }: SeenBallot): boolean {
  return second !== undefined && first?.votes === second.votes;
}
