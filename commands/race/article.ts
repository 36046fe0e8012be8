import { setTimeout as sleep } from "node:timers/promises";
import { articleInBrief } from "../../core/course/race-articles.ts";
import { cutAhead } from "../../core/games/race/panel/passages.ts";
import type { Race } from "../../core/games/race/race.ts";
import type { RaceArticle } from "../../core/reading/document.ts";
import type { Page } from "../../core/wiki/wiki.ts";
import type { Runtime } from "../../jobs/runtime.ts";

/** A pick may already have waited 800 ms for its page, and chats want an answer within 3 s. */
const QUICK_TEXT_MS = 1000;

/**
 * The text of a race's frozen page. A link's number is what a pick of it carries. If the wiki is
 * slow or failing this gives the lead and every link, and a slow load goes on for the next call.
 */
export async function raceArticleOf(
  rt: Runtime,
  race: Race,
  page: Page,
  withinMs = QUICK_TEXT_MS,
): Promise<RaceArticle> {
  const wiki = rt.wikis(race.course.lang);
  // Only a chat shows an article in passages.
  const ready = race.place.platform === "web" ? (text: RaceArticle) => text : cutAhead;
  const whole = rt.pins
    .article(page, wiki, race.source)
    .then(ready)
    .catch((err: unknown) => {
      rt.log.warn({ race: race.id, err }, "an article's text would not load");
    });
  const article = await Promise.race([whole, sleep(withinMs, undefined, { ref: false })]);
  return article ?? ready(articleInBrief(page, wiki.lang, race.source));
}
