import type { Course, CourseProblem, CourseWish } from "../../core/course/course.ts";
import { planCourse } from "../../core/course/plan-course.ts";
import type { GameType } from "../../core/games/game-type.ts";
import type { GameEvent } from "../../core/games/index.ts";
import { type Game, typeOf } from "../../core/games/index.ts";
import type { Join } from "../../core/games/race/actions.ts";
import type { Opened, RaceEvent } from "../../core/games/race/events.ts";
import { RACE } from "../../core/games/race/game-type.ts";
import { isPlayed, KINDS, rulesOf } from "../../core/games/race/kinds.ts";
import type { Race } from "../../core/games/race/race.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { type Place, spaceOf } from "../../core/place.ts";
import type { RacerChoice } from "../../core/racers/choice.ts";
import type { RetryPolicy } from "../../core/retry.ts";
import { retrying } from "../../core/retry.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";
import type { Runtime } from "../runtime.ts";
import type { Cap } from "../store/budget.ts";
import { type Clash, courseClaim, targetClaim } from "../store/claims.ts";
import { newGameId } from "../store/ids.ts";
import { firstPins } from "../store/pins.ts";
import { dispatch } from "./referee.ts";

/** Someone is waiting for the reply, so a longer wait is a refusal that says when to try again. */
const SETUP_RETRY_MS = 8000;

export interface RaceWish
  extends Pick<
    Opened,
    "kind" | "after" | "starter" | "opponent" | "closesAt" | "daily" | "round" | "level"
  > {
  /** By default, a random one. */
  readonly id?: string;
  readonly place: Place;
  readonly settings: SpaceSettings;
  readonly racers: readonly RacerChoice[];
  readonly lang: string;
  /** As typed. A missing end is drawn. */
  readonly start?: string | undefined;
  readonly target?: string | undefined;
  /** Makes even a drawn course a friendly. */
  readonly friendly?: boolean | undefined;
  /** Sees the course before the race opens, and may throw. */
  readonly vet?: ((course: Course) => Promise<void>) | undefined;
}

/** The game that was opened, or what stood in its way. */
export type Admission<G extends Game = Game> = { readonly game: G } | { readonly cap: Cap } | Clash;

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
    friendly,
    vet,
    id = newGameId(),
    ...terms
  } = wish;
  const space = spaceOf(wish.place);
  const wiki = rt.wikis(lang);
  const course: CourseWish = {
    start,
    target,
    hopLimit: settings.hopLimit,
    banned: bannedIn(settings, wiki),
    level: wish.level,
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
    ...terms,
    type: "opened",
    rules: KINDS[wish.kind],
    at: rt.now(),
    id,
    source: wiki.source,
    cards: settings.cards,
    course: plan.course,
    racers: racers.map(({ id, name, model }) => ({ id, name, model })),
    strategy: "full",
    drawn: start === undefined && target === undefined && !friendly,
    practice: plan.startPage.toTarget.length > 0 ? "one-hop" : undefined,
    warning: plan.warning,
    timeZone: settings.timeZone,
  };
  const hopUsd = racers.reduce((sum, racer) => sum + racer.reserveUsd, 0);
  const outlay = {
    mostUsd: hopUsd * plan.course.hopLimit,
    uncapped: rulesOf(opened).uncapped,
    pins: firstPins(plan),
  };
  const open = async (first: Opened): Promise<Admission<Race>> =>
    openGame(rt, RACE, first, outlay, await hostsEntry(rt, RACE.open(first)));
  const fresh = await open(opened);
  return "over" in fresh && fresh.over === "known"
    ? open({ ...opened, practice: "known-course" })
    : fresh;
}

/** What the rules need to know of a player who joins. */
export async function entryOf(rt: Runtime, race: Race, runner: string): Promise<Join> {
  const attempted = await rt.claims.isKnown(spaceOf(race.place), race.course, runner);
  return { do: "join", runner, attempted };
}

/** A race opens with its host in it, so that no crash can leave it running without them. */
async function hostsEntry(rt: Runtime, race: Race): Promise<readonly RaceEvent[]> {
  if (race.starter === undefined || !isPlayed(race)) return [];
  const joined = RACE.decide(race, await entryOf(rt, race, race.starter), race.at, []);
  return typeof joined === "string" ? [] : joined;
}

/** What a game takes up from its start. */
interface Outlay {
  readonly mostUsd?: number;
  /** Whether it opens even when the spending caps are reached. */
  readonly uncapped?: boolean | undefined;
  readonly pins?: readonly string[];
}

/** Sets aside the most that a game may cost, begins its log with `first` and `more` in one step, and queues its first work. */
export async function openGame<G extends Game, Event extends GameEvent>(
  rt: Runtime,
  type: Pick<GameType<G, Event, never>, "open" | "apply">,
  first: NoInfer<Event>,
  { mostUsd = 0, uncapped = false, pins }: Outlay = {},
  more: readonly NoInfer<Event>[] = [],
): Promise<Admission<G>> {
  const game = type.apply(type.open(first), more);
  const cap = await rt.budget.reserve(game, mostUsd, uncapped ? undefined : rt.caps);
  if (cap) return { cap };
  const clash = await rt.claims.open(game, [first, ...more], pins);
  if (clash) {
    await rt.budget.release(game);
    return clash;
  }
  rt.log.info(
    { race: game.id, space: spaceOf(game.place), kind: typeOf(game).label(game) },
    "opened",
  );
  await dispatch(rt, game);
  return { game };
}

/** The space's own choice, or else Jev, or Scout where there is no key. */
export function defaultRivals(rt: Runtime, { rivals }: SpaceSettings): readonly RacerChoice[] {
  return rivals ?? rt.racers.available.slice(0, 1);
}

export function defaultRivalNames(rt: Runtime, settings: SpaceSettings): string[] {
  return defaultRivals(rt, settings).map(
    (choice) => rt.racers.racer(choice, "full")?.name ?? choice,
  );
}

export function bannedIn({ banned }: SpaceSettings, { lang }: Wiki): string[] {
  return banned.filter((ban) => ban.lang === lang).map(({ title }) => title);
}

export function setUpRetries({ retry }: Runtime): RetryPolicy {
  return { ...retry, totalMs: Math.min(retry.totalMs, SETUP_RETRY_MS) };
}
