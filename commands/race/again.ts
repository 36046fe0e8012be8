import { entrantsOf, pairOf, type Race } from "../../core/games/race/race.ts";
import { isGuest } from "../../core/guest.ts";
import { spaceOf } from "../../core/place.ts";
import { choiceOf } from "../../core/racers/choice.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { derivedGameId } from "../../jobs/store/ids.ts";
import { checkChannel, gameIdFor } from "../admission.ts";
import type { Caller, Reply } from "../command.ts";
import { languageOf, ready } from "../options.ts";
import { refusedIn } from "./join.ts";
import { hostRace, welcomeTo } from "./start.ts";

const VERBS = ["rematch", "reverse", "again"] as const;

/**
 * Rematch, Reverse and New course: the same sort of race, against the same rivals. All who press the
 * same button of one result meet in one race.
 */
export async function raceAgain(
  rt: Runtime,
  caller: Caller,
  race: Race,
  verb: (typeof VERBS)[number],
): Promise<Reply | undefined> {
  const { again, realTime, secretTarget, mode, paceMs } = race.rules;
  if (!again || (verb === "reverse" && secretTarget)) return undefined;
  if (!race.closed) throw await refusedIn(rt, race, "", "not-finished");
  const { start, target, lang } = race.course;
  const self = (await rt.people.find(spaceOf(race.place), caller.user)) ?? "";
  const pair = pairOf(race) ?? [];
  const opponent = pair.includes(self) ? pair.find((one) => one !== self) : undefined;
  const shared = derivedGameId(race.id, verb, opponent ? "pair" : "all");
  const opened = await loadRace(rt, shared);
  if (opened && !opened.closed) return welcomeTo(rt, caller, opened);
  const settings = await checkChannel(rt, caller);
  return hostRace(rt, caller, settings, {
    id: opened ? gameIdFor(caller) : shared,
    // A challenge's two sides have both seen its routes, so theirs is on a new course.
    // A riddle that has been solved is none, so its rematch keeps only the start.
    ...(verb === "rematch" && realTime && { start, target: secretTarget ? undefined : target }),
    ...(verb === "reverse" && { start: target, target: start }),
    kind: again.kind,
    mode,
    paceMs,
    level: race.level,
    lang: languageOf(rt, settings, lang),
    racers: ready(rt, race.racers.map(choiceOf)),
    opponent,
    // A guest's seat can find only the shared race.
    guests: opened ? [] : await guestsOf(rt, race),
  });
}

/** Those whose seats have not lapsed or been removed. */
async function guestsOf(rt: Runtime, race: Race): Promise<string[]> {
  const guests = [...entrantsOf(race), ...race.practising].filter(isGuest);
  return [...(await rt.people.users(spaceOf(race.place), guests)).keys()];
}

/** The latest race that a button of this one's result has opened. */
export async function nextRace(rt: Runtime, { id, closed }: Race): Promise<Race | undefined> {
  if (!closed) return undefined;
  const ids = VERBS.flatMap((verb) => ["pair", "all"].map((who) => derivedGameId(id, verb, who)));
  const races = await Promise.all(ids.map((next) => loadRace(rt, next)));
  return races.filter((race) => race !== undefined).sort((a, b) => b.at - a.at)[0];
}
