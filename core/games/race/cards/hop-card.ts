import { type Bar, type Block, buttons, type Card, card, note, text } from "../../../cards/card.ts";
import { clipped, nameOf, step, TITLE_LENGTH, type ViewContext } from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { clip } from "../../../format.ts";
import type { ReviewedHop } from "../../../graph/review.ts";
import { chargeText } from "../../../models/cost.ts";
import { type Hop, spentOn, TOP_COUNT } from "../../../racers/hop.ts";
import { articleUrl } from "../../../wiki/wiki.ts";
import { dollarsText, durationText, numberText, percentText } from "../../../words/quantities.ts";
import { bold, dotted, sentences, type Text } from "../../../words/text.ts";
import { isPlayed } from "../kinds.ts";
import { chooserOf } from "../modes/index.ts";
import { raceButton } from "../offers.ts";
import type { PresentedRace } from "../present.ts";
import { isLate } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { HOP_WORDS as WORDS } from "../words.ts";
import { ON_ROUTE, type Reviews } from "./review.ts";

const TWO_PLACES = { minimumFractionDigits: 2, maximumFractionDigits: 2 };

/** The most players that a card names, and the characters that they share. */
const PICKS_SHOWN = 20;
const PICKS_LENGTH = 1400;

/** A step's titles may be this many times as long as a bar's. */
const STEP_ROOM = 3;

/** Its text never changes, so the message is edited once: into the reveal. */
export function sealedCard(race: PresentedRace, hop: number): Card {
  const line = dotted(bold(WORDS.hop({ hop })), WORDS.hidden);
  return card(line, text(line), buttons(raceButton(race, "myPanel")));
}

/** Hop k of the given runs: a shared run's top five, each racer's, and then the players' picks. */
export function hopCard(
  race: PresentedRace,
  k: number,
  runs: readonly SeenRun[],
  context: ViewContext,
  reviews: Reviews = {},
): Card {
  const made = runs.filter((run) => !isLate(run) && run.hops.length >= k);
  const leads = [...made.filter(({ isShared }) => isShared), ...made.filter(({ racer }) => racer)];
  const players = made.filter((run) => !hasTopFive(run));
  const lead = leads[0]?.hops[k - 1];
  const shown = players.slice(0, PICKS_SHOWN);
  const count = players.length - shown.length;
  const title = WORDS.hop({ hop: k });
  return card(
    dotted(title, lead && step(lead.from, lead.to)),
    !lead && text(bold(title)),
    ...leads.flatMap((run) =>
      topFiveBlocks(race, run, k, {
        name: nameOf(run, context),
        review: reviews[run.runner]?.hops[k - 1],
        titleLength: TITLE_LENGTH / race.racers.length,
        remarks: run.isShared ? rankings(race, k, run, context) : [],
      }),
    ),
    text(
      ...shown.map((run) => pickLine(race, k, run, PICKS_LENGTH / shown.length, context)),
      count > 0 && CARD_WORDS.andMore({ count }),
    ),
  );
}

interface HopLook {
  readonly name: Text;
  readonly review: ReviewedHop | undefined;
  readonly titleLength: number;
  /** What joins the small print of a shared run. */
  readonly remarks?: readonly Text[];
  /** Whether to give milliseconds and fractions of a cent. By default, where nobody plays. */
  readonly precise?: boolean;
  /** The card stands under its racer's name, in a column of its own. */
  readonly inLane?: boolean;
}

/** Whether a run's hops were each chosen among ranked links. */
export function hasTopFive({ racer, isShared }: SeenRun): boolean {
  return racer !== undefined || isShared;
}

/** Hop k of such a run: its step, its top five, and how it was picked. */
export function topFiveBlocks(
  race: PresentedRace,
  run: SeenRun,
  k: number,
  look: HopLook,
): Block[] {
  const hop = run.hops[k - 1];
  if (!hop) return [];
  const { name, review, remarks = [], precise = !isPlayed(race) } = look;
  const title = WORDS.hop({ hop: k });
  // Many racers share one card, and it must fit.
  const made = stepText(race, hop, look.titleLength * STEP_ROOM);
  const head = look.inLane ? [note(title), text(made)] : [text(dotted(bold(title), name, made))];
  const chooser = run.isShared && chooserOf(race);
  if (chooser) return [...head, ...chooser.choiceBlocks(race, k, review, remarks)];
  const bars = barsOf(race, hop, look);
  const onRoute = Boolean(review?.onRoute?.length) && WORDS.onRoute({ mark: ON_ROUTE });
  return [
    ...head,
    ...(bars.length > 0 ? [{ type: "bars", bars } as const] : []),
    note(dotted(hopFacts(name, run.hops.slice(0, k), precise), onRoute)),
  ];
}

