// What chat, the page and the command line all say of a hunt.

import { count, duration } from "../../format.ts";
import type { Place } from "../../place.ts";
import { pagesRead, type Quest, type Reading, type Unread } from "./hunt.ts";
import { closestPassages } from "./search.ts";

/** Follows a page's name: "is not text (application/pdf)". */
export function obstacleWords({ obstacle, values }: Pick<Unread, "obstacle" | "values">): string {
  const { httpStatus, mediaType = "no type", host, errorCode, wiki, limit } = values ?? {};
  const http = httpStatus ? ` (HTTP ${httpStatus})` : "";
  switch (obstacle) {
    case "not-text":
      return `is not text (${mediaType})`;
    case "needs-javascript":
      return "needs JavaScript to show its text";
    case "refused":
      return `refused us${http}`;
    case "robots":
      return http
        ? `is off limits while its robots.txt fails${http}`
        : "is off limits by the site's robots.txt";
    case "off-site":
      return host
        ? `redirects off the site, to ${host}`
        : "redirects to something that is not a web page";
    case "not-public":
      return "is not a public address";
    case "too-large":
      return limit ? `is larger than ${limit / 1e6} MB` : "has too much markup to read";
    case "too-slow":
      return limit ? `took more than ${duration(limit)}` : "took too long";
    case "too-many-redirects":
      return limit ? `redirects more than ${limit} times` : "redirects too often";
    case "missing":
      return wiki ? `has no text on ${wiki}` : `does not exist${http}`;
    case "unreachable":
      if (http) return `is failing${http}`;
      return errorCode ? `could not be reached (${errorCode})` : "could not be reached";
    case "already-read":
      return "leads to a page that was already read";
  }
}

/** Why a hunt that is over has not found an answer. Scout cannot know that a site has none. */
export function notFoundWords(quest: Quest, readings: readonly Reading[]): string {
  const [first] = readings;
  const pages = pagesRead(readings).length;
  if (first?.status === "unread" && pages === 0) return `${first.address} ${obstacleWords(first)}`;
  const read = `read ${count(pages, "page")} of ${quest.siteName}`;
  if (quest.hunter.basis === "probabilities") return `${read} and none answers that`;
  return closestPassages(readings).length > 0
    ? `${read}, and the closest passage has only some of the question's words`
    : `${read} and met none of the question's words. Try other words, or another start.`;
}

/** Stands over Scout's passages. */
export function closestWords({ hunter }: Quest, passages: number): string {
  const what = passages === 1 ? "passage" : `${passages} passages`;
  return `${hunter.name}'s closest ${what} by shared words, which may not answer:`;
}

export function howToAskScout(platform: Place["platform"]): string {
  const how = platform === "web" ? "and choose Scout" : "with rival:scout";
  return `Scout hunts with no key and no budget: ask again ${how}.`;
}
