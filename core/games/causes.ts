import { type Block, text } from "../cards/card.ts";
import type { Course, CourseWarning } from "../course/course.ts";
import { clip, count } from "../format.ts";
import { wordModelFault } from "../models/fault.ts";
import { SERVICE_NAMES } from "../service-error.ts";
import { bold } from "../words/text.ts";
import type { Cause } from "./cause.ts";
import type { Closed } from "./events.ts";

/** Why a game or a lane was stopped, as a sentence or two. */
export function causeWords(cause: Cause): string {
  switch (cause.code) {
    case "admin-cancelled":
      return "An admin cancelled it.";
    case "racer-too-slow":
      return "The racer could not finish in time.";
    case "hunt-too-slow":
      return "The hunt could not finish in time.";
    case "long-outage":
      return "The bot was away for too long.";
    case "cannot-post":
      return "The bot can no longer post in the race’s channel.";
    case "wiki-changed":
      return "The bot now takes its pages from another wiki.";
    case "clock-changed":
      return "It was opened while the bot’s clock was wrong.";
    case "lobby-lapsed":
      return "Nobody started it in time.";
    case "nobody-played":
      return "Nobody played.";
    case "match-ended":
      return "Its match was ended.";
    case "over-budget":
      return "Too little of today’s model budget is left for another round.";
    case "wiki-busy":
      return "The wiki’s allowance has no room for another round. Give it a minute.";
    case "no-course":
      return "No course could be had for the next round.";
    case "course-held":
      return "Another open race leads to the next round’s target, and the round would spoil it.";
    case "racer-removed":
      return `${cause.name} is no longer set up.`;
    case "model-failed":
      return wordModelFault(cause.fault);
    case "service-failed": {
      const name = SERVICE_NAMES[cause.service].replace(/^t/, "T");
      const status = cause.status === undefined ? "" : ` (${cause.status})`;
      return cause.transient
        ? `${name} kept failing${status}. Try again later.`
        : `${name} refused us${status}. The operator should run wikirace doctor.`;
    }
    case "worded":
      return clip(cause.words, 500);
  }
}

/** Why a game has no result. Nothing for one that is open, or finished. */
export function stoppedBlocks(closed: Closed | undefined, ...more: readonly string[]): Block[] {
  if (closed?.outcome === "cancelled") return [text("Cancelled by its starter.")];
  if (closed?.outcome !== "void") return [];
  return [text([bold("Stopped."), closed.cause ? ` ${causeWords(closed.cause)}` : ""], ...more)];
}

export function warningWords(course: Course, warning: CourseWarning): string {
  const [start, target] = [clip(course.start, 100), clip(course.target, 100)];
  switch (warning) {
    case "unlinked-target":
      return `Nothing links to ${target}, so nobody may be able to arrive.`;
    case "dead-end-start":
      return `${start} offers no links, so nobody can leave it.`;
    case "no-route":
      return `No route leads from ${start} to ${target} within ${count(course.hopLimit, "hop")}.`;
  }
}
