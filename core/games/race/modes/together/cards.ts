import {
  type Bar,
  type Block,
  type Button,
  buttons,
  type Card,
  card,
  note,
  text,
} from "../../../../cards/card.ts";
import type { Message } from "../../../../cards/message.ts";
import { countdown, playerName, TITLE_LENGTH, type ViewContext } from "../../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../../cards/words.ts";
import { clip } from "../../../../format.ts";
import type { ReviewedHop } from "../../../../graph/review.ts";
import { TOP_COUNT } from "../../../../racers/hop.ts";
import { articleUrl } from "../../../../wiki/wiki.ts";
import { durationText, percentText, someOf } from "../../../../words/quantities.ts";
import { bold, dotted, sentences, type Text } from "../../../../words/text.ts";
import { ON_ROUTE } from "../../cards/review.ts";
import type { SeenRace } from "../../sealing.ts";
import { HOP_WORDS, RACE_BUTTON_WORDS } from "../../words.ts";
import { VOTING_MS } from "./rules.ts";
import type { OpenHop, SeenBallot, SeenPoll, SeenVote } from "./seen-poll.ts";
import { TOGETHER_WORDS as WORDS } from "./words.ts";

// What a race's cards say of its votes.

/** Shorter than a racer's, since one card holds both top fives. */
const BAR_TITLE_LENGTH = 60;

const SHARPEST_NAMED = 5;

/** Whether an open hop has a card in the channel. If not, the board says how its vote stands. */
function hasOwnCard({ cards }: SeenRace, { hop }: OpenHop): boolean {
  return cards === "channel" && hop > 1;
}

/** For the board. */
export function voteLines(race: SeenRace): Text[] {
  const { open } = race.poll ?? {};
  if (!open) return [];
  return [voteInvitation(open), ...(hasOwnCard(race, open) ? [] : [voteStatus(open)])];
}

/** A card for each hop that has closed, and one that calls for votes on the next and turns into its card. */
export function voteMessages(
  race: SeenRace,
  cardOf: (hop: number) => Card,
  waysIn: readonly Button[],
): Message[] {
  const { open } = race.poll ?? {};
  const made = Math.max(...race.runs.map(({ hops }) => hops.length));
  const closed = Array.from({ length: made }, (_, i) => ({
    key: `hop-${i + 1}`,
    card: cardOf(i + 1),
  }));
  if (!open || !hasOwnCard(race, open)) return closed;
  const call = card(
    HOP_WORDS.hop({ hop: open.hop }),
    text(voteInvitation(open), voteStatus(open)),
    buttons(...waysIn),
  );
  return [...closed, { key: `hop-${open.hop}`, card: call, canWait: true }];
}

/** Asks the channel to vote. */
function voteInvitation({ hop, from }: OpenHop): Text {
  const button = bold(RACE_BUTTON_WORDS.vote);
  return sentences("🗳️", WORDS.invitation({ button, hop, from: bold(clip(from, TITLE_LENGTH)) }));
}

/** How many have voted, and when the hop closes. */
function voteStatus({ hop, voted, closesAt, isClosed }: OpenHop): Text {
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

/** For a voter's panel: how the last hop went, and where their vote on this one stands, or how well they voted. */
export function voterBlocks({ poll }: SeenRace): Block[] {
  const score = poll && ownScoreText(poll);
  if (score) return [text(score)];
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
  review: ReviewedHop | undefined,
  remarks: readonly Text[],
): Block[] {
  const ballot = poll?.ballots[k - 1];
  if (!ballot) return [];
  const { tally, total } = ballot;
  const onRoute = review?.onRoute ?? [];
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

/** How the open hop stands or, once the race is counted, how many voted and who voted best. */
export function pollStatus({ poll }: SeenRace, context: ViewContext): Text | undefined {
  if (poll?.open) return voteStatus(poll.open);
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

function ownScoreText({ review, ballots }: SeenPoll): Text | undefined {
  const hops = review?.own;
  const of = ballots.filter(({ own }) => own).length;
  return hops === undefined ? undefined : sentences(ON_ROUTE, WORDS.ownScore({ hops, of }));
}

function labelOf({ title, isBack }: SeenVote, length = TITLE_LENGTH): string {
  return `${isBack ? "↩ " : ""}${clip(title, length)}`;
}

function isTied({ tally: [first, second] }: SeenBallot): boolean {
  return second !== undefined && first?.votes === second.votes;
}
