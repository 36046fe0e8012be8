import { timeSlicer } from "../graph/time-slice.ts";
import { ServiceError } from "../service-error.ts";
import { type Article, linksOf, type Wiki } from "../wiki/wiki.ts";
import type { Text } from "../words/text.ts";
import { type CourseProblem, type CourseWish, courseProblem, type Plan } from "./course.ts";
import { levelGrader, levelOfPar, whyNoLevels } from "./level.ts";
import { noTexts } from "./riddle/riddle.ts";
import { RIDDLE_COURSE_WORDS } from "./riddle/words.ts";
import { COURSE_WORDS as WORDS } from "./words.ts";

/** Planning a pair costs up to two requests. Even a much-linked target rarely fails this often. */
const MAX_PLANS = 8;
/** Passing over a pair costs no request, only a search of the graph. */
const MAX_PAIRS = 400;

export type PlanPair = (start: Article, target: Article) => Promise<Plan | CourseProblem>;

interface Chosen {
  readonly start: Article | undefined;
  readonly target: Article | undefined;
}

/** Draws the ends that were not chosen, for a course that is new and longer than one hop. */
export async function drawCourse(
  wiki: Wiki,
  wish: CourseWish,
  chosen: Chosen,
  plan: PlanPair,
): Promise<Plan | CourseProblem> {
  const obstacle = (wish.level && whyNoLevels(wiki)) ?? unlinkedTarget(wiki, chosen);
  if (obstacle) return noDraw(chosen, obstacle);
  const [wellKnown, startPage] = await Promise.all([
    wiki.wellKnown(wish.random),
    chosen.start && wiki.page(chosen.start.title, "setup"),
  ]);
  const ruledOut = new Set([...wish.banned, ...(startPage ? linksOf(startPage) : [])]);
  const titles = wellKnown.filter((title) => !ruledOut.has(title));
  const suits = await courseTest(wiki, wish, wellKnown, chosen);
  const pause = timeSlicer();

  const outcomes = new Set<CourseProblem["problem"] | "planned">();
  let plansLeft = MAX_PLANS;
  for (const [from, to] of pairs(titles, chosen)) {
    await pause();
    if (!suits(from, to) || (await wish.isKnown?.(from, to))) continue;
    if (plansLeft-- === 0) break;
    const [start, target] = await wiki.lookUp([from, to]);
    if (!start || !target || start.isDisambiguation || target.isDisambiguation) continue;
    if (wish.banned.includes(start.title) || wish.banned.includes(target.title)) continue;
    const renamed = start.title !== from || target.title !== to;
    if (renamed && (await wish.isKnown?.(start.title, target.title))) continue;
    const planned = await plan(start, target).catch(passOver(start, target));
    if (!planned) continue;
    outcomes.add("problem" in planned ? planned.problem : "planned");
    if ("problem" in planned) continue;
    const { toTarget, sections } = planned.startPage;
    if (toTarget.length > 0 || sections.length === 0) continue;
    // A warning about a target that someone chose is theirs to weigh: no other start would mend it.
    if (planned.warning === undefined || chosen.target) return planned;
  }
  // A refusal of one pair names its target, so none of them is passed on.
  if (outcomes.size === 1 && outcomes.has("no-texts")) return noTexts(wiki);
  return noDraw(chosen, noneLeft(chosen, wish));
}

/**
 * For `catch`. A failure that names an article, such as one that is too large to read, is of that
 * pair alone. Nobody chose it, and it could be a riddle's answer next time.
 */
function passOver(...ends: readonly Article[]): (error: unknown) => undefined {
  return (error) => {
    const isOfPair =
      error instanceof ServiceError && ends.some(({ title }) => error.message.includes(title));
    if (!isOfPair) throw error;
  };
}

/** Each title is paired with its neighbour first, so that one poor title spoils few tries. */
function pairs(titles: readonly string[], { start, target }: Chosen): [string, string][] {
  const some = titles.slice(0, MAX_PAIRS);
  if (start) return some.map((title) => [start.title, title]);
  if (target) return some.map((title) => [title, target.title]);
  const all: [string, string][] = [];
  for (let gap = 1; gap < some.length && all.length < MAX_PAIRS; gap++) {
    for (const [at, from] of some.entries()) all.push([from, some.at(at - gap) ?? from]);
  }
  return all;
}

/** Whether a pair can be finished, takes more than one hop and is of the level, as far as is known. */
async function courseTest(
  { graph }: Wiki,
  { banned, hopLimit, level }: CourseWish,
  wellKnown: readonly string[],
  chosen: Chosen,
): Promise<(start: string, target: string) => boolean> {
  if (!graph) return (start, target) => start !== target;
  const grade = level && (chosen.target ? levelOfPar : await levelGrader(graph, wellKnown));
  return (start, target) => {
    const par = (graph.route(start, target, banned)?.length ?? 0) - 1;
    return par > 1 && par <= hopLimit && grade?.(par, target) === level;
  };
}

function unlinkedTarget({ graph }: Wiki, { target }: Chosen): Text | undefined {
  if (!target || graph?.linksTo(target.title) !== 0) return undefined;
  return WORDS.unlinkedTarget({ title: target.title });
}

function noneLeft({ start, target }: Chosen, { level, riddle }: CourseWish): Text {
  const title = (start ?? target)?.title ?? "";
  const chosen = start ? "start" : target ? "target" : "neither";
  if (!level && riddle && !target) return RIDDLE_COURSE_WORDS.noneLeft;
  if (!level) return WORDS.noneLeft({ chosen, title });
  if (start) return WORDS.noneLeftAtLevelFrom({ level, title });
  return target ? WORDS.noneLeftAtLevelTo({ level, title }) : WORDS.noneLeftAtLevel({ level });
}

function noDraw({ start }: Chosen, why: Text): CourseProblem {
  return courseProblem("no-draw", start ? "target" : "start", why);
}
