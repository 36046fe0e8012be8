import { type Block, note, text } from "../../../cards/card.ts";
import { clip, count } from "../../../format.ts";
import { type Review, reviewSquares } from "../../../graph/review.ts";
import { bold } from "../../../words/text.ts";
import { places } from "../places.ts";
import type { PresentedRace } from "../present.ts";
import { isLate } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { chain, nameOf, someOf, TITLE_LENGTH, type ViewContext } from "./pieces.ts";

/** By runner. Only a viewer whose run is over, or a race that is, may be given any. */
export type Reviews = Readonly<Record<string, Review | undefined>>;

/** Marks par, and a link that is on a shortest route. */
export const ON_ROUTE = "⛳";

export const REVIEW_KEY = "🟩 closer · 🟨 no closer · 🟥 further";

/** What the review says of one run, in a sentence. */
export function worstHopWords({ hops }: SeenRun, { worst }: Review): string {
  const hop = worst && hops[worst.hop - 1];
  if (!worst || !hop) return "Every hop was on a shortest route.";
  const [from, to, best] = [hop.from, hop.to, worst.best].map((title) => clip(title, TITLE_LENGTH));
  const cost =
    worst.cost === null ? "left no way to the target" : `cost ${count(worst.cost, "hop")}`;
  return `Hop ${worst.hop}, ${hop.link === undefined ? "back " : ""}to ${to}, ${cost}. From ${from}, the best link was ${best}.`;
}

/** A finisher's own review. */
export function reviewBlocks(
  run: SeenRun,
  review: Review | undefined,
  par: number | null,
): Block[] {
  if (!review || run.moves === 0 || par === null) return [];
  const over = run.status === "arrived" ? run.moves - par : undefined;
  const score =
    over === undefined ? "" : over === 0 ? ", and you made it" : `, and you were ${over} over`;
  return [
    text(
      [`${reviewSquares(review)} `, bold(`Par is ${par}`), `${score}.`],
      worstHopWords(run, review),
    ),
    note(REVIEW_KEY),
  ];
}

export function bestWords(race: PresentedRace): string | undefined {
  const best = race.settled?.best;
  if (!best) return undefined;
  const name = best.exact ? "Shortest route" : "Best known route";
  return `${name}, ${count(best.route.length - 1, "hop")}: ${chain(best.route, 250)}`;
}

/** Who made par. Undefined where par is not known. */
export function parWords({ settled, runs }: PresentedRace, at: ViewContext): string | undefined {
  if (!settled?.best?.exact) return undefined;
  const par = settled.best.route.length - 1;
  const made = places(runs).filter(
    (run) => run.status === "arrived" && run.moves === par && !isLate(run),
  );
  return `${
    made.length > 0
      ? someOf(
          made.map((run) => nameOf(run, at)),
          3,
        )
      : "Nobody"
  } made par.`;
}

export function bestBlocks(race: PresentedRace, at: ViewContext): Block[] {
  const [best, par] = [bestWords(race), parWords(race, at)];
  return best ? [text(`🧭 ${best}`, ...(par ? [`${ON_ROUTE} ${par}`] : []))] : [];
}
