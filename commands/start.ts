import type { RacerId } from "../core/hop/hop.ts";
import { parseRacers } from "../core/hop/racer.ts";
import { spaceOf } from "../core/place.ts";
import { CHALLENGE_MS } from "../core/race/deadlines.ts";
import type { Race } from "../core/race/race.ts";
import type { SpaceSettings } from "../core/space-settings.ts";
import { buttons, say, text } from "../core/view/card.ts";
import { type BoardClick, writeClick } from "../core/view/click.ts";
import { clip } from "../core/view/format.ts";
import { step } from "../core/view/words.ts";
import { Language } from "../core/wiki/language.ts";
import { tidyTitle } from "../core/wiki/titles.ts";
import { todaysDaily } from "../jobs/daily.ts";
import { defaultRivals, startRace } from "../jobs/open-game.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { channelClaim } from "../jobs/store/claims.ts";
import { admitted, checkChannel, checkRoom, pointTo } from "./admission.ts";
import type { Caller, CourseOptions, Person, Reply } from "./command.ts";
import { join } from "./play.ts";
import { Refused, tryAgainIn } from "./refusals.ts";

type Kind = Exclude<Race["kind"], "daily">;

/** `/race` and `/challenge`. A challenge puts its starter straight into their panel. */
export async function start(
  rt: Runtime,
  caller: Caller,
  kind: Kind,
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
  const { place } = caller;
  const space = spaceOf(place);
  const settings = await checkChannel(rt, caller);
  const lang = languageOf(rt, settings, options.lang);
  const racers = rivalsOf(rt, options.rival?.trim() || defaultRivals(rt, settings).join());
  // Asked early, so that a busy channel costs none of the wiki's allowance.
  const holder =
    kind !== "challenge" && (await rt.claims.holder(space, channelClaim(place.channel)));
  if (holder) throw await pointTo(rt, holder, "channel");
  await checkRoom(rt, caller, lang);

  const opening = await startRace(rt, {
    kind,
    place,
    settings,
    racers,
    lang,
    start: typedEnd(options.start),
    target: typedEnd(options.target),
    starter: await rt.people.enrol(space, caller.user, caller.name),
    opponent: opponent && (await rt.people.enrol(space, opponent.user, opponent.name)),
    closesAt: kind === "challenge" ? rt.now() + CHALLENGE_MS : undefined,
  });
  if ("problem" in opening) {
    const { problem, message, end: field, offers } = opening;
    throw new Refused(problem, message, { field, offers });
  }
  const race = await admitted(rt, opening);
  if (race.type !== "race") throw new Error("A race was opened as a hunt.");
  return kind === "challenge" ? join(rt, caller, race) : started(race);
}

export async function daily(rt: Runtime, caller: Caller): Promise<Reply> {
  const today = await todaysDaily(rt, caller.place, await checkChannel(rt, caller));
  if ("race" in today) return join(rt, caller, today.race);
  if ("broken" in today)
    throw new Refused("no-daily", `${today.broken} Today costs nobody a streak.`);
  throw new Refused("daily-over", `Today’s daily is over. ${tryAgainIn(today.nextAt - rt.now())}`);
}

/** Rematch, Reverse and New course: the same sort of race, against the same rivals. */
export function raceAgain(
  rt: Runtime,
  caller: Caller,
  race: Race,
  verb: BoardClick["do"],
): Promise<Reply> {
  const { start: from, target: to, lang } = race.course;
  const ends =
    verb === "rematch"
      ? { start: from, target: to }
      : verb === "reverse"
        ? { start: to, target: from }
        : {};
  const rival = race.racers.map(({ id }) => id).join();
  return start(rt, caller, race.kind === "daily" ? "challenge" : race.kind, {
    ...ends,
    lang,
    rival,
  });
}

export function languageOf(
  rt: Runtime,
  settings: SpaceSettings,
  typed: string | undefined,
): string {
  if (!typed?.trim()) return settings.lang ?? rt.defaultLang;
  const lang = Language.safeParse(typed).data;
  const refuse = (message: string): Refused =>
    new Refused("bad-language", message, { field: "lang" });
  if (!lang) throw refuse(`“${clip(typed, 40)}” is not a language code. Try en or de.`);
  const wiki = rt.wikis(lang);
  if (wiki.lang !== lang)
    throw refuse(`Pages come from ${wiki.source.name}, which is only in “${wiki.lang}”.`);
  return lang;
}

export function rivalsOf(rt: Runtime, typed: string): readonly RacerId[] {
  const parsed = parseRacers(clip(typed, 60), rt.racers.available);
  if ("problem" in parsed) throw new Refused("bad-rival", parsed.problem, { field: "rival" });
  return parsed.racers;
}

/** An end that holds only spaces or quotes was not chosen, and is drawn. */
function typedEnd(typed: string | undefined): string | undefined {
  return tidyTitle(typed ?? "") === "" ? undefined : typed;
}

function started({ id, kind, course, warning }: Race): Reply {
  const title = step(course.start, course.target);
  const warnings = warning ? [text(`⚠️ ${warning}`)] : [];
  const joining = buttons({
    label: "Join",
    click: writeClick({ do: "join", game: id }),
    style: "primary",
  });
  const card =
    kind === "watch"
      ? say(`${title} is on. Watch the channel.`, ...warnings)
      : say(`${title} is on. Press Join to run in it.`, ...warnings, joining);
  return { card, game: id };
}
