import type { Fetcher } from "../../core/crawl/fetcher.ts";
import { planQuest, type QuestWish } from "../../core/games/hunt/plan.ts";
import { nextSteps } from "../../core/games/hunt/progress.ts";
import { huntRound } from "../../core/games/hunt/round.ts";
import { RETRY_POLICY } from "../../core/retry.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";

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
