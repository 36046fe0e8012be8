import { type Block, text } from "../cards/card.ts";
import { TITLE_LENGTH } from "../cards/pieces.ts";
import type { Course, CourseWarning } from "../course/course.ts";
import { clip } from "../format.ts";
import { modelFaultText } from "../models/fault.ts";
import { RETRY_FOR_MS, SERVICE_TEXT, type Service } from "../service-error.ts";
import { durationText, listOf } from "../words/quantities.ts";
import { bold, sentences, type Text } from "../words/text.ts";
import type { Cause } from "./cause.ts";
import type { Closed } from "./events.ts";
import { CAUSE_WORDS, GAME_WORDS as WORDS } from "./words.ts";

// What any game says when it is stopped, is held up, or may not be finished.

/** Why a game or a racer was stopped, as a sentence or two. */
export function causeText(cause: Cause): Text {
  switch (cause.code) {
    case "racer-removed":
      return CAUSE_WORDS.racerRemoved(cause);
    case "model-failed":
      return modelFaultText(cause.fault);
    case "service-failed": {
      const status = cause.status === undefined ? "" : ` (${cause.status})`;
      const words = cause.transient ? CAUSE_WORDS.keptFailing : CAUSE_WORDS.refusedUs;
      return words({ service: cause.service, status });
    }
    case "worded":
      return clip(cause.words, 500);
    default:
      return CAUSE_WORDS[cause.code];
  }
}

/** Why a game has no result. Nothing for one that is open, or finished. */
export function stoppedBlock(closed: Closed | undefined, ...more: readonly Text[]): Block | false {
  if (closed?.outcome === "cancelled") return text(WORDS.cancelled);
  if (closed?.outcome !== "void") return false;
  return text(sentences(bold(WORDS.stopped), closed.cause && causeText(closed.cause)), ...more);
}

/** The services that are being retried, if there are any. */
export function waitingBlock(services: readonly Service[], more?: Text | false): Block | false {
  if (services.length === 0) return false;
  const names = bold(listOf(services.map((service) => SERVICE_TEXT[service])));
  const bound = WORDS.keepsTrying({ time: durationText(RETRY_FOR_MS) });
  return text(sentences("⏳", WORDS.waiting({ services: names }), more, bound));
}

export function warningText({ start, target, hopLimit }: Course, warning: CourseWarning): Text {
  return WORDS[warning]({
    start: clip(start, TITLE_LENGTH),
    target: clip(target, TITLE_LENGTH),
    hops: hopLimit,
  });
}
