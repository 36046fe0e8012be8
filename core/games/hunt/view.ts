// What a viewer sees of a hunt. Chat's messages, the page and the command line are drawn from this.

import { clip } from "../../format.ts";
import { TOP_COUNT } from "../../racers/hop.ts";
import type { Service } from "../../service-error.ts";
import { licenceName, sourceName } from "../../wiki/credit.ts";
import { articleUrl } from "../../wiki/wiki.ts";
import type { Text } from "../../words/text.ts";
import type { Closed } from "../events.ts";
import { isScout, type Lead, type NextLead, pagesRead, type Quest, type Reading } from "./hunt.ts";
import { obstacleText } from "./obstacles.ts";
import { closestPassages, nextSteps, outcome, type PlacedQuote } from "./progress.ts";
import type { Hunt } from "./rules.ts";
import { HUNT_WORDS as WORDS } from "./words.ts";

/** What a finished hunt has to show. */
export interface Finding {
  /** Why nothing was found. Absent when something was. */
  readonly notFound?: Text | undefined;
  /** Jev's exact answer. */
  readonly answer?: PlacedQuote | undefined;
  /** Scout's closest passages, whether or not the first counts as found. */
  readonly passages: readonly PlacedQuote[];
}

interface SeenLead extends Lead {
  readonly url: string | undefined;
  /** It was opened from this page, or is being opened now. */
  readonly opened: boolean;
}

export interface SeenPage {
  /** From 1, in the order in which pages were opened. */
  readonly number: number;
  readonly reading: Reading;
  /** The best few. */
  readonly leads: readonly SeenLead[];
}

type HuntStage =
  | { readonly is: "reading"; readonly waitingFor: Service | undefined }
  | { readonly is: "stopped"; readonly closed: Closed; readonly advice: Text | undefined }
  | ({ readonly is: "finished" } & Finding);

export interface SeenHunt {
  readonly quest: Quest;
  readonly site: Text;
  /** That of the quotes, once there can be any. */
  readonly licence: Text | undefined;
  readonly stage: HuntStage;
  readonly pages: readonly SeenPage[];
  /** Those of the pages that could be read. */
  readonly titles: readonly string[];
  readonly costUsd: number;
  readonly canCancel: boolean;
}

/** A hunt has no secrets, so viewers differ only in what they may press. A channel has no `viewer`. */
export function seenHunt(hunt: Hunt, viewer?: string): SeenHunt {
  const { quest, readings, source, closed } = hunt;
  const onWiki = quest.on === "wiki";
  const site = onWiki ? sourceName(source) : quest.siteName;
  const opening = closed ? [] : nextSteps(quest, readings);
  const urlOf = (address: string): string | undefined =>
    onWiki ? articleUrl(source, address) : address;
  return {
    quest,
    site,
    licence: closed && onWiki ? licenceName(source) : undefined,
    stage: stageOf(hunt, site),
    pages: seenPages(readings, opening, urlOf),
    titles: pagesRead(readings).map(({ title }) => title),
    costUsd: outcome(readings).costUsd,
    canCancel: !closed && viewer !== undefined && viewer === hunt.starter,
  };
}

export function seenPages(
  readings: readonly Reading[],
  opening: readonly NextLead[],
  urlOf: (address: string) => string | undefined = () => undefined,
): SeenPage[] {
  const taken = [...readings, ...opening];
  return readings.map((reading, index) => ({
    number: index + 1,
    reading,
    leads: (reading.status === "read" ? reading.leads.slice(0, TOP_COUNT) : []).map((lead) => ({
      ...lead,
      url: urlOf(lead.address),
      opened: taken.some((step) => step.from === index && step.lead.address === lead.address),
    })),
  }));
}

export function findingOf(quest: Quest, readings: readonly Reading[], site: Text): Finding {
  const { answer, pagesRead: pages } = outcome(readings);
  const passages = isScout(quest) ? closestPassages(readings) : [];
  if (answer) return { answer: isScout(quest) ? undefined : answer, passages };

  const [first] = readings;
  if (first?.status === "unread" && pages === 0) {
    return { notFound: obstacleText(clip(first.address, 300), first, site), passages };
  }
  // Scout cannot know that a site has no answer, only that it met nothing close.
  const scouted = passages.length > 0 ? WORDS.noneClose : WORDS.noSharedWords;
  const why = isScout(quest) ? scouted : WORDS.noneAnswers;
  return { notFound: why({ hunter: quest.hunter.name, pages, site }), passages };
}

function stageOf({ quest, readings, closed, waitingFor, place }: Hunt, site: Text): HuntStage {
  if (!closed) return { is: "reading", waitingFor };
  if (closed.outcome === "finished") return { is: "finished", ...findingOf(quest, readings, site) };
  const modelFailed = closed.cause?.code === "model-failed";
  const advice = modelFailed ? WORDS.askScout({ platform: place.platform }) : undefined;
  return { is: "stopped", closed, advice };
}