/** The top five. A pick from further down, where a better link was no hop, takes the last row. */
function barsOf(
  race: PresentedRace,
  { thought, link }: Hop,
  { titleLength, review }: HopLook,
): Bar[] {
  const ranking = thought?.ranking ?? [];
  const picked = ranking.slice(TOP_COUNT).filter(({ title }) => title === link);
  return [...ranking.slice(0, TOP_COUNT - picked.length), ...picked].map(({ title, p }) => ({
    title: clip(title, titleLength),
    url: articleUrl(race.source, title),
    value: p,
    label: sentences(
      thought?.basis === "scores" ? numberText(p, TWO_PLACES) : percentText(p),
      review?.onRoute?.includes(title) && ON_ROUTE,
    ),
    picked: title === link,
  }));
}

/** The small print of the last of these hops: how it was picked, among how many, and what it took. */
function hopFacts(name: Text, hops: readonly Hop[], precise: boolean): Text {
  const thought = hops.at(-1)?.thought;
  if (!thought) return "";
  const { basis, links, wikiMs, modelMs } = thought;
  const how = dotted(basis !== "probabilities" && WORDS[basis], WORDS.links({ links }));
  if (!precise) return how;
  const spent = spentOn(hops);
  return dotted(
    how,
    WORDS.wikiTime({ time: durationText(wikiMs) }),
    ["probabilities", "scores", "answer"].includes(basis) && sentences(name, durationText(modelMs)),
    spent.unpriced ? chargeText(spent) : WORDS.spent({ sum: dollarsText(spent.costUsd) }),
  );
}

function pickLine(
  race: PresentedRace,
  k: number,
  run: SeenRun,
  room: number,
  context: ViewContext,
): Text {
  const hop = run.hops[k - 1];
  if (!hop) return "";
  const name = nameOf(run, context);
  const made = `${hop.link === undefined ? "↩" : "→"} ${clip(hop.to, room / 2)}${flag(race, hop)}`;
  const rest = dotted(made, ...rankings(race, k, run, context));
  const nameLength = context.names.get(run.runner)?.slice(0, 32).length ?? 0;
  return sentences(bold(name), clipped(rest, Math.max(room, 60) - nameLength));
}

/** Where a player's pick stood in a racer's ranking, told on the first card that shows both. */
function rankings(race: PresentedRace, k: number, player: SeenRun, context: ViewContext): Text[] {
  const racer = race.runs.find((run) => run.hops.slice(0, k).some(hasRanking));
  if (!racer) return [];
  const rival = nameOf(racer, context);
  return player.hops.slice(0, k).flatMap(({ from, link }, i) => {
    const j = racer.hops.slice(0, k).findIndex((hop) => hop.from === from && hasRanking(hop));
    const ranking = racer.hops[j]?.thought?.ranking;
    if (!ranking || link === undefined || Math.max(i, j) !== k - 1) return [];
    // Most links get nothing, and their order among themselves means nothing.
    const liked = ranking.filter(({ p }) => p > 0);
    const place = liked.findIndex(({ title }) => title === link) + 1;
    const words =
      i === k - 1 ? [WORDS.unranked, WORDS.ranked] : [WORDS.unrankedEarlier, WORDS.rankedEarlier];
    return words[Number(place > 0)]?.({ rival, place, title: clip(link, 40) }) ?? [];
  });
}

function hasRanking(hop: Hop): boolean {
  return Boolean(hop.thought?.ranking.length);
}

function stepText(race: PresentedRace, hop: Hop, room: number): Text {
  return [bold(step(clip(hop.from, room), clip(hop.to, room))), flag(race, hop)];
}

function flag(race: PresentedRace, hop: Hop): string {
  return hop.to === race.course.target ? " 🏁" : "";
}
