import { dateAt } from "../../../core/calendar.ts";
import type { Course, CourseProblem, CourseWish } from "../../../core/course/course.ts";
import { planCourse } from "../../../core/course/plan-course.ts";
import type { Join, RaceAction } from "../../../core/games/race/actions.ts";
import { join } from "../../../core/games/race/entries.ts";
import type { ForFun, Opened, RaceEvent } from "../../../core/games/race/events.ts";
import { RACE } from "../../../core/games/race/game-type.ts";
import { isPlayed } from "../../../core/games/race/kinds.ts";
import { modeOf, rulesFor } from "../../../core/games/race/modes/index.ts";
import type { ModeWish } from "../../../core/games/race/modes/mode.ts";
import type { Race } from "../../../core/games/race/race.ts";
import { whyForFun } from "../../../core/games/race/race.ts";
import { rule } from "../../../core/games/race/rules.ts";
import type { SpaceSettings } from "../../../core/games/space-settings.ts";
import { type Place, spaceOf } from "../../../core/place.ts";
import type { RacerChoice } from "../../../core/racers/choice.ts";
import { retrying } from "../../../core/retry.ts";
import type { Runtime } from "../../runtime.ts";
import { courseClaim, dailyClaim, targetClaim } from "../../store/claims.ts";
import { derivedGameId, newGameId } from "../../store/ids.ts";
import { firstPins } from "../../store/pins.ts";
import {
  type Admission,
  bannedIn,
  defaultRivals,
  openGame,
  publicLocale,
  setUpRetries,
} from "../open-game.ts";
import { act, loadRace, openDailies } from "../referee.ts";

export interface RaceWish
  extends Pick<
      Opened,
      | "kind"
      | "after"
      | "starter"
      | "opponent"
      | "closesAt"
      | "daily"
      | "round"
      | "level"
      | "locale"
    >,
    ModeWish {
  /** By default, a random one. */
  readonly id?: string;
  readonly place: Place;
  readonly settings: SpaceSettings;
  readonly racers: readonly RacerChoice[];
  readonly lang: string;
  /** As typed. A missing end is drawn. */
  readonly start?: string | undefined;
  readonly target?: string | undefined;
  /** Whether the bot drew these ends, for an earlier try at the same round. */
  readonly drawn?: boolean | undefined;
  readonly forFun?: ForFun | undefined;
  /** Those who are brought along from an earlier race. */
  readonly guests?: readonly string[] | undefined;
  /** Sees the course before the race opens, and may throw. */
  readonly vet?: ((course: Course) => Promise<void>) | undefined;
}

/** Plans a course and opens a race on it. It fails with a `ServiceError` when the wiki does. */
export async function startRace(
  rt: Runtime,
  wish: RaceWish,
): Promise<Admission<Race> | CourseProblem> {
  const {
    settings,
    lang,
    start,
    target,
    racers: rivals,
    drawn = start === undefined && target === undefined,
    vet,
    guests,
    id = newGameId(),
    mode,
    paceMs,
    question,
    knowsTarget,
    ...terms
  } = wish;
  const rules = rulesFor(wish.kind, { mode, paceMs, question, knowsTarget });
  const space = spaceOf(wish.place);
  const wiki = rt.wikis(lang);
  const course: CourseWish = {
    start,
    target,
    hopLimit: settings.hopLimit,
    banned: bannedIn(settings, wiki),
    level: wish.level,
    riddle: rules.secretTarget,
    question,
    random: rt.random,
    async isKnown(from, to) {
      const ends = { start: from, target: to, lang: wiki.lang };
      const claims = [courseClaim(ends), ...(target === undefined ? [targetClaim(ends)] : [])];
      const holders = await Promise.all(claims.map((claim) => rt.claims.holder(space, claim)));
      const known = [undefined, wish.starter].map((player) =>
        rt.claims.isKnown(space, ends, player),
      );
      return holders.some(Boolean) || (await Promise.all(known)).includes(true);
    },
  };
  const plan = await retrying(() => planCourse(wiki, course), setUpRetries(rt));
  if ("problem" in plan) return plan;
  await vet?.(plan.course);

  await rt.racers.learnPrices(rivals);
  const racers = rivals.flatMap((choice) => rt.racers.racer(choice, "full") ?? []);
  const opened: Opened = {
    locale: publicLocale(rt, settings),
    ...terms,
    type: "opened",
    rules,
    at: rt.now(),
    id,
    source: wiki.source,
    cards: settings.cards,
    course: plan.course,
    racers: racers.map(({ id, name, model }) => ({ id, name, model })),
    strategy: "full",
    drawn,
    forFun: wish.forFun ?? forFunOf(rt, wish) ?? modeOf(wish)?.forFun?.(wish),
    // To call a riddle one hop long would be a clue.
    practice: !rules.secretTarget && plan.startPage.toTarget.length > 0 ? "one-hop" : undefined,
    warning: plan.warning,
    timeZone: settings.timeZone,
  };
  const hopUsd = racers.reduce((sum, racer) => sum + racer.reserveUsd, 0);
  const outlay = {
    mostUsd: hopUsd * plan.course.hopLimit,
    uncapped: opened.rules.uncapped,
    pins: firstPins(plan),
  };
  const open = async (first: Opened): Promise<Admission<Race>> =>
    openGame(rt, RACE, first, outlay, await firstEntries(rt, first, guests));
  const fresh = await open(opened);
  return "over" in fresh && fresh.over === "known"
    ? open({ ...opened, practice: "known-course" })
    : fresh;
}

