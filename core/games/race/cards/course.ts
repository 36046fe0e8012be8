import { dateOf } from "../../../calendar.ts";
import { step, TITLE_LENGTH } from "../../../cards/pieces.ts";
import { clip } from "../../../format.ts";
import { COURSES_A_DAY } from "../../../standings/day.ts";
import { sourceText } from "../../../wiki/credit.ts";
import { articleUrl } from "../../../wiki/wiki.ts";
import { bold, dotted, sentences, type Text } from "../../../words/text.ts";
import { warningText } from "../../causes.ts";
import { isPlayed } from "../kinds.ts";
import { chooserOf, modeOf } from "../modes/index.ts";
import { creditText } from "../panel/page-view.ts";
import type { PresentedRace } from "../present.ts";
import type { SeenRace } from "../sealing.ts";
import { STAKE_WORDS, RACE_WORDS as WORDS } from "../words.ts";

// What a race is: its title, its target, and what is at stake.

/** Room for a first clue and every sentence that is added to it. */
const CLUE_LENGTH = 1200;

export function titleOf({ rules, course, hidden, daily, round }: SeenRace): Text {
  const sort = rules.private ? WORDS.practice : !rules.realTime && WORDS.challenge;
  return dotted(
    daily ? WORDS.daily({ date: dateOf(daily.day) }) : round ? roundName(round) : sort,
    modeOf(rules)?.name,
    hidden !== "course" && step(course.start, course.target),
  );
}

function roundName({ number, of }: NonNullable<SeenRace["round"]>): Text {
  return of === undefined ? WORDS.openRound({ number }) : WORDS.round({ number, of });
}

/** The target or, until the viewer may know it, its clue. Nothing during a countdown. */
export function targetLine(race: PresentedRace, described = true): Text | undefined {
  const { source, course, hidden } = race;
  if (hidden) return clueLine(race, described);
  const { target, description } = course;
  const title = { text: clip(target, TITLE_LENGTH), url: articleUrl(source, target), bold: true };
  return dotted(["🎯 ", title], described && clip(description, 160));
}

/** A sentence that has just been added is in bold. */
export function clueLine({ clue, rules, source }: SeenRace, credited = true): Text | undefined {
  if (!clue) return undefined;
  const fresh = clip(clue.fresh, CLUE_LENGTH / 3);
  return sentences(
    "🧩",
    clip(clue.known, CLUE_LENGTH - fresh.length),
    fresh && bold(fresh),
    credited && !rules.ownClue && creditText(source),
  );
}

/** How a race is played, where that is not as usual. */
export function modeLine(race: SeenRace): Text | undefined {
  return modeOf(race.rules)?.intro(race);
}

export function warningLine({ course, warning }: SeenRace): Text | undefined {
  return warning && ["⚠️ ", warningText(course, warning)];
}

export function stakeText(race: PresentedRace): Text {
  const { forFunBecause, runs, viewer, rules } = race;
  if (forFunBecause) return STAKE_WORDS[forFunBecause];
  const { stake } = chooserOf(race) ?? {};
  if (stake) return stake;
  const opened = runs.find(({ runner }) => runner === viewer)?.opening?.number ?? 0;
  if (opened <= COURSES_A_DAY)
    return rules.pointsOnly ? STAKE_WORDS.pointsOnly : STAKE_WORDS.counts;
  return STAKE_WORDS[rules.pointsOnly ? "manyCourses" : "ratingOnly"]({ most: COURSES_A_DAY });
}

/** The small print. Once a race is over, its limits are of no more use. */
export function terms(race: PresentedRace): Text {
  const { level, closed, source } = race;
  const { banned, hopLimit } = race.course;
  return dotted(
    isPlayed(race) && stakeText(race),
    level && race.forFunBecause !== "easy" && WORDS.level({ level }),
    !closed && WORDS.hopLimit({ hops: hopLimit }),
    !closed && banned.length > 0 && WORDS.banned({ titles: clip(banned.join("; "), 120) }),
    sourceText(source),
  );
}
