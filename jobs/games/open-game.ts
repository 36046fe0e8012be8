import type { Opening } from "../../core/games/events.ts";
import type { GameType } from "../../core/games/game-type.ts";
import type { GameEvent } from "../../core/games/index.ts";
import { type Game, typeOf } from "../../core/games/index.ts";
import {
  inChannel,
  type SpaceSettings,
  type Whereabouts,
} from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import type { RacerChoice } from "../../core/racers/choice.ts";
import type { RetryPolicy } from "../../core/retry.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";
import { nearestLocale } from "../../core/words/locales.ts";
import { ENGLISH } from "../../core/words/text.ts";
import type { Runtime } from "../runtime.ts";
import type { Cap } from "../store/budget.ts";
import type { Clash } from "../store/claims.ts";
import { dispatch } from "./referee.ts";

/** Someone is waiting for the reply, so a longer wait is a refusal that says when to try again. */
const SETUP_RETRY_MS = 8000;

/** The game that was opened, or what stood in its way. */
export type Admission<G extends Game = Game> = { readonly game: G } | { readonly cap: Cap } | Clash;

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

/** For the opening event of a game, given the settings as they are in its channel. */
export function publicLocale(rt: Runtime, { lang }: SpaceSettings): Opening["locale"] {
  const locale = nearestLocale(rt.locales, lang ?? rt.defaultLang);
  return locale === ENGLISH ? undefined : locale.tag;
}

export async function settingsAt(rt: Runtime, where: Whereabouts): Promise<SpaceSettings> {
  return inChannel(await rt.spaces.settings(spaceOf(where.place)), where);
}
