import { createFetcher } from "../../core/crawl/fetcher.ts";
import { count, dollars, duration, percent, squares } from "../../core/format.ts";
import type { Quest, Reading } from "../../core/games/hunt/hunt.ts";
import { closestWords, notFoundWords, obstacleWords } from "../../core/games/hunt/hunt-words.ts";
import { planQuest } from "../../core/games/hunt/plan.ts";
import { type HuntParts, huntRound } from "../../core/games/hunt/round.ts";
import {
  closestPassages,
  nextSteps,
  type Outcome,
  openedFrom,
  outcome,
  type PlacedPassage,
} from "../../core/games/hunt/search.ts";
import { wikipediaLanguage } from "../../core/games/hunt/start.ts";
import { TOP_COUNT } from "../../core/racers/hop.ts";
import { retrying } from "../../core/retry.ts";
import { ServiceError } from "../../core/service-error.ts";
import { InputError, type Settings } from "../settings.ts";
import { EXIT, print, printJson, tell } from "../terminal.ts";
import { SPOKEN_RETRY, withClients } from "./clients.ts";

export interface AskOptions {
  readonly pages?: number | undefined;
  readonly racer?: string | undefined;
  readonly trace?: boolean | undefined;
  readonly json?: boolean | undefined;
}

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
    if ("problem" in quest) throw new InputError(quest.message);

    const fetcher = createFetcher({ allowLocal: true, contact: settings.WIKI_CONTACT });
    const parts = { wiki, fetcher, decider, retry: SPOKEN_RETRY };
    const readings = await hunt(quest, parts, trace).catch(offerScout).finally(fetcher.close);
    const end = outcome(readings);
    if (json) printJson(toJson(quest, end, readings));
    else print(...drawOutcome(quest, end, readings));

    if (end.found) return EXIT.done;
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
    const next = nextSteps(quest, readings);
    for (const [index, reading] of [...readings.entries()].slice(before)) {
      if (trace) tell(...drawReading(quest, reading, index + 1, openedFrom(index, next)), "");
      // The outcome itself says why the first page could not be read.
      else if (reading.status === "unread" && index > 0) {
        tell(`${reading.address} ${obstacleWords(reading)}`);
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

function drawReading(
  { hunter }: Quest,
  reading: Reading,
  number: number,
  opened: ReadonlySet<string>,
): string[] {
  const from = reading.from === undefined ? "" : ` · from page ${reading.from + 1}`;
  const head = `Page ${number} · ${reading.address}`;
  if (reading.status === "unread") return [`${head} ${obstacleWords(reading)}${from}`];
  const isScout = hunter.basis === "scores";
  const bars = reading.leads.slice(0, TOP_COUNT).map(({ address, title, p }) => {
    const label = isScout ? p.toFixed(2) : percent(p);
    return `${squares({ value: p, picked: opened.has(address) })} ${label.padStart(4)}  ${title}`;
  });
  const facts = [
    count(reading.links, "link"),
    `page ${duration(reading.pageMs)}`,
    ...(isScout
      ? ["scores, not probabilities"]
      : [`${hunter.name} ${duration(reading.modelMs)}`, dollars(reading.costUsd)]),
  ];
  const answer = isScout ? "" : ` · answer ${reading.answerScore.toFixed(2)}`;
  const heat = `warmth ${reading.warmth.toFixed(2)}${answer}`;
  return [head + from, heat, ...bars, facts.join(" · ")];
}

function drawOutcome(quest: Quest, end: Outcome, readings: readonly Reading[]): string[] {
  const { hunter, siteName } = quest;
  const read = `${count(end.pagesRead, "page")} of ${siteName}`;
  const passages = hunter.basis === "scores" ? closestPassages(readings) : [];
  if (passages.length > 0) {
    const quotes = passages.flatMap((each) => ["", each.passage, ...drawSource(each)]);
    return [closestWords(quest, passages.length), ...quotes, "", `${hunter.name} read ${read}`];
  }
  if (!end.found) return [notFoundWords(quest, readings)];
  const effort = `${hunter.name} found it after reading ${read}, for ${dollars(end.costUsd)}`;
  return [end.answer.span, "", end.answer.passage, "", effort, ...drawSource(end)];
}

function drawSource({ page, trail }: Pick<PlacedPassage, "page" | "trail">): string[] {
  return [trail.map(({ title }) => title).join(" → "), ...(page.url ? [page.url] : [])];
}

function toJson(quest: Quest, end: Outcome, readings: readonly Reading[]): object {
  const result = end.found
    ? {
        answer: end.answer.span,
        passage: end.answer.passage,
        url: end.page.url ?? null,
        path: end.trail.map(({ address }) => address),
      }
    : { answer: null, passage: null, url: null, path: [], message: notFoundWords(quest, readings) };
  const passages = closestPassages(readings).map(({ passage, page, trail }) => ({
    passage,
    title: page.title,
    url: page.url ?? null,
    path: trail.map(({ address }) => address),
  }));
  return {
    question: quest.question,
    site: quest.siteName,
    hunter: quest.hunter.name,
    basis: quest.hunter.basis,
    found: end.found,
    ...result,
    ...(quest.hunter.basis === "scores" && { passages }),
    pagesRead: end.pagesRead,
    costUsd: end.costUsd,
    pages: readings.map((reading) =>
      reading.status === "read"
        ? { ...reading, passages: undefined, leads: reading.leads.slice(0, TOP_COUNT) }
        : { ...reading, reason: obstacleWords(reading) },
    ),
  };
}
