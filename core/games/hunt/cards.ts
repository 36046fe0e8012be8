import { type Block, type Card, card, heading, note, text } from "../../cards/card.ts";
import { BOARD, type Message } from "../../cards/message.ts";
import { chain, TITLE_LENGTH } from "../../cards/pieces.ts";
import { clip } from "../../format.ts";
import { dollarsText, durationText } from "../../words/quantities.ts";
import { bold, dotted, sentences, type Text } from "../../words/text.ts";
import { stoppedBlock, waitingBlock } from "../causes.ts";
import type { GameView } from "../game-view.ts";
import { isScout, type Reading } from "./hunt.ts";
import { excerpt, MAX_PASSAGE_LENGTH } from "./hunters/excerpt.ts";
import { obstacleText } from "./obstacles.ts";
import type { PlacedQuote } from "./progress.ts";
import type { Hunt } from "./rules.ts";
import { type Finding, type SeenHunt, type SeenPage, seenHunt } from "./view.ts";
import { HUNT_WORDS as WORDS } from "./words.ts";

/** A passage that is not the answer is shown only round its closest sentence. */
const EXCERPT_LENGTH = 400;

export const HUNT_VIEW: GameView<Hunt> = {
  title: () => WORDS.title,
  threadName: ({ quest }) => quest.question,
  messages: huntMessages,
};

/** The question, a card for each page, and then the ending, so that it comes last. */
function huntMessages(hunt: Hunt): Message[] {
  const seen = seenHunt(hunt);
  const { quest, stage } = seen;
  // Scout reads several pages a second, and its figures are not worth a channel's attention.
  const inThread = hunt.cards === "thread" || isScout(quest);
  const pages = (hunt.cards === "board" ? [] : seen.pages).map((page) => ({
    key: `page-${page.number}`,
    card: pageCard(seen, page),
    inThread,
  }));
  if (stage.is !== "finished" || pages.length === 0) {
    return [{ key: BOARD, card: huntCard(seen), canWait: stage.is === "reading" }, ...pages];
  }
  const question = text(bold(quest.question));
  return [
    { key: BOARD, card: card(quest.question, heading(WORDS.heading), question, effortNote(seen)) },
    ...pages,
    {
      key: "answer",
      card: card(quest.question, question, ...findingBlocks(seen, stage), creditNote(seen)),
    },
  ];
}

/** The question with how its hunt stands, or ended. */
export function huntCard(seen: SeenHunt): Card {
  const { question } = seen.quest;
  return card(
    question,
    heading(WORDS.heading),
    text(bold(question)),
    ...stageBlocks(seen),
    effortNote(seen),
  );
}

export function pageCard({ quest, site }: SeenHunt, { number, reading, leads }: SeenPage): Card {
  const page = WORDS.page({ number });
  const summary = dotted(page, clip(reading.title, TITLE_LENGTH));
  if (reading.status === "unread") {
    return card(summary, text(dotted(bold(page), obstacleText(titleOf(reading), reading, site))));
  }
  const figure = (p: number): Text =>
    isScout(quest) ? WORDS.score({ score: p }) : WORDS.probability({ p });
  const bars = leads.map(({ title, url, p, opened }) => ({
    title: clip(title, TITLE_LENGTH),
    url,
    value: p,
    label: figure(p),
    picked: opened,
  }));
  const figures = dotted(
    WORDS.warmth({ figure: figure(reading.warmth) }),
    !isScout(quest) && WORDS.answerScore({ figure: figure(reading.answerScore) }),
  );
  const facts = dotted(
    isScout(quest) && WORDS.onlyScores,
    WORDS.links({ links: reading.links }),
    WORDS.loadTime({ time: durationText(reading.pageMs) }),
    WORDS.thinkingTime({ hunter: quest.hunter.name, time: durationText(reading.modelMs) }),
    dollarsText(reading.costUsd),
  );
  return card(
    summary,
    text(dotted(bold(page), titleOf(reading)), figures),
    bars.length > 0 && { type: "bars", bars },
    note(facts),
  );
}

function stageBlocks(seen: SeenHunt): (Block | false | undefined)[] {
  const { quest, site, stage, titles } = seen;
  switch (stage.is) {
    case "reading":
      return [
        text(
          WORDS.reading({ hunter: quest.hunter.name, site }),
          titles.length > 0 && chain(titles, 600),
        ),
        waitingBlock(stage.waitingFor ? [stage.waitingFor] : []),
      ];
    case "stopped":
      return [stoppedBlock(stage.closed), text(stage.advice)];
    case "finished":
      return findingBlocks(seen, stage);
  }
}

function findingBlocks({ quest }: SeenHunt, { notFound, answer, passages }: Finding): Block[] {
  if (answer) {
    const { url, address } = answer.page;
    return [
      text(["✅ ", bold(clip(answer.span, 300))], quoted(answer.passage)),
      text(["📍 ", { text: clip(url ?? address, 200), url }], trailLine(answer)),
    ];
  }
  const [first] = passages;
  const closest = WORDS.closest({ hunter: quest.hunter.name, passages: passages.length });
  return [
    text(
      notFound && sentences(bold(WORDS.notFound), notFound),
      first && (notFound ? closest : bold(closest)),
    ),
    ...passages.map(({ passage, page }, at) => {
      const isFound = at === 0 && !notFound;
      const shown = isFound ? passage : excerpt(quest.question, passage, EXCERPT_LENGTH);
      return text(["📍 ", titleOf(page)], quoted(shown));
    }),
    text(first && first.trail.length > 1 && trailLine(first)),
  ];
}

function effortNote({ quest, site, licence, titles, costUsd }: SeenHunt): Block {
  const read = WORDS.pagesRead({ read: titles.length, budget: quest.pages });
  return note(dotted(quest.hunter.name, site, licence, read, dollarsText(costUsd)));
}

function creditNote({ site, licence }: SeenHunt): Block {
  return note(dotted(site, licence));
}

function quoted(passage: string): Text {
  // The headings that a passage stands under come on top of its own length.
  return WORDS.quoted({ passage: clip(passage, MAX_PASSAGE_LENGTH + 200) });
}

function trailLine({ trail }: PlacedQuote): Text {
  return [
    "👣 ",
    chain(
      trail.map(({ title }) => title),
      300,
    ),
  ];
}

function titleOf({ title, url }: Reading): Text {
  return { text: clip(title, TITLE_LENGTH), url, bold: true };
}
