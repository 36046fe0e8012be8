import { type Cause, causeOf } from "../../../core/games/cause.ts";
import type { RoundCourse } from "../../../core/games/match/events.ts";
import { formatOf } from "../../../core/games/match/format.ts";
import {
  awaitedIn,
  keptCourseOf,
  type Match,
  nextCourseOf,
} from "../../../core/games/match/match.ts";
import { modeOfRound } from "../../../core/games/match/modes.ts";
import { amongMembers, championsOf, scoresOf } from "../../../core/games/match/scoreboard.ts";
import { matchWithout } from "../../../core/games/match/without.ts";
import type { Race } from "../../../core/games/race/race.ts";
import { isGuest } from "../../../core/guest.ts";
import { spaceOf } from "../../../core/place.ts";
import { choiceOf } from "../../../core/racers/choice.ts";
import { ServiceError } from "../../../core/service-error.ts";
import { racerRow } from "../../../core/standings/result.ts";
import type { Runtime } from "../../runtime.ts";
import { derivedGameId } from "../../store/ids.ts";
import type { GameJobs } from "../game-jobs.ts";
import { startRace } from "../race/open.ts";
import { act, isOfType, loadRace } from "../referee.ts";

export const MATCH_JOBS: GameJobs<Match> = {
  work: { lang: ({ lang }) => lang, run: openRound },

  credit(match) {
    if (match.closed?.outcome !== "finished") return undefined;
    const champions = championsOf(match)
      .filter(({ runner = "" }) => !isGuest(runner))
      .map(({ runner = "", racer }) => (racer === undefined ? runner : racerRow(racer)));
    return { game: match.id, space: spaceOf(match.place), prize: formatOf(match).prize, champions };
  },

  // A round that finished just as its match was stopped counts too, though the match never scored it.
  parts: ({ races }) => races,

  without: (match, players, parts) => matchWithout(match, players, parts.filter(isOfType("race"))),

  async mend(rt, match) {
    if (match.phase.name !== "round") return;
    const { race: id } = match.phase;
    const race = await loadRace(rt, id);
    if (race?.settled) await closeRound(rt, match, id);
    // Its log was damaged or deleted.
    if (!race)
      await act(rt, match, { do: "end-round", race: id, scores: undefined, cause: undefined });
  },

  partClosed: closeRound,

  async close(rt, match) {
    // The second is a race that was opened just as the match ended.
    for (const id of [...match.races.slice(-1), nextRaceId(match)]) {
      const race = await loadRace(rt, id);
      if (race) await voidRound(rt, race);
    }
  },
};

/** Opens a match's next round, or pauses the match and says why it could not. */
async function openRound(rt: Runtime, match: Match): Promise<void> {
  const race =
    (await loadRace(rt, nextRaceId(match))) ?? (await startRound(rt, match, nextCourseOf(match)));
  if ("code" in race) {
    await act(rt, match, { do: "hold", after: match.races.length, cause: race });
    return;
  }
  const { refusal } = await act(rt, match, {
    do: "open-round",
    race: race.id,
    awaited: race.round?.awaited ?? [],
  });
  if (refusal) await voidRound(rt, race);
}

/** It follows from the log, so a job that runs twice opens one race. */
function nextRaceId({ id, races }: Match): string {
  return derivedGameId(id, races.length);
}

async function startRound(rt: Runtime, match: Match, own?: RoundCourse): Promise<Race | Cause> {
  const { place, lang, played, rounds } = match;
  const lacking = match.racers.find((racer) => !rt.racers.racer(choiceOf(racer), "full"));
  if (lacking) return { code: "racer-removed", name: lacking.name };
  if ((await rt.wikis(lang).roomInMs("setup")) > 0) return { code: "wiki-busy" };
  const settings = await rt.spaces.settings(spaceOf(place));
  try {
    const opening = await startRace(rt, {
      ...own,
      id: nextRaceId(match),
      kind: "round",
      mode: modeOfRound(match, played.length + 1),
      place,
      lang,
      level: match.level,
      locale: match.locale,
      settings: { ...settings, cards: match.cards === "board" ? "board" : "thread" },
      racers: match.racers.map(choiceOf),
      forFun: match.invited ? "guests" : match.forFun,
      round: {
        match: match.id,
        number: played.length + 1,
        of: formatOf(match).hasFixedLength ? rounds : undefined,
        limitMs: match.minutes * 60_000,
        awaited: awaitedIn(match),
      },
    });
    // Another worker may have opened it first, on a course of its own drawing.
    if ("game" in opening) return (await loadRace(rt, opening.game.id)) ?? opening.game;
    // The host's course may have been banned or taken since it was checked, and must not stall the rest.
    if (own && !("cap" in opening)) return await startRound(rt, match);
    return {
      code: "problem" in opening ? "no-course" : "cap" in opening ? "over-budget" : "course-held",
    };
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    return causeOf(error);
  }
}

function voidRound(rt: Runtime, race: Race): Promise<unknown> {
  return act(rt, race, { do: "void", cause: { code: "match-ended" } });
}

/** Hands a closed round's scores to its match. */
async function closeRound(rt: Runtime, match: Match, id: string): Promise<void> {
  const race = await loadRace(rt, id);
  if (!race?.round) return;
  // The job that opened this race may have died before it told the match.
  await act(rt, match, { do: "open-round", race: race.id, awaited: race.round.awaited });
  await act(rt, match, {
    do: "end-round",
    race: race.id,
    scores: scoresOf(amongMembers(race, match.members)),
    cause: race.closed?.cause,
    kept: keptCourseOf(race),
  });
}
