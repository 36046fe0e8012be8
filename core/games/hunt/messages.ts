import { type Bar, type Block, type Card, heading, note, text } from "../../cards/card.ts";
import { BOARD, type Message } from "../../cards/message.ts";
import { clip, count, dollars, duration, percent } from "../../format.ts";
import { TOP_COUNT } from "../../racers/hop.ts";
import { creditOf } from "../../wiki/credit.ts";
import { articleUrl } from "../../wiki/wiki.ts";
import { bold, type Text } from "../../words/text.ts";
import { stoppedBlocks } from "../causes.ts";
import { chain, dotted, TITLE_LENGTH, waitingBlocks } from "../race/cards/pieces.ts";
import { pagesRead, type Reading } from "./hunt.ts";
import { closestWords, howToAskScout, notFoundWords, obstacleWords } from "./hunt-words.ts";
import type { Hunt } from "./rules.ts";
import { closestPassages, nextSteps, openedFrom, outcome } from "./search.ts";

const PASSAGE_LENGTH = 700;

/** A hunt's board, a card for each page that it opened, and then its ending, so that it comes last. */
export function huntMessages(hunt: Hunt): Message[] {
  const { quest, readings, closed } = hunt;
  const board = huntBoard(hunt);
  const inThread = hunt.cards === "thread";
  const opened = closed ? readings : [...readings, ...nextSteps(quest, readings)];
  const cards = (hunt.cards === "board" ? [] : readings).map((reading, index) => ({
    key: `page-${index + 1}`,
    card: pageCard(hunt, reading, index, openedFrom(index, opened)),
    inThread,
  }));
  const endsBelow = cards.length > 0 && closed !== undefined && closed.outcome !== "cancelled";
  return [
    { key: BOARD, card: board, canWait: !closed },
    ...cards,
    ...(endsBelow ? [{ key: "answer", card: board, inThread }] : []),
  ];
}

function huntBoard(hunt: Hunt): Card {
  const { quest, readings } = hunt;
  const { pagesRead: pages, costUsd } = outcome(readings);
  const titles = pagesRead(readings).map(({ title }) => title);
  const going = [
    text(
      `${quest.hunter.name} is reading ${quest.siteName}…`,
      ...(pages ? [chain(titles, 600)] : []),
    ),
    ...waitingBlocks(hunt.waitingFor ? [hunt.waitingFor] : []),
  ];
  const licence = hunt.closed && quest.on === "wiki" && creditOf(hunt.source, quest.start).licence;
  const read = `${pages} of ${count(quest.pages, "page")} read`;
  return {
    summary: quest.question,
    blocks: [
      heading("🔎 Ask"),
      text([bold(quest.question)]),
      ...(hunt.closed ? ending(hunt) : going),
      note(dotted(quest.hunter.name, quest.siteName, licence, read, dollars(costUsd))),
    ],
  };
}

function ending(hunt: Hunt): Block[] {
  const { quest, closed, place } = hunt;
  const isScout = quest.hunter.basis === "scores";
  const modelFailed = closed?.cause?.code === "model-failed";
  if (closed?.outcome !== "finished")
    return stoppedBlocks(closed, ...(modelFailed ? [howToAskScout(place.platform)] : []));
  return isScout ? passageBlocks(hunt) : answerBlocks(hunt);
}

function answerBlocks({ quest, readings }: Hunt): Block[] {
  const end = outcome(readings);
  if (!end.found) {
    return [text([bold("No answer"), `: ${clip(notFoundWords(quest, readings), 500)}`])];
  }
  const { span, passage } = end.answer;
  const { url, address } = end.page;
  const titles = end.trail.map(({ title }) => title);
  return [
    text(["✅ ", bold(clip(span, 300))], `“${clip(passage, PASSAGE_LENGTH)}”`),
    text(["📍 ", { text: clip(url ?? address, 200), url }], `👣 ${chain(titles, 500)}`),
  ];
}

function passageBlocks({ quest, readings }: Hunt): Block[] {
  const passages = closestPassages(readings);
  const titles = passages[0]?.trail.map(({ title }) => title);
  if (!titles) {
    return [text([bold("No passage"), `: ${clip(notFoundWords(quest, readings), 500)}`])];
  }
  return [
    text([bold(closestWords(quest, passages.length))]),
    ...passages.map(({ passage, page }) =>
      text(["📍 ", titleOf(page)], `“${clip(passage, PASSAGE_LENGTH)}”`),
    ),
    ...(titles.length > 1 ? [text(`👣 ${chain(titles, 200)}`)] : []),
  ];
}

function titleOf({ title, url }: Reading): Text {
  return { text: clip(title, TITLE_LENGTH), url, bold: true };
}

function pageCard(
  { quest, source }: Hunt,
  reading: Reading,
  index: number,
  opened: ReadonlySet<string>,
): Card {
  const summary = `Page ${index + 1} · ${clip(reading.title, TITLE_LENGTH)}`;
  const top = [bold(`Page ${index + 1}`), " · ", titleOf(reading)];
  if (reading.status === "unread") {
    return { summary, blocks: [text([...top, ` ${clip(obstacleWords(reading), 300)}.`])] };
  }
  const isScout = quest.hunter.basis === "scores";
  const figure = (p: number): string => (isScout ? p.toFixed(2) : percent(p));
  const bars = reading.leads.slice(0, TOP_COUNT).map(
    (lead): Bar => ({
      title: clip(lead.title, TITLE_LENGTH),
      url: quest.on === "wiki" ? articleUrl(source, lead.address) : lead.address,
      value: lead.p,
      label: figure(lead.p),
      picked: opened.has(lead.address),
    }),
  );
  const heat = dotted(
    `warmth ${figure(reading.warmth)}`,
    !isScout && `answer ${figure(reading.answerScore)}`,
  );
  const facts = dotted(
    isScout && "scores, not probabilities",
    count(reading.links, "link"),
    `page ${duration(reading.pageMs)}`,
    `${quest.hunter.name} ${duration(reading.modelMs)}`,
    dollars(reading.costUsd),
  );
  return {
    summary,
    blocks: [
      text(top, heat),
      ...(bars.length > 0 ? [{ type: "bars", bars } as const] : []),
      note(facts),
    ],
  };
}
