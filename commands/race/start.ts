import { say, text } from "../../core/cards/card.ts";
import { type Course, type CourseProblem, fieldProblems } from "../../core/course/course.ts";
import { titleOf, warningLine } from "../../core/games/race/cards/course.ts";
import { CHALLENGE_MS } from "../../core/games/race/deadlines.ts";
import type { RaceRules } from "../../core/games/race/kinds.ts";
import { isPlayed, KINDS } from "../../core/games/race/kinds.ts";
import type { ModeWish } from "../../core/games/race/modes/mode.ts";
import type { Race } from "../../core/games/race/race.ts";
import { seenBy } from "../../core/games/race/sealing.ts";
import { ownChannel, type SpaceSettings } from "../../core/games/space-settings.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { tidyTitle } from "../../core/wiki/titles.ts";
import { sentences, type Text } from "../../core/words/text.ts";
import { openDaily, todaysDaily } from "../../jobs/games/race/daily.ts";
import { type RaceWish, startRace } from "../../jobs/games/race/open.ts";
import { loadRace } from "../../jobs/games/referee.ts";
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
import type { Caller, Person, Reply } from "../command.ts";
import { languageHint } from "../locale.ts";
import { chosenRacers, languageOf, levelOf } from "../options.ts";
import { Refused, tryAgainIn } from "../refusals.ts";
import { STANDINGS_REPLIES } from "../standings/words.ts";
import type { RaceOptions } from "./commands.ts";
import { joinRace } from "./join.ts";
import { readModeWish } from "./modes.ts";
import { checkNoPeeking } from "./spoilers.ts";
import { RACE_REPLIES as WORDS } from "./words.ts";

/** A race that someone has asked for, with its options read. */
interface RaceRequest
  extends Pick<
      RaceWish,
      "id" | "racers" | "lang" | "start" | "target" | "opponent" | "level" | "guests"
    >,
    ModeWish {
  readonly kind: NonNullable<RaceRules["again"]>["kind"];
}

/** `/race` and `/challenge`. */
export async function requestRace(
  rt: Runtime,
  caller: Caller,
  kind: RaceRequest["kind"],
  options: RaceOptions,
  opponent?: Person,
): Promise<Reply> {
  if (opponent?.user === caller.user) {
    throw new Refused("own-opponent", WORDS.ownOpponent, { field: "opponent" });
  }
  const mode = readModeWish(kind, options);
  const settings = await checkChannel(rt, caller);
  const lang = languageOf(rt, settings, options.lang);
  const ends = { start: typedEnd(options.start), target: typedEnd(options.target) };
  const level = levelOf(rt.wikis(lang), options.level);
  const racers = chosenRacers(rt, settings, options.rival);
  if (level && ends.start && ends.target) {
    throw new Refused("bad-level", WORDS.levelIsForDraws, { field: "level" });
  }
  if (racers.length === 0 && !isPlayed({ rules: KINDS[kind] })) {
    throw new Refused("bad-rival", WORDS.nobodyToWatch, { field: "rival" });
  }
  return hostRace(rt, caller, settings, {
    ...ends,
    ...mode,
    kind,
    lang,
    level,
    racers,
    opponent: opponent && (await rt.people.enrol(spaceOf(caller.place), opponent)),
  });
}

/** Opens a race and, unless it is only watched, puts its host straight into their panel. */
export async function hostRace(
  rt: Runtime,
  caller: Caller,
  settings: SpaceSettings,
  request: RaceRequest,
): Promise<Reply> {
  const { place } = caller;
  const space = spaceOf(place);
  const rules = KINDS[request.kind];
  const { realTime } = rules;
  if (realTime) await checkChannelIsFree(rt, place);
  const starter = await rt.people.enrol(space, caller);
  if (!realTime) await checkChallenges(rt, space, starter);

  const opened = await withRoom(rt, caller, request.lang, async () => {
    const closesAt = realTime ? undefined : rt.now() + CHALLENGE_MS;
    const vet = isPlayed({ rules })
      ? undefined
      : ({ lang, start }: Course): Promise<void> =>
          checkNoPeeking(rt, caller, { lang, starts: [start] });
    const opening = await startRace(rt, {
      id: gameIdFor(caller),
      ...request,
      place,
      settings,
      starter,
      closesAt,
      vet,
    });
    if ("problem" in opening) throw courseRefusal(opening, languageHint(rt, caller, request.lang));
    return admitted(rt, opening);
  });
  // Two friends may have pressed the same button, and the race is then the first one's.
  return welcomeTo(rt, caller, (await loadRace(rt, opened.id)) ?? opened);
}

export async function welcomeTo(rt: Runtime, caller: Caller, race: Race): Promise<Reply> {
  const seen = seenBy(race);
  const title = titleOf(seen);
  if (!isPlayed(race))
    return { card: say(WORDS.watchTheChannel({ title }), text(warningLine(seen))), game: race.id };
  if (race.rules.hostWatches) return { card: say(WORDS.riddleIsUp), game: race.id };
  const { card, ...reply } = await joinRace(rt, caller, race);
  const news =
    race.rules.realTime && hasChannel(race) ? [text(WORDS.othersCanJoin({ title }))] : [];
  return { ...reply, card: { ...card, blocks: [...news, ...card.blocks] } };
}

function courseRefusal(problem: CourseProblem, hint: Text | false): Refused {
  const { end: field, offers } = problem;
  return new Refused(
    problem.problem,
    sentences(problem.text, problem.problem === "missing" && hint),
    {
      field,
      offers,
      problems: fieldProblems(problem),
    },
  );
}

export async function daily(rt: Runtime, caller: Caller): Promise<Reply> {
  const settings = await checkChannel(rt, caller);
  // A daily that breaks is drawn again by the next to ask, and no spending cap stops it.
  if (!(await openDaily(rt, spaceOf(caller.place), ownChannel(settings, caller))))
    await checkRate(rt, caller);
  const today = await todaysDaily(rt, caller, settings);
  if ("race" in today) return joinRace(rt, caller, today.race);
  if ("broken" in today) {
    throw new Refused("no-daily", sentences(today.broken, STANDINGS_REPLIES.noDailyToday));
  }
  throw new Refused("daily-over", sentences(WORDS.dailyOver, tryAgainIn(today.nextAt - rt.now())));
}

/** An end that holds only spaces or quotes was not chosen, and is drawn. */
function typedEnd(typed: string | undefined): string | undefined {
  return tidyTitle(typed ?? "") === "" ? undefined : typed;
}
