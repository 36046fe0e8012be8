import { Unreadable } from "../../reading/unreadable.ts";
import { sourceName } from "../../wiki/credit.ts";
import type { Article, Wiki } from "../../wiki/wiki.ts";
import { type CourseProblem, courseProblem, type Plan } from "../course.ts";
import { findPhrases, findWord, namesOf } from "./find-names.ts";
import { RIDDLE_COURSE_WORDS as WORDS } from "./words.ts";
import { writeClue } from "./write-clue.ts";

// What a riddle adds to the planning of a course. A refusal names only a target that was typed.

const MAX_QUESTION_LENGTH = 300;

/** A question as it is shown: on one line, and without the quotes that it was typed in. */
export function tidyQuestion(typed: string): string {
  const line = typed
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.replace(/^["“„«]([^"“”„«»]*)["”“»]$/, "$1").trim();
}

/** What is wrong with a tidied question, as far as can be told before its target is looked up. */
export function questionProblem(question: string, target: string): CourseProblem | undefined {
  if (!/[^\s\p{P}]/u.test(question))
    return courseProblem("bad-question", "target", WORDS.emptyQuestion);
  if (question.length > MAX_QUESTION_LENGTH) {
    return courseProblem(
      "bad-question",
      "target",
      WORDS.longQuestion({ most: MAX_QUESTION_LENGTH }),
    );
  }
  return target === "" ? courseProblem("bad-question", "target", WORDS.noTarget) : undefined;
}

/** The question, if there is one, and otherwise the opening of the target's article. */
export async function clueFor(
  wiki: Wiki,
  target: Article,
  question: string | undefined,
): Promise<string[] | CourseProblem> {
  const { title } = target;
  if (question !== undefined) {
    const words = answerIn(question, target);
    if (words === undefined) return [question];
    return courseProblem("bad-question", "target", WORDS.holdsAnswer({ words }));
  }
  const text = await wiki.text(title, "setup").catch((error: unknown) => {
    if (!(error instanceof Unreadable)) throw error;
  });
  if (text?.page.lead === "") {
    return courseProblem(
      "no-texts",
      "target",
      WORDS.noText({ source: sourceName(wiki.source), title }),
    );
  }
  const clue = text ? writeClue(target, text) : undefined;
  return clue ?? courseProblem("no-clue", "target", WORDS.noClue({ title }));
}

/**
 * The words of a question that give its answer away: a redirect, or all the words of the title.
 * "Which ocean is the largest?" may have Pacific Ocean for its answer.
 */
function answerIn(question: string, target: Article): string | undefined {
  const { words, phrases } = namesOf(target);
  const [whole] = findPhrases(question, phrases);
  const each = words.flatMap((word) => findWord(question, word)[0] ?? []);
  const spans = whole ? [whole] : each.length === words.length ? each : [];
  return spans.map(({ from, to }) => question.slice(from, to)).join(" ") || undefined;
}

/** A warning is shown to everyone, and tells of the target, so a riddle is refused in its place. */
export function withoutWarning(plan: Plan): Plan | CourseProblem {
  if (!plan.warning) return plan;
  const { start, target, hopLimit } = plan.course;
  return courseProblem(
    "unreachable",
    "target",
    WORDS.unreachable({ start, target, hops: hopLimit }),
  );
}

export function noTexts({ source }: Wiki): CourseProblem {
  return courseProblem("no-texts", "target", WORDS.noTexts({ source: sourceName(source) }));
}
