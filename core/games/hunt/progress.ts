import {
  CLOSEST_PASSAGES,
  type NextLead,
  pagesRead,
  type Quest,
  type Quote,
  type Read,
  type Reading,
} from "./hunt.ts";

const OPENED_TOGETHER = 2;

/** A page that cannot be read costs no budget, but a site full of them must still end a hunt. */
const SPARE_TRIES = 5;

/** What each hop takes off a lead's worth, so that of two equal leads the nearer goes first. */
const HOP_DISCOUNT = 0.85;

/** Jev rounds to two decimals, so anything less is a plain no. */
const FAINTEST_LEAD = 0.02;

/** The start had no link to beat: a trail that warms outranks it, and one that cools sinks below. */
const PROMISE = { warming: 0.9, start: 0.5, cooling: 0.3 };

/** A quote, with the page that it is from and the pages that led there. */
export interface PlacedQuote extends Quote {
  readonly page: Read;
  /** It ends with `page`. */
  readonly trail: readonly Reading[];
}

interface Outcome {
  readonly pagesRead: number;
  readonly costUsd: number;
  /** Absent while nothing is found. */
  readonly answer: PlacedQuote | undefined;
}

/** The leads to open next, best first. Empty when the hunt is over. */
export function nextSteps(quest: Quest, readings: readonly Reading[]): readonly NextLead[] {
  if (readings.length === 0) {
    const starts = [quest.start, ...(quest.otherStarts ?? [])].slice(0, quest.pages);
    return starts.map((address) => ({ lead: { address, title: address, p: 1 } }));
  }
  const pagesLeft = quest.pages - pagesRead(readings).length;
  const room = Math.min(OPENED_TOGETHER, pagesLeft, triesLeft(quest, readings));
  const toBeat = bestAnswered(readings)?.answerScore ?? 0;
  const taken = tried(readings);
  const ranked = readings
    .flatMap((page, from) => {
      if (page.status !== "read") return [];
      const counts = promise(page) * HOP_DISCOUNT;
      const distance = HOP_DISCOUNT ** trailTo(page, readings).length;
      return page.leads
        .filter(({ p }) => p >= FAINTEST_LEAD && p * counts > toBeat)
        .map((lead) => ({ lead, from, worth: lead.p * counts * distance }));
    })
    .sort((a, b) => b.worth - a.worth);

  const steps: NextLead[] = [];
  for (const { lead, from } of ranked) {
    if (steps.length >= room) break;
    if (!taken.has(lead.address)) steps.push({ lead, from });
    taken.add(lead.address);
  }
  return steps;
}

/** How the hunt stands. It is final once `nextSteps` is empty. */
export function outcome(readings: readonly Reading[]): Outcome {
  const read = pagesRead(readings);
  const costUsd = read.reduce((sum, page) => sum + page.costUsd, 0);
  const page = bestAnswered(readings);
  const answer = page?.answer && { ...page.answer, page, trail: trailTo(page, readings) };
  return { pagesRead: read.length, costUsd, answer };
}

/** Scout's closest passages of the whole hunt, best first. */
export function closestPassages(readings: readonly Reading[]): readonly PlacedQuote[] {
  const all = pagesRead(readings).flatMap((page) => {
    // A hunt that an earlier release stored has one passage a page, as its answer.
    const stored = page.answer ? [{ ...page.answer, closeness: page.answerScore }] : [];
    return (page.passages ?? stored).map((passage) => ({ ...passage, page }));
  });
  all.sort((a, b) => b.closeness - a.closeness);
  const distinct: PlacedQuote[] = [];
  for (const { span, passage, page } of all) {
    // Sites repeat a footer or a notice on every page.
    if (distinct.some((kept) => kept.passage === passage)) continue;
    const trail = trailTo(page, readings);
    if (distinct.push({ span, passage, page, trail }) === CLOSEST_PASSAGES) break;
  }
  return distinct;
}

/** How many more leads could be opened, at the very most. */
export function triesLeft(quest: Quest, readings: readonly Reading[]): number {
  return quest.pages + SPARE_TRIES - readings.length;
}

/** Every address that was opened or landed on. */
export function tried(readings: readonly Reading[]): Set<string> {
  return new Set(readings.flatMap(({ lead, address }) => [lead.address, address]));
}

/** What a page's links count for. Far from the answer every page is cold, so the trend counts too. */
function promise(page: Read): number {
  if (page.from === undefined) return Math.max(page.warmth, PROMISE.start);
  const gain = (page.leads[0]?.p ?? 0) / page.lead.p;
  return Math.max(page.warmth, gain > 1 ? PROMISE.warming : PROMISE.cooling * gain);
}

/** Scout has an answer only when the closest of all its passages is one. */
function bestAnswered(readings: readonly Reading[]): Read | undefined {
  const worth = (page: Read): number => page.passages?.[0]?.closeness ?? page.answerScore;
  const [best] = pagesRead(readings).toSorted((a, b) => worth(b) - worth(a));
  return best?.answer && best;
}

function trailTo(page: Reading, readings: readonly Reading[]): readonly Reading[] {
  const before = page.from === undefined ? undefined : readings[page.from];
  return before ? [...trailTo(before, readings), page] : [page];
}
