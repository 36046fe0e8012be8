import { say, text } from "../../core/cards/card.ts";
import type { BoardClick } from "../../core/cards/click.ts";
import type { Course, CourseProblem } from "../../core/course/course.ts";
import { warningWords } from "../../core/games/causes.ts";
import { step } from "../../core/games/race/cards/pieces.ts";
import { CHALLENGE_MS } from "../../core/games/race/deadlines.ts";
import type { RaceRules } from "../../core/games/race/kinds.ts";
import { isPlayed, rulesOf } from "../../core/games/race/kinds.ts";
import type { Race } from "../../core/games/race/race.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { choiceOf } from "../../core/racers/choice.ts";
import { tidyTitle } from "../../core/wiki/titles.ts";
import { sentences } from "../../core/words/text.ts";
import type { RaceWish } from "../../jobs/games/open-game.ts";
import { startRace } from "../../jobs/games/open-game.ts";
import { openDaily, todaysDaily } from "../../jobs/games/race/daily.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import {
  admitted,
  checkChallenges,
  checkChannel,
  checkChannelIsFree,
  checkRate,
  gameIdFor,
  withRoom,
} from "../admission.ts";
import type { Caller, CourseOptions, Person, Reply } from "../command.ts";
import { chosenRacers, languageOf, levelOf, ready } from "../options.ts";
import { Refused, tryAgainIn } from "../refusals.ts";
import { STANDINGS_REPLIES } from "../standings/words.ts";
import { pressJoin } from "./board.ts";
import { checkNoPeeking } from "./spoilers.ts";

/** A race that someone has asked for, with its options read. */
interface RaceRequest
  extends Pick<RaceWish, "racers" | "lang" | "start" | "target" | "opponent" | "level"> {
  readonly kind: RaceRules["again"];
}

/** `/race` and `/challenge`. */
export async function requestRace(
  rt: Runtime,
  caller: Caller,
  kind: RaceRequest["kind"],
  options: CourseOptions,
  opponent?: Person,
): Promise<Reply> {
  if (opponent?.user === caller.user) {
    throw new Refused(
      "own-opponent",
      "You cannot challenge yourself. Name someone else, or nobody.",
      { field: "opponent" },
    );
  }
  const settings = await checkChannel(rt, caller);
  const lang = languageOf(rt, settings, options.lang);
  const ends = { start: typedEnd(options.start), target: typedEnd(options.target) };
  const level = levelOf(rt.wikis(lang), options.level);
  const racers = chosenRacers(rt, settings, options.rival);
  if (level && ends.start && ends.target) {
    throw new Refused(
      "bad-level",
      "A level is for a drawn course. Leave out the level, or an end.",
      { field: "level" },
    );
  }
  if (racers.length === 0 && !isPlayed({ kind })) {
    throw new Refused("bad-rival", "With no rival there is nobody to watch.", { field: "rival" });
  }
  return enterRace(rt, caller, settings, {
    ...ends,
    kind,
    lang,
    level,
    racers,
    opponent: opponent && (await rt.people.enrol(spaceOf(caller.place), opponent)),
  });
}

/** Opens a race and, unless it is only watched, puts its host straight into their panel. */
async function enterRace(
  rt: Runtime,
  caller: Caller,
  settings: SpaceSettings,
  request: RaceRequest,
): Promise<Reply> {
  const { place } = caller;
  const space = spaceOf(place);
  const { realTime } = rulesOf(request);
  if (realTime) await checkChannelIsFree(rt, place);
  const starter = await rt.people.enrol(space, caller);
  if (!realTime) await checkChallenges(rt, space, starter);

  const race = await withRoom(rt, caller, request.lang, async () => {
    const closesAt = realTime ? undefined : rt.now() + CHALLENGE_MS;
    const vet = isPlayed(request)
      ? undefined
      : ({ lang, start }: Course): Promise<void> =>
          checkNoPeeking(rt, caller, { lang, starts: [start] });
    const opening = await startRace(rt, {
      ...request,
      id: gameIdFor(caller),
      place,
      settings,
      starter,
      closesAt,
      vet,
    });
    if ("problem" in opening) throw courseRefusal(opening);
    return admitted(rt, opening);
  });
  const title = step(race.course.start, race.course.target);
  const warnings = race.warning ? [text(`⚠️ ${warningWords(race.course, race.warning)}`)] : [];
  if (!isPlayed(race))
    return { card: say(`${title} is on. Watch the channel.`, ...warnings), game: race.id };
  const { card, ...reply } = await pressJoin(rt, caller, race);
  const news =
    realTime && hasChannel(race)
      ? [text(`${title} is on, and others can join in the channel.`)]
      : [];
  return { ...reply, card: { ...card, blocks: [...news, ...warnings, ...card.blocks] } };
}

function courseRefusal({ problem, message, end: field, offers }: CourseProblem): Refused {
  return new Refused(problem, message, { field, offers });
}

export async function daily(rt: Runtime, caller: Caller): Promise<Reply> {
  const settings = await checkChannel(rt, caller);
  // A daily that breaks is drawn again by the next to ask, and no spending cap stops it.
  if (!(await openDaily(rt, spaceOf(caller.place)))) await checkRate(rt, caller);
  const today = await todaysDaily(rt, caller.place, settings);
  if ("race" in today) return pressJoin(rt, caller, today.race);
  if ("broken" in today) {
    throw new Refused("no-daily", sentences(today.broken, STANDINGS_REPLIES.noDailyToday));
  }
  throw new Refused("daily-over", `Today’s daily is over. ${tryAgainIn(today.nextAt - rt.now())}`);
}

/** Rematch, Reverse and New course: the same sort of race, against the same rivals. */
export async function raceAgain(
  rt: Runtime,
  caller: Caller,
  race: Race,
  verb: BoardClick["do"],
): Promise<Reply> {
  const { start: from, target: to, lang } = race.course;
  const ends = {
    ...(verb === "rematch" && { start: from, target: to }),
    ...(verb === "reverse" && { start: to, target: from }),
  };
  const pair = race.opponent === undefined ? [] : [race.starter, race.opponent];
  const self = await rt.people.find(spaceOf(race.place), caller.user);
  const settings = await checkChannel(rt, caller);
  return enterRace(rt, caller, settings, {
    ...ends,
    kind: rulesOf(race).again,
    level: verb === "again" ? race.level : undefined,
    lang: languageOf(rt, settings, lang),
    racers: ready(rt, race.racers.map(choiceOf)),
    opponent: pair.includes(self) ? pair.find((one) => one !== self) : undefined,
  });
}

/** An end that holds only spaces or quotes was not chosen, and is drawn. */
function typedEnd(typed: string | undefined): string | undefined {
  return tidyTitle(typed ?? "") === "" ? undefined : typed;
}
