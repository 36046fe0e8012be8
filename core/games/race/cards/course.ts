import { dateOf } from "../../../calendar.ts";
import { sourceText, step, TITLE_LENGTH } from "../../../cards/pieces.ts";
import { clip } from "../../../format.ts";
import { COURSES_A_DAY } from "../../../standings/day.ts";
import { articleUrl } from "../../../wiki/wiki.ts";
import { dotted, type Text } from "../../../words/text.ts";
import { warningText } from "../../causes.ts";
import { isPlayed } from "../kinds.ts";
import type { PresentedRace } from "../present.ts";
import type { Race } from "../race.ts";
import { STAKE_WORDS, RACE_WORDS as WORDS } from "../words.ts";

// What a race is: its title, its target, and what is at stake.

export function titleOf(race: Pick<Race, "rules" | "course" | "daily" | "round">): Text {
  const { rules, course, daily, round } = race;
  const sort = rules.private ? WORDS.practice : !rules.realTime && WORDS.challenge;
  return dotted(
    daily ? WORDS.daily({ date: dateOf(daily.day) }) : round ? roundName(round) : sort,
    step(course.start, course.target),
  );
}

function roundName({ number, of }: NonNullable<Race["round"]>): Text {
  return of === undefined ? WORDS.openRound({ number }) : WORDS.round({ number, of });
}

export function targetLine({ source, course }: PresentedRace, described = true): Text {
  const { target, description } = course;
  const title = { text: clip(target, TITLE_LENGTH), url: articleUrl(source, target), bold: true };
  return dotted(["🎯 ", title], described && clip(description, 160));
}

export function warningLine({
  course,
  warning,
}: Pick<Race, "course" | "warning">): Text | undefined {
  return warning && ["⚠️ ", warningText(course, warning)];
}

export function stakeText({ forFunBecause, runs, viewer }: PresentedRace): Text {
  if (forFunBecause) return STAKE_WORDS[forFunBecause];
  const opened = runs.find(({ runner }) => runner === viewer)?.opening?.number ?? 0;
  return opened > COURSES_A_DAY
    ? STAKE_WORDS.ratingOnly({ most: COURSES_A_DAY })
    : STAKE_WORDS.counts;
}

/** The small print. Once a race is over, its limits are of no more use. */
export function terms(race: PresentedRace): Text {
  const { level, closed, source } = race;
  const { banned, hopLimit } = race.course;
  return dotted(
    isPlayed(race) && stakeText(race),
    level && WORDS.level({ level }),
    !closed && WORDS.hopLimit({ hops: hopLimit }),
    !closed && banned.length > 0 && WORDS.banned({ titles: clip(banned.join(", "), 120) }),
    sourceText(source),
  );
}
