import { createFetcher } from "../../core/crawl/fetcher.ts";
import { count, dollars, duration, percent, squares } from "../../core/format.ts";
import { isScout, type Quest, type Reading } from "../../core/games/hunt/hunt.ts";
import { obstacleReason } from "../../core/games/hunt/obstacles.ts";
import { planQuest } from "../../core/games/hunt/plan.ts";
import { nextSteps, outcome, type PlacedQuote } from "../../core/games/hunt/progress.ts";
import { type HuntParts, huntRound } from "../../core/games/hunt/round.ts";
import { isUnanswered, wikipediaLanguage } from "../../core/games/hunt/start.ts";
import { findingOf, type SeenPage, seenPages } from "../../core/games/hunt/view.ts";
import { HUNT_WORDS as WORDS } from "../../core/games/hunt/words.ts";
import { TOP_COUNT } from "../../core/racers/hop.ts";
import { retrying } from "../../core/retry.ts";
import { ServiceError } from "../../core/service-error.ts";
import { english, sentences } from "../../core/words/text.ts";
import { InputError, type Settings } from "../settings.ts";
import { EXIT, print, printJson, SPOKEN_RETRY, tell } from "../terminal.ts";
import { withClients } from "./clients.ts";

interface AskOptions {
  readonly pages?: number | undefined;
  readonly racer?: string | undefined;
  readonly trace?: boolean | undefined;
  readonly json?: boolean | undefined;
}

const NOTHING_READ = {
  found: false,
  answer: null,
  passage: null,
  url: null,
  path: [],
  passages: [],
  pagesRead: 0,
  costUsd: 0,
  pages: [],
};

/** Hunts for an answer on a site or the wiki, and gives the exit code. */
export function askInTerminal(
  settings: Settings,
  question: string,
  site: string | undefined,
  { pages, racer, trace = false, json = false }: AskOptions,
): Promise<number> {
  const WIKI_LANG = wikipediaLanguage(site ?? "") ?? settings.WIKI_LANG;
  return withClients({ ...settings, WIKI_LANG }, async ({ wiki, racers: { decider } }) => {
    const quest = await retrying(
      () =>
        planQuest({ question, site, pages, rival: racer }, wiki, { wikis: () => wiki, decider }),
      SPOKEN_RETRY,
    );
    if ("problem" in quest) {
      const message = english(quest.message);
      if (!isUnanswered(quest)) throw new InputError(message);
      if (json) printJson({ question, ...NOTHING_READ, hunter: quest.hunter?.name, message });
      else print(message);
      return EXIT.notReached;
    }

    const fetcher = createFetcher({ allowLocal: true, contact: settings.WIKI_CONTACT });
    const parts = { wiki, fetcher, decider, retry: SPOKEN_RETRY };
    const readings = await hunt(quest, parts, trace).catch(offerScout).finally(fetcher.close);
    if (json) printJson(toJson(quest, readings));
    else print(...drawFinding(quest, readings));

    if (outcome(readings).answer) return EXIT.done;
    const [first] = readings;
    const isDown = first?.status === "unread" && /^(unreachable|too-slow)$/.test(first.obstacle);
    return isDown ? EXIT.serviceFailed : EXIT.notReached;
  });
}

async function hunt(quest: Quest, parts: HuntParts, trace: boolean): Promise<readonly Reading[]> {
  const readings: Reading[] = [];
  while (nextSteps(quest, readings).length > 0) {
    const before = readings.length;
    readings.push(...(await huntRound(quest, readings, parts)));
    for (const page of seenPages(readings, nextSteps(quest, readings)).slice(before)) {
      const { reading, number } = page;
      if (trace) tell(...drawPage(quest, page), "");
      // The finding itself says why the first page could not be read.
      else if (reading.status === "unread" && number > 1) {
        tell(`${reading.address} ${obstacleReason(reading)}`);
      }
    }
  }
  return readings;
}

function offerScout(error: unknown): never {
  if (!(error instanceof ServiceError) || error.failure.service !== "jev") throw error;
  const message = `${error.message} Scout hunts with no key: add --racer scout.`;
  throw new ServiceError(message, error.failure);
}

function drawPage(quest: Quest, { number, reading, leads }: SeenPage): string[] {
  const from = reading.from === undefined ? "" : ` · from page ${reading.from + 1}`;
  const head = `Page ${number} · ${reading.address}`;
  if (reading.status === "unread") return [`${head} ${obstacleReason(reading)}${from}`];
  const bars = leads.map(({ title, p, opened }) => {
    const label = isScout(quest) ? p.toFixed(2) : percent(p);
    return `${squares({ value: p, picked: opened })} ${label.padStart(4)}  ${title}`;
  });
  const facts = [
    count(reading.links, "link"),
    `page ${duration(reading.pageMs)}`,
    ...(isScout(quest)
      ? ["scores, not probabilities"]
      : [`${quest.hunter.name} ${duration(reading.modelMs)}`, dollars(reading.costUsd)]),
  ];
  const answer = isScout(quest) ? "" : ` · answer ${reading.answerScore.toFixed(2)}`;
  const heat = `warmth ${reading.warmth.toFixed(2)}${answer}`;
  return [head + from, heat, ...bars, facts.join(" · ")];
}

function drawFinding(quest: Quest, readings: readonly Reading[]): string[] {
  const hunter = quest.hunter.name;
  const { pagesRead, costUsd } = outcome(readings);
  const { notFound, answer, passages } = findingOf(quest, readings, quest.siteName);
  const read = `${count(pagesRead, "page")} of ${quest.siteName}`;
  if (answer) {
    const effort = `${hunter} found it after reading ${read}, for ${dollars(costUsd)}`;
    return [answer.span, "", answer.passage, "", effort, ...drawSource(answer)];
  }
  const closest = english(WORDS.closest({ hunter, passages: passages.length }));
  const quotes = passages.flatMap((each) => ["", each.passage, ...drawSource(each)]);
  if (!notFound) return [closest, ...quotes, "", `${hunter} read ${read}`];
  const verdict = english(sentences(WORDS.notFound, notFound));
  return passages.length > 0 ? [verdict, "", closest, ...quotes] : [verdict];
}

function drawSource({ page, trail }: PlacedQuote): string[] {
  return [trail.map(({ title }) => title).join(" → "), ...(page.url ? [page.url] : [])];
}

function toJson(quest: Quest, readings: readonly Reading[]): object {
  const { answer, pagesRead, costUsd } = outcome(readings);
  const { notFound, passages } = findingOf(quest, readings, quest.siteName);
  const sourceOf = (quote?: PlacedQuote): object => ({
    passage: quote?.passage ?? null,
    url: quote?.page.url ?? null,
    path: quote?.trail.map(({ address }) => address) ?? [],
  });
  return {
    question: quest.question,
    site: quest.siteName,
    hunter: quest.hunter.name,
    basis: quest.hunter.basis,
    found: answer !== undefined,
    answer: answer?.span ?? null,
    ...sourceOf(answer),
    message: notFound && english(notFound),
    ...(isScout(quest) && {
      passages: passages.map((each) => ({ title: each.page.title, ...sourceOf(each) })),
    }),
    pagesRead,
    costUsd,
    pages: readings.map((reading) =>
      reading.status === "read"
        ? { ...reading, passages: undefined, leads: reading.leads.slice(0, TOP_COUNT) }
        : { ...reading, reason: obstacleReason(reading) },
    ),
  };
}
