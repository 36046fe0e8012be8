import type { Fetcher } from "../../core/crawl/fetcher.ts";
import { planQuest, type QuestWish } from "../../core/games/hunt/plan.ts";
import { nextSteps } from "../../core/games/hunt/progress.ts";
import { huntRound } from "../../core/games/hunt/round.ts";
import { textsIn, unmarked } from "../../core/reading/document.ts";
import { RETRY_POLICY } from "../../core/retry.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";
import type { PackQuestion } from "./pack-questions.ts";

/** A whole hunt with no key. One on the wiki needs no fetcher. */
export async function scoutHunts(wish: QuestWish, wiki: Wiki, fetcher?: Fetcher) {
  const parts = { wiki, wikis: () => wiki, fetcher, decider: undefined, retry: RETRY_POLICY };
  const quest = await planQuest(wish, wiki, parts);
  const readings = [];
  while (!("problem" in quest) && nextSteps(quest, readings).length > 0) {
    readings.push(...(await huntRound(quest, readings, parts)));
  }
  return { quest, readings };
}

/** Whether a question's article holds its answer, so that there is something to find. */
export async function isAnswerable([, article, answer]: PackQuestion, wiki: Wiki) {
  const text = await wiki.text(article, "setup");
  const texts = text?.document.sections.flatMap(({ blocks }) => blocks.flatMap(textsIn)) ?? [];
  return texts.some((words) => answer.test(unmarked(words)));
}
