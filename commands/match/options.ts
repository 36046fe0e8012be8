import { planCourse } from "../../core/course/plan-course.ts";
import { clip, count } from "../../core/format.ts";
import { warningWords } from "../../core/games/causes.ts";
import { MATCH_LIMITS, type Planned } from "../../core/games/match/events.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { retrying } from "../../core/retry.ts";
import { tidyTitle } from "../../core/wiki/titles.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";
import { bannedIn, setUpRetries } from "../../jobs/games/open-game.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { courseClaim, targetClaim } from "../../jobs/store/claims.ts";
import { Refused } from "../refusals.ts";

type Ends = Planned["courses"][number];

const UNITS = /\s*(rounds?|min(ute)?s?|m|teams?)$/i;
const ARROW = /\s*(?:[-=–—]{0,2}>|→|➡️?)\s*/u;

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
    `“${clip(text, 40)}” will not do for ${name}. Give a whole number from ${least} to ${most}.`,
    { field: name },
  );
}

/** "Coffee -> Moon; Tea -> Mars", as typed. */
export function readCourses(typed = ""): Ends[] {
  const entries = withoutNumbers(entriesIn(typed).flatMap(splitAtCommas));
  if (entries.length > MATCH_LIMITS.rounds.most) {
    throw badCourse(
      `That is ${entries.length} courses, and a match has at most ${MATCH_LIMITS.rounds.most} rounds.`,
    );
  }
  return entries.map((entry, i) => {
    const [start = "", target = "", ...more] = entry.trim().split(ARROW);
    if (tidyTitle(start) && tidyTitle(target) && more.length === 0) return { start, target };
    throw badCourse(
      `Course ${i + 1}, “${clip(entry.trim(), 80)}”, needs one start and one target, as in: Coffee -> Moon; Tea -> Mars`,
    );
  });
}

/** A semicolon with no arrow before it is a title's. */
function entriesIn(typed: string): string[] {
  const entries: string[] = [];
  for (const part of typed.split(/[;\n]/).filter((one) => tidyTitle(one) !== "")) {
    const continues = entries.length > 0 && !ARROW.test(entries.at(-1) ?? "") && ARROW.test(part);
    entries.push(continues ? `${entries.pop()};${part}` : part);
  }
  return entries;
}

/** Commas part courses only where that leaves one arrow in each. Any others are titles'. */
function splitAtCommas(entry: string): string[] {
  const parts = entry.split(",");
  return parts.every((part) => part.split(ARROW).length === 2) ? parts : [entry];
}

/** A list's own numbers run 1, 2, 3. A title may begin with one too, as "1. FC Köln" does. */
function withoutNumbers(entries: readonly string[]): readonly string[] {
  const numbered =
    entries.length > 1 &&
    entries.every((entry, i) => new RegExp(`^\\s*${i + 1}[.)]\\s`).test(entry));
  return numbered ? entries.map((entry) => entry.replace(/^\s*\d+[.)]/, "")) : entries;
}

/** The courses by their canonical titles. Every one that cannot be raced is named at once. */
export async function checkCourses(
  rt: Runtime,
  space: string,
  wiki: Wiki,
  settings: SpaceSettings,
  typed: readonly Ends[],
): Promise<Ends[]> {
  const rules = {
    hopLimit: settings.hopLimit,
    banned: bannedIn(settings, wiki),
    random: rt.random,
  };
  const courses: Ends[] = [];
  const faults: string[] = [];
  for (const [i, ends] of typed.entries()) {
    const plan = await retrying(() => planCourse(wiki, { ...ends, ...rules }), setUpRetries(rt));
    const fault =
      "problem" in plan ? plan.message : plan.warning && warningWords(plan.course, plan.warning);
    if (fault) faults.push(`Course ${i + 1}: ${fault}`);
    if ("problem" in plan) continue;
    const { start, target } = plan.course;
    if (courses.some((one) => one.start === start && one.target === target))
      faults.push(`Course ${i + 1} is in the list twice.`);
    const holders = await Promise.all(
      [courseClaim, targetClaim].map((claim) => rt.claims.holder(space, claim(plan.course))),
    );
    if (holders.some(Boolean))
      faults.push(
        `Course ${i + 1}: An open race leads to ${target} too, and this one would spoil it.`,
      );
    courses.push({ start, target });
  }
  if (faults.length > 0) throw badCourse(clip(faults.join(" "), 1500));
  return courses;
}

/** With no number of rounds, a list of courses gives it. With more rounds, the rest are drawn. */
export function roundsFor(rounds: number | undefined, courses: number, usual: number): number {
  if (rounds === undefined) return courses || usual;
  if (rounds >= courses) return rounds;
  throw new Refused(
    "bad-option",
    `That is ${count(courses, "course")} for ${count(rounds, "round")}. Leave rounds out, or list fewer.`,
    { field: "rounds" },
  );
}

function badCourse(message: string): Refused {
  return new Refused("bad-course", message, { field: "courses" });
}