/** What the rules need to know of a player who joins. */
export async function entryOf(rt: Runtime, race: Race, runner: string): Promise<Join> {
  // To be told that they have tried it would tell a player a secret target.
  const attempted =
    !race.rules.secretTarget && (await rt.claims.isKnown(spaceOf(race.place), race.course, runner));
  const entry = { do: "join", runner, attempted } as const;
  if (race.daily && !attempted && (await isSecondDaily(rt, race, runner)))
    return { ...entry, secondDaily: true };
  const mayScore =
    !attempted && !whyForFun(race) && !race.daily && !race.rules.jointScore && !race.formerScoring;
  if (!mayScore || typeof join(race, entry, rt.now()) === "string") return entry;
  const date = dateAt(rt.now(), race.timeZone);
  // By its course, since a round that nobody played is opened again on the same one.
  const number = await rt.standings.noteOpening(
    spaceOf(race.place),
    runner,
    date,
    courseClaim(race.course),
  );
  return { ...entry, opening: { date, number } };
}

/** A person's first daily of a day counts, and any other is for fun. */
async function isSecondDaily(rt: Runtime, race: Race, runner: string): Promise<boolean> {
  const space = spaceOf(race.place);
  const others = (await openDailies(rt, space)).filter(
    ({ id, daily }) => id !== race.id && daily?.day === race.daily?.day,
  );
  if (!race.daily || race.exclusion || others.length === 0) return false;
  const first = others.find(({ runs }) => runs.has(runner) && !runs.get(runner)?.exclusion) ?? race;
  // The logs alone would let both of two joins in one moment count.
  const claim = await rt.claims.firstDaily(
    space,
    race.daily.day,
    runner,
    dailyClaim(first.daily?.channel),
  );
  return claim !== dailyClaim(race.daily.channel);
}

/** A race opens with its host and their guests in it, so that no crash can leave it running without them. */
async function firstEntries(
  rt: Runtime,
  opened: Opened,
  guests: readonly string[] = [],
): Promise<RaceEvent[]> {
  let race = RACE.open(opened);
  const { starter, at } = opened;
  if (starter === undefined || !isPlayed(race)) return [];
  const events: RaceEvent[] = [];
  const add = (action: RaceAction): void => {
    const ruling = rule(race, action, at);
    if (typeof ruling === "string") return;
    events.push(...ruling);
    race = RACE.apply(race, ruling);
  };
  if (guests.length > 0) add({ do: "invite", by: starter });
  add(await entryOf(rt, race, starter));
  for (const runner of guests) add({ do: "join", runner, attempted: false });
  return events;
}

/** An easy level, or a first rival other than the space's own, would be a cheap way up the table. */
export function forFunOf(
  rt: Runtime,
  { level, racers, settings, mode }: Pick<RaceWish, "level" | "racers" | "settings" | "mode">,
): ForFun | undefined {
  if (level === "easy") return "easy";
  // A joint score is kept against each racer, and takes no place in the table.
  if (rulesFor("live", { mode }).jointScore) return undefined;
  const [first] = racers;
  return first !== undefined && first !== defaultRivals(rt, settings)[0]
    ? "other-rival"
    : undefined;
}

/** A latecomer's own run of a race's course. It holds nobody up, and nobody can cut it short. */
export async function openPractice(rt: Runtime, race: Race, player: string): Promise<Race> {
  const { place, source, course, strategy, level, timeZone, locale } = race;
  const opened: Opened = {
    type: "opened",
    at: rt.now(),
    id: derivedGameId(race.id, player),
    kind: "practice",
    rules: rulesFor("practice", { mode: race.rules.mode }),
    practises: race.id,
    practice: "latecomer",
    starter: player,
    racers: [],
    drawn: false,
    cards: "board",
    ...{ place, source, course, strategy, level, timeZone, locale },
  };
  const pins = await rt.pins.first(race);
  await openGame(rt, RACE, opened, { pins }, await firstEntries(rt, opened));
  await act(rt, race, { do: "practise", runner: player });
  return (await loadRace(rt, opened.id)) ?? race;
}

export async function practiceOf(
  rt: Runtime,
  race: Race,
  player: string,
): Promise<Race | undefined> {
  return race.practising.includes(player)
    ? loadRace(rt, derivedGameId(race.id, player))
    : undefined;
}
