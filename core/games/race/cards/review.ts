import { type Block, note, text } from "../../../cards/card.ts";
import { chain, nameOf, TITLE_LENGTH, type ViewContext } from "../../../cards/pieces.ts";
import { clip } from "../../../format.ts";
import { type Review, reviewSquares } from "../../../graph/review.ts";
import { someOf } from "../../../words/quantities.ts";
import { sentences, type Text } from "../../../words/text.ts";
import type { PresentedRace } from "../present.ts";
import type { SeenRun } from "../sealing.ts";
import { RESULT_WORDS as WORDS } from "../words.ts";

/** By runner. Only a viewer whose run is over, or a race that is, may be given any. */
export type Reviews = Readonly<Record<string, Review | undefined>>;

/** What a graph says of a race, for one whose run is over. */
export interface Analysis {
  readonly par: number | null;
  readonly reviews: Reviews;
}

/** Marks par, and a link that is on a shortest route. */
export const ON_ROUTE = "⛳";

/** What the review says of one run. */
export function worstHopText({ hops }: SeenRun, { worst }: Review): Text {
  const made = worst && hops[worst.hop - 1];
  if (!worst || !made) return WORDS.allOnRoute;
  const { hop, cost } = worst;
  const to = clip(made.to, TITLE_LENGTH);
  const way = made.link === undefined ? "back" : "link";
  return sentences(
    cost === null ? WORDS.deadEndHop({ hop, to }) : WORDS.costlyHop({ way, hop, to, cost }),
    WORDS.bestLink({ from: clip(made.from, TITLE_LENGTH), best: clip(worst.best, TITLE_LENGTH) }),
  );
}

/** A finisher's own review. */
export function reviewBlocks(run: SeenRun, analysis: Analysis | undefined): Block[] {
  const { par = null, reviews } = analysis ?? {};
  const review = reviews?.[run.runner];
  if (!review || par === null) return [];
  const score =
    run.status === "arrived" && !run.isShared
      ? WORDS.againstPar({ par, over: run.moves - par })
      : WORDS.parIs({ par });
  return [
    text(sentences(reviewSquares(review), score), review.worst && worstHopText(run, review)),
    ...(review.worst ? [note(WORDS.reviewKey)] : []),
  ];
}

export function bestRouteText({ settled }: PresentedRace): Text | undefined {
  const best = settled?.best;
  return (
    best && (best.exact ? WORDS.bestRoute : WORDS.bestKnownRoute)({ route: chain(best.route, 250) })
  );
}

/** Who made par. Undefined where par is not known. */
export function parText({ par, ranked }: PresentedRace, context: ViewContext): Text | undefined {
  if (par === undefined) return undefined;
  const made = ranked.filter(({ status, moves }) => status === "arrived" && moves === par);
  const names = someOf(
    made.map((run) => nameOf(run, context)),
    3,
  );
  return WORDS.madePar({ count: made.length, names });
}
