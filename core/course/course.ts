import { z } from "zod";
import type { Page, Priority, Wiki } from "../wiki/wiki.ts";
import { english, type Text } from "../words/text.ts";
import type { Level } from "./level.ts";

export const DEFAULT_HOP_LIMIT = 12;

export const Course = z.object({
  start: z.string(),
  target: z.string(),
  /** The target in one line. Empty when the wiki has none. */
  description: z.string(),
  lang: z.string(),
  hopLimit: z.int().positive(),
  banned: z.array(z.string()),
  /** Only a riddle has one. `clueAt` says how much of it a runner is given. */
  clue: z.array(z.string()).optional(),
});
export type Course = z.infer<typeof Course>;

/** The redirects to a course's target and to its banned articles. */
export const Aliases = z.object({ target: z.array(z.string()), banned: z.array(z.string()) });
export type Aliases = z.infer<typeof Aliases>;

export const NO_ALIASES: Aliases = { target: [], banned: [] };

/** A page as one race offers it to every runner. */
export interface FrozenPage extends Page {
  /** The links that arrive: the target, or redirects to it. */
  readonly toTarget: readonly string[];
}

export function freeze(page: Page, course: Course, aliases: Aliases): FrozenPage {
  const banned = new Set([...course.banned, ...aliases.banned]);
  const target = new Set([course.target, ...aliases.target]);
  const sections = page.sections
    .map((section) => ({ ...section, links: section.links.filter((link) => !banned.has(link)) }))
    .filter(({ links }) => links.length > 0);
  const toTarget = sections.flatMap(({ links }) => links.filter((link) => target.has(link)));
  return { ...page, sections, toTarget };
}

/** Reads a race's frozen page by any title that leads to it. One attempt, like the wiki's calls. */
export type ReadPage = (title: string) => Promise<FrozenPage | undefined>;

/** Reads pages from the wiki and freezes them. Keeping the first copy of each is up to the caller. */
export function freezingReader(
  wiki: Wiki,
  priority: Priority,
  { course, aliases }: Pick<Plan, "course" | "aliases">,
): ReadPage {
  return async (title) => {
    const page = await wiki.page(title, priority);
    return page && freeze(page, course, aliases);
  };
}

export interface CourseWish {
  /** As typed. A missing end is drawn at random. */
  readonly start?: string | undefined;
  readonly target?: string | undefined;
  readonly hopLimit: number;
  /** Canonical titles. */
  readonly banned: readonly string[];
  readonly random: () => number;
  /** How hard a drawn course should be. It needs a graph. */
  readonly level?: Level | undefined;
  /** Gives the course a clue, from its target's article. */
  readonly riddle?: boolean | undefined;
  /** As typed. It makes the course a riddle, and is its only clue. */
  readonly question?: string | undefined;
  /** Lets a draw pass over courses that the space has seen. */
  readonly isKnown?: ((start: string, target: string) => Promise<boolean>) | undefined;
}

/** Why a course may be impossible. "no-route" means none within the hop limit. */
export const CourseWarning = z.enum(["unlinked-target", "dead-end-start", "no-route"]);
export type CourseWarning = z.infer<typeof CourseWarning>;

export interface Plan {
  readonly course: Course;
  readonly aliases: Aliases;
  readonly startPage: FrozenPage;
  /** A riddle never has one. */
  readonly warning?: CourseWarning | undefined;
}

export interface CourseProblem {
  readonly problem:
    | ("missing" | "ambiguous" | "identical" | "banned" | "too-long" | "no-draw")
    | ("no-texts" | "no-clue" | "bad-question" | "unreachable");
  readonly end: "start" | "target";
  /** Names the cause and the near titles: "No article called “Napolean”. Did you mean Napoleon?" */
  readonly text: Text;
  /** The same in English, for the command line and the logs. */
  readonly message: string;
  /** The near titles or the meanings, best first. */
  readonly offers: readonly string[];
  /** Set when both ends are wrong. `text` then names both, and the other fields are the start's. */
  readonly ends?: { readonly start: CourseProblem; readonly target: CourseProblem };
}

export function courseProblem(
  problem: CourseProblem["problem"],
  end: CourseProblem["end"],
  text: Text,
  offers: readonly string[] = [],
): CourseProblem {
  return { problem, end, text, message: english(text), offers };
}

/** What to show under each end that is wrong. */
export function fieldProblems(
  problem: CourseProblem,
): (Pick<CourseProblem, "text" | "offers"> & { readonly field: CourseProblem["end"] })[] {
  const each = problem.ends ? [problem.ends.start, problem.ends.target] : [problem];
  return each.map(({ end, text, offers }) => ({ field: end, text, offers }));
}
