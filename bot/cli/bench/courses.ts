import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { DEFAULT_HOP_LIMIT } from "../../../core/course/course.ts";
import { type Level, whyNoLevels } from "../../../core/course/level.ts";
import { planCourse } from "../../../core/course/plan-course.ts";
import { count } from "../../../core/format.ts";
import { retrying } from "../../../core/retry.ts";
import type { Wiki } from "../../../core/wiki/wiki.ts";
import { InputError } from "../../settings.ts";
import { SPOKEN_RETRY } from "../../terminal.ts";
import type { Mode } from "../arguments.ts";
import { type BadRow, badRows, type Pair, parsePairs } from "./pairs.ts";
import type { BenchCourse } from "./summary.ts";

/** MediaWiki looks up 50 titles a request. */
const PAIRS_PER_LOOK_UP = 25;

/** A draw looks at a few hundred pairs, and may miss a rare level that the next one finds. */
const TRIES_PER_DRAW = 5;

export async function readPairs(path: string): Promise<Pair[]> {
  const bytes = await readFile(path).catch(() => {
    throw new InputError(`No file can be read at ${path}. Check --pairs.`);
  });
  return parsePairs(bytes, path);
}

/** Looks every title up first, so that a typo on the last line is found before money is spent. */
export async function lookUpPairs(
  wiki: Wiki,
  pairs: readonly Pair[],
  path: string,
): Promise<BenchCourse[]> {
  const courses: BenchCourse[] = [];
  const faults: BadRow[] = [];
  for (let at = 0; at < pairs.length; at += PAIRS_PER_LOOK_UP) {
    const batch = pairs.slice(at, at + PAIRS_PER_LOOK_UP);
    const typed = batch.flatMap(({ start, target }) => [start, target]);
    const titles = await retrying(() => wiki.canonical(typed), SPOKEN_RETRY);
    for (const [index, pair] of batch.entries()) {
      const { line } = pair;
      const [start, target] = titles.slice(2 * index);
      if (start === undefined || target === undefined) {
        const missing = start === undefined ? pair.start : pair.target;
        faults.push({ line, fault: `${wiki.source.name} has no article called “${missing}”.` });
      } else if (start === target) {
        faults.push({ line, fault: `the start and the target are the same article, ${start}.` });
      } else {
        courses.push({ ...pair, number: courses.length + 1, start, target });
      }
    }
  }
  if (faults.length > 0) throw badRows(path, faults);
  return courses;
}

interface Draw {
  readonly courses: number;
  readonly seed: string;
  readonly level: Level | undefined;
  readonly mode: Mode;
}

/**
 * Draws different courses. Each has its own stream of the seed, so a longer list begins with the
 * shorter one. Those that an earlier run drew are kept, since a live wiki may have changed since.
 */
export async function drawCourses(
  wiki: Wiki,
  { courses: wanted, seed, level, mode }: Draw,
  earlier: readonly BenchCourse[],
  onDrawn: () => void,
): Promise<BenchCourse[]> {
  if (level && whyNoLevels(wiki)) {
    throw new InputError("--level needs every link of the wiki. Set WIKI_SNAPSHOT or WIKI_PACK.");
  }
  const kept = new Map(earlier.map((course) => [course.number, course]));
  const taken = new Set(earlier.map(({ start, target }) => `${start}\n${target}`));
  const isKnown = async (start: string, target: string): Promise<boolean> =>
    taken.has(`${start}\n${target}`);

  async function draw(number: number): Promise<BenchCourse> {
    for (let attempt = 0; attempt < TRIES_PER_DRAW; attempt++) {
      const planned = await retrying(() => {
        const random = seededRandom(`${number} ${attempt} ${seed}`);
        const wish = { hopLimit: DEFAULT_HOP_LIMIT, banned: [], random, isKnown, level };
        return planCourse(wiki, { ...wish, riddle: mode === "riddle" });
      }, SPOKEN_RETRY);
      if ("problem" in planned && planned.problem === "no-texts")
        throw new InputError(planned.message);
      if ("problem" in planned) continue;
      const { start, target } = planned.course;
      taken.add(`${start}\n${target}`);
      return { number, start, target };
    }
    const found = count(number - 1, level ? `${level} course` : "course");
    throw new InputError(
      `${found} could be drawn on ${wiki.source.name}, and no more. Ask for fewer.`,
    );
  }

  const courses: BenchCourse[] = [];
  for (let number = 1; number <= wanted; number++) {
    courses.push(kept.get(number) ?? (await draw(number)));
    onDrawn();
  }
  return courses;
}

/** A linear congruential generator, which is even enough to shuffle titles. */
function seededRandom(seed: string): () => number {
  let state = createHash("sha256").update(seed).digest().readUInt32BE();
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
