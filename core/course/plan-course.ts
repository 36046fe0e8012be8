import { capitalised, exactTitle, isTooLong, tidyTitle } from "../wiki/titles.ts";
import type { Article, Wiki } from "../wiki/wiki.ts";
import { sentences } from "../words/text.ts";
import {
  type Course,
  type CourseProblem,
  type CourseWarning,
  type CourseWish,
  courseProblem,
  freeze,
  type Plan,
} from "./course.ts";
import { type End, settleEnd, tooLong } from "./course-end.ts";
import { drawCourse, type PlanPair } from "./draw-course.ts";
import { clueFor, questionProblem, tidyQuestion, withoutWarning } from "./riddle/riddle.ts";
import { COURSE_WORDS as WORDS } from "./words.ts";

/** Turns what was typed into a course that can be raced. One attempt, like the wiki's calls. */
export async function planCourse(wiki: Wiki, wish: CourseWish): Promise<Plan | CourseProblem> {
  const typed = { start: tidyTitle(wish.start ?? ""), target: tidyTitle(wish.target ?? "") };
  const question = wish.question === undefined ? undefined : tidyQuestion(wish.question);
  const badQuestion = question !== undefined && questionProblem(question, typed.target);
  if (badQuestion) return badQuestion;

  // The start page loads meanwhile. Its failure matters only if the titles turn out to be good.
  const early = isLikelyAsWritten(typed.start)
    ? wiki.page(capitalised(typed.start), "setup")
    : undefined;
  early?.catch(() => {});
  const [foundStart, foundTarget, ...foundBans] = await wiki.lookUp([
    exactTitle(wish.start ?? ""),
    exactTitle(wish.target ?? ""),
    ...wish.banned,
  ]);
  const bans = foundBans.filter((article) => article !== undefined);
  const banned = [...new Set(wish.banned.map((title, at) => foundBans[at]?.title ?? title))];

  async function settle(end: End, found?: Article): Promise<Article | CourseProblem | undefined> {
    if (typed[end] === "") return undefined;
    if (isTooLong(typed[end])) return tooLong(end);
    const settled = await settleEnd(wiki, end, typed[end], found);
    if ("problem" in settled || !banned.includes(settled.title)) return settled;
    return courseProblem("banned", end, WORDS.banned({ title: settled.title, end }));
  }

  async function plan(start: Article, target: Article): Promise<Plan | CourseProblem> {
    if (start.title === target.title) {
      return courseProblem("identical", "target", WORDS.identical({ title: start.title }));
    }
    const loaded = await early;
    const page = loaded?.title === start.title ? loaded : await wiki.page(start.title, "setup");
    if (!page) {
      return courseProblem("missing", "start", WORDS.pageGone({ title: start.title }));
    }
    const course: Course = {
      start: page.title,
      target: target.title,
      description: target.description,
      lang: wiki.lang,
      hopLimit: wish.hopLimit,
      banned,
    };
    const aliases = { target: [...target.aliases], banned: bans.flatMap((ban) => ban.aliases) };
    const planned = { course, aliases, startPage: freeze(page, course, aliases) };
    return { ...planned, warning: await warningFor(wiki, planned) };
  }

  const start = await settle("start", foundStart);
  const target = await settle("target", foundTarget);
  if (start && "problem" in start) {
    if (!target || !("problem" in target)) return start;
    const both = sentences(start.text, target.text);
    return {
      ...courseProblem(start.problem, "start", both, start.offers),
      ends: { start, target },
    };
  }
  if (target && "problem" in target) return target;

  const complete = (planPair: PlanPair): Promise<Plan | CourseProblem> =>
    start && target
      ? planPair(start, target)
      : drawCourse(wiki, { ...wish, banned }, { start, target }, planPair);
  if (!wish.riddle && question === undefined) return complete(plan);

  const chosenClue = target && (await clueFor(wiki, target, question));
  if (chosenClue && "problem" in chosenClue) return chosenClue;
  const riddle = await complete(async (from, to) => {
    const clue = chosenClue ?? (await clueFor(wiki, to, undefined));
    if ("problem" in clue) return clue;
    const planned = await plan(from, to);
    return "problem" in planned ? planned : { ...planned, course: { ...planned.course, clue } };
  });
  return "problem" in riddle ? riddle : withoutWarning(riddle);
}

/** "NAPOLEON" and "new york" are seldom titles as they stand, and a guess would cost a request. */
function isLikelyAsWritten(title: string): boolean {
  const allCapitals = title === title.toUpperCase() && title !== title.toLowerCase();
  const lowerCaseWords = title !== title.toUpperCase() && /^\P{Lu}+ \P{Lu}+$/u.test(title);
  return title !== "" && !allCapitals && !lowerCaseWords;
}

async function warningFor(wiki: Wiki, plan: Plan): Promise<CourseWarning | undefined> {
  const { start, target, banned, hopLimit } = plan.course;
  if (plan.startPage.toTarget.length > 0) return undefined;
  if (!(await wiki.isLinkedTo(target))) return "unlinked-target";
  if (plan.startPage.sections.length === 0) return "dead-end-start";
  if (!wiki.graph) return undefined;
  const route = wiki.graph.route(start, target, banned);
  return route && route.length - 1 <= hopLimit ? undefined : "no-route";
}
