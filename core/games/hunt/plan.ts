import { clip } from "../../format.ts";
import type { Decider } from "../../models/decide.ts";
import { tidy } from "../../reading/content.ts";
import type { Wiki, Wikis } from "../../wiki/wiki.ts";
import { type Hunter, isScout, MAX_PAGES, MAX_QUESTION_LENGTH, type Quest } from "./hunt.ts";
import { findStart, findStarts, type QuestProblem, withoutQuotes } from "./start.ts";
import { QUEST_WORDS as WORDS } from "./words.ts";

const DEFAULT_PAGES = { site: 5, wiki: 15 };

export interface QuestWish {
  /** As typed. */
  readonly question: string;
  /** A domain, a URL or an article title. With none, the wiki's search gives the start. */
  readonly site?: string | undefined;
  readonly pages?: number | undefined;
  /** Who hunts, as typed: jev or scout. By default Jev does, if it is set up. */
  readonly rival?: string | undefined;
}

interface PlanParts {
  /** For an address in another of Wikipedia's languages. */
  readonly wikis: Wikis;
  /** With none, Scout hunts. */
  readonly decider: Decider | undefined;
}

/** Turns what was typed into a quest. It asks only the wiki, in one attempt like the wiki's calls. */
export async function planQuest(
  wish: QuestWish,
  wiki: Wiki,
  { wikis, decider }: PlanParts,
): Promise<Quest | QuestProblem> {
  const question = withoutQuotes(tidy(wish.question)).toWellFormed();
  if (question.length > MAX_QUESTION_LENGTH) {
    const message = WORDS.longQuestion({ limit: MAX_QUESTION_LENGTH });
    return { problem: "too-long", field: "question", message };
  }
  if (!/[\p{L}\p{N}]/u.test(question)) {
    const message = WORDS.noQuestion;
    return { problem: "empty", field: "question", message };
  }
  const { pages } = wish;
  if (pages !== undefined && !(Number.isInteger(pages) && pages >= 1 && pages <= MAX_PAGES)) {
    const message = WORDS.badBudget({ most: MAX_PAGES });
    return { problem: "out-of-range", field: "pages", message };
  }

  const hunter = chooseHunter(wish.rival ?? "", decider);
  if ("problem" in hunter) return hunter;

  const start = await findStart(question, tidy(wish.site ?? ""), wiki, wikis);
  if ("problem" in start) return { ...start, hunter };
  const quest = { question, ...start, pages: pages ?? DEFAULT_PAGES[start.on], hunter };
  if (!isScout(quest)) return { ...quest, otherStarts: undefined };
  const isFromTitle = start.on === "wiki" && !start.otherStarts;
  const [bearing] = isFromTitle ? await findStarts(question, wikis(start.lang)) : [];
  return { ...quest, bearing };
}

function chooseHunter(typed: string, decider: Decider | undefined): Hunter | QuestProblem {
  const name = withoutQuotes(tidy(typed)).toLowerCase();
  if (name === "scout" || (name === "" && !decider)) return { name: "Scout", basis: "scores" };
  if (decider && ["", "jev", decider.name.toLowerCase()].includes(name)) {
    return { name: decider.name, basis: "probabilities" };
  }
  const message = name === "jev" ? WORDS.noKey : WORDS.noSuchHunter({ name: clip(name, 40) });
  return { problem: "bad-rival", field: "rival", message };
}
