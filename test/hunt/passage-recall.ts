import { closestPassages } from "../../core/games/hunt/progress.ts";
import { textsIn, unmarked } from "../../core/reading/document.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";
import type { PackQuestion } from "./pack-questions.ts";
import { scoutHunts } from "./scout-hunts.ts";

/** Whether a question's article holds its answer, so that there is something to find. */
export async function isAnswerable([, article, answer]: PackQuestion, wiki: Wiki) {
  const text = await wiki.text(article, "setup");
  const texts = text?.document.sections.flatMap(({ blocks }) => blocks.flatMap(textsIn)) ?? [];
  return texts.some((words) => answer.test(unmarked(words)));
}

/** The place of the first of Scout's passages that holds the answer, from 1, or 0 if none does. */
export async function answerPlace([question, , answer]: PackQuestion, wiki: Wiki) {
  const { readings } = await scoutHunts({ question }, wiki);
  return 1 + closestPassages(readings).findIndex(({ passage }) => answer.test(passage));
}
