import { clipped } from "../../core/cards/pieces.ts";
import type { CourseProblem, Plan } from "../../core/course/course.ts";
import { planCourse } from "../../core/course/plan-course.ts";
import { clip } from "../../core/format.ts";
import { warningText } from "../../core/games/causes.ts";
import { MATCH_LIMITS, type MatchTerms } from "../../core/games/match/events.ts";
import { modeOfRound } from "../../core/games/match/modes.ts";
import { rulesFor } from "../../core/games/race/modes/index.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { retrying } from "../../core/retry.ts";
import { tidyTitle } from "../../core/wiki/titles.ts";
import { sentences, type Text } from "../../core/words/text.ts";
import { bannedIn, setUpRetries } from "../../jobs/games/open-game.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { courseClaim, targetClaim } from "../../jobs/store/claims.ts";
import type { Caller } from "../command.ts";
import { languageHint } from "../locale.ts";
import { Refused } from "../refusals.ts";
import { INPUT_WORDS as WORDS } from "../table/words.ts";
import type { MatchOptions } from "./commands.ts";
import { type CourseEnds, readCourseList } from "./course-list.ts";
import { MATCH_OPTION_WORDS } from "./words.ts";

const USUAL_ROUNDS = 5;

const UNITS = / ?(rounds?|min(ute)?s?|m|teams?)$/i;

/** A number of rounds, minutes or teams, as in "5" or "3 min". Undefined if none was typed. */
export function readCount(
  name: keyof typeof MATCH_LIMITS,
  typed: string | undefined,
): number | undefined {
  const text = tidyTitle(typed ?? "").normalize("NFKC");
  if (text === "" || (name === "teams" && /^(0|no|none|off)$/i.test(text))) return undefined;
  const { least, most } = MATCH_LIMITS[name];
  const number = Number(/^\d+$/.exec(text.replace(UNITS, ""))?.[0]);
  if (number >= least && number <= most) return number;
  throw new Refused(
    "bad-option",
    WORDS.notInRange({ typed: clip(text, 40), option: name, least, most }),
    { field: name },
  );
}

/** The format, with the rounds and teams that go with it. */
export function readFormat(
  options: Pick<MatchOptions, "format" | "rounds" | "teams">,
  courses: number,
): Pick<MatchTerms, "format" | "rounds" | "teams"> {
  const typed = tidyTitle(options.format ?? "").normalize("NFKC");
  const [rounds, teams] = [readCount("rounds", options.rounds), readCount("teams", options.teams)];
  const refusal = (field: string, why: Text): Refused => new Refused("bad-option", why, { field });
  if (/^(points?)?$/i.test(typed)) return { rounds: roundsFor(rounds, courses), teams };
  if (!/^(knock[ -]?outs?|ko|cup)$/i.test(typed))
    throw refusal("format", MATCH_OPTION_WORDS.notAFormat({ typed: clip(typed, 40) }));
  if (rounds) throw refusal("rounds", MATCH_OPTION_WORDS.knockoutRounds);
  if (teams) throw refusal("teams", MATCH_OPTION_WORDS.knockoutTeams);
  return { format: "knockout", rounds: MATCH_LIMITS.rounds.most };
}

/** "Coffee -> Moon; Tea -> Mars", as typed. */
export function readCourses(typed = ""): CourseEnds[] {
  const list = readCourseList(typed);
  if ("problem" in list) throw badCourse(list.problem);
  const { most } = MATCH_LIMITS.rounds;
  if (list.length > most) throw badCourse(WORDS.tooManyCourses({ courses: list.length, most }));
  return list;
}

/** The courses by their canonical titles. Every one that cannot be raced is named at once. */
export async function checkCourses(
  rt: Runtime,
  caller: Caller,
  settings: SpaceSettings,
  terms: MatchTerms,
): Promise<CourseEnds[]> {
  const space = spaceOf(caller.place);
  const wiki = rt.wikis(terms.lang);
  const isRiddle = (round: number): boolean =>
    rulesFor("round", { mode: modeOfRound(terms, round) }).secretTarget === true;
  const rules = {
    hopLimit: settings.hopLimit,
    banned: bannedIn(settings, wiki),
    random: rt.random,
  };
  const courses: CourseEnds[] = [];
  const faults: Text[] = [];
  let hint: Text | false = false;
  async function planOf(
    { start, target }: CourseEnds,
    riddle: boolean,
  ): Promise<Plan | CourseProblem> {
    const wish = { start, target, riddle, ...rules };
    const plan = await retrying(() => planCourse(wiki, wish), setUpRetries(rt));
    // Only the wiki can tell "1. Coffee" from "1. FC Köln".
    const unnumbered = start.replace(/^\d+\. /, "");
    const mayBeListed = "problem" in plan && plan.end === "start" && unnumbered !== start;
    return mayBeListed ? planOf({ start: unnumbered, target }, riddle) : plan;
  }
  for (const [i, ends] of terms.courses.entries()) {
    const number = i + 1;
    const plan = await planOf(ends, isRiddle(number));
    const fault =
      "problem" in plan ? plan.text : plan.warning && warningText(plan.course, plan.warning);
    if (fault) faults.push(WORDS.courseProblem({ number, problem: fault }));
    if ("problem" in plan && plan.problem === "missing") hint = languageHint(rt, caller, wiki.lang);
    if ("problem" in plan) continue;
    const { start, target } = plan.course;
    if (courses.some((one) => one.start === start && one.target === target))
      faults.push(WORDS.courseTwice({ number }));
    const holders = await Promise.all(
      [courseClaim, targetClaim].map((claim) => rt.claims.holder(space, claim(plan.course))),
    );
    if (holders.some(Boolean)) faults.push(WORDS.courseSpoils({ number, target }));
    courses.push({ start, target });
  }
  if (faults.length > 0) throw badCourse(clipped(sentences(...faults, hint), 1500));

  // Only a draw can tell that a wiki has no texts to make clues from, and nobody should gather first.
  const drawn = Array.from({ length: terms.rounds }, (_, i) => i + 1).slice(courses.length);
  const trial = drawn.some(isRiddle) && (await planOf({ start: "", target: "" }, true));
  if (trial && "problem" in trial && trial.problem === "no-texts")
    throw new Refused("bad-option", trial.text, { field: "mode" });
  return courses;
}

/** With no number of rounds, a list of courses gives it. With more rounds, the rest are drawn. */
function roundsFor(rounds: number | undefined, courses: number): number {
  if (rounds === undefined) return courses || USUAL_ROUNDS;
  if (rounds >= courses) return rounds;
  throw new Refused("bad-option", WORDS.tooFewRounds({ courses, rounds }), { field: "rounds" });
}

function badCourse(message: Text): Refused {
  return new Refused("bad-course", message, { field: "courses" });
}
