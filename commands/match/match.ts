import { buttons, say } from "../../core/cards/card.ts";
import type { MatchClick } from "../../core/cards/click.ts";
import { matchButton } from "../../core/games/match/cards/between-rounds.ts";
import { matchTitle } from "../../core/games/match/cards/lobby.ts";
import type { Planned } from "../../core/games/match/events.ts";
import { hostOf, type Match, presentMembers, seenMatch } from "../../core/games/match/match.ts";
import { MATCH, type MatchAction } from "../../core/games/match/rules.ts";
import { isRunning } from "../../core/games/race/race.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { choiceOf, type RacerChoice } from "../../core/racers/choice.ts";
import { ratingOf, STARTING_RATING } from "../../core/standings/row.ts";
import { openGame } from "../../jobs/games/open-game.ts";
import { act, loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import {
  admitted,
  checkAffordable,
  checkChannel,
  checkChannelIsFree,
  gameIdFor,
  withRoom,
} from "../admission.ts";
import type { Caller, MatchOptions, Reply } from "../command.ts";
import { chosenRacers, languageOf, levelOf, ready } from "../options.ts";
import { byRule, Refused } from "../refusals.ts";
import { checkCourses, readCount, readCourses, roundsFor } from "./options.ts";
import { playRound } from "./play-round.ts";

const USUAL = { rounds: 5, minutes: 3 };

interface MatchRequest
  extends Pick<Planned, "rounds" | "minutes" | "teams" | "courses" | "level" | "lang"> {
  readonly racers: readonly RacerChoice[];
}

/** `/match`. Everything is checked before anything is posted. */
export async function startMatch(
  rt: Runtime,
  caller: Caller,
  options: MatchOptions,
): Promise<Reply> {
  const settings = await checkChannel(rt, caller);
  const lang = languageOf(rt, settings, options.lang);
  const courses = readCourses(options.courses);
  return openMatch(rt, caller, settings, {
    lang,
    courses,
    rounds: roundsFor(readCount("rounds", options.rounds), courses.length, USUAL.rounds),
    minutes: readCount("minutes", options.minutes) ?? USUAL.minutes,
    teams: readCount("teams", options.teams),
    level: levelOf(rt.wikis(lang), options.level),
    racers: chosenRacers(rt, settings, options.rival),
  });
}

export async function useMatch(
  rt: Runtime,
  caller: Caller,
  match: Match,
  click: MatchClick,
): Promise<Reply> {
  if (click.do === "encore") return playAgain(rt, caller, match);
  if (match.closed) throw byRule("match-over");
  const space = spaceOf(match.place);
  const enters = click.do === "enter" || click.do === "play";
  const player = enters
    ? await rt.people.enrol(space, caller)
    : ((await rt.people.find(space, caller.user)) ?? "");
  const tell = async (action: MatchAction): Promise<Match> => {
    const { game, refusal } = await act(rt, match, action);
    if (refusal) throw byRule(refusal);
    return game;
  };
  const hosting = async (): Promise<{ by: string; admin: boolean }> => ({
    by: player,
    admin: player !== hostOf(match) && (await caller.isAdmin()),
  });

  switch (click.do) {
    case "enter":
    case "play": {
      const team = click.do === "enter" && click.n > 0 ? click.n - 1 : undefined;
      return playRound(rt, caller, await tell({ do: "enter", player, team }), player);
    }
    case "leave":
      await checkNotRunning(rt, match, player);
      await tell({ do: "leave", player });
      return { card: say("You have left the match. Your points stay, and you can come back.") };
    case "next": {
      const after = await tell({
        do: "advance",
        ...(await hosting()),
        after: click.n,
        ratings: await ratingsOf(rt, match),
      });
      return after.members.get(player)?.left === false
        ? playRound(rt, caller, after, player)
        : { card: say("The round is starting.") };
    }
    case "pause": {
      const { phase } = await tell({ do: "pause", ...(await hosting()) });
      return {
        card: say(
          `${phase.name === "break" ? "Paused" : "The match pauses after this round"}. Next round goes on with it.`,
        ),
      };
    }
    case "end": {
      const { admin } = await hosting();
      if (!admin && player !== hostOf(match)) throw byRule("not-host");
      const confirm = {
        ...matchButton(seenMatch(match), "End it", "finish"),
        style: "danger",
      } as const;
      return { card: say("End the match, with the points as they stand?", buttons(confirm)) };
    }
    case "finish":
      return { card: say(endedWords(await tell({ do: "end", ...(await hosting()) }))) };
  }
}

export function endedWords({ closed }: Pick<Match, "closed">): string {
  return closed ? "The match is over." : "The match ends after this round.";
}

/** The same sort of match, on courses that are drawn afresh. */
async function playAgain(rt: Runtime, caller: Caller, last: Match): Promise<Reply> {
  const { rounds, minutes, teams, level } = last;
  const settings = await checkChannel(rt, caller);
  const lang = languageOf(rt, settings, last.lang);
  return openMatch(rt, caller, settings, {
    rounds,
    minutes,
    teams,
    lang,
    level: levelOf(rt.wikis(lang), level),
    courses: [],
    racers: ready(rt, last.racers.map(choiceOf)),
  });
}

async function openMatch(
  rt: Runtime,
  caller: Caller,
  settings: SpaceSettings,
  request: MatchRequest,
): Promise<Reply> {
  const { place } = caller;
  const wiki = rt.wikis(request.lang);
  await checkChannelIsFree(rt, place);
  await checkAffordable(rt, request.racers, settings.hopLimit);
  const match = await withRoom(rt, caller, request.lang, async () => {
    const planned: Planned = {
      ...request,
      type: "planned",
      courses: await checkCourses(rt, spaceOf(place), wiki, settings, request.courses),
      racers: request.racers
        .flatMap((choice) => rt.racers.racer(choice, "full") ?? [])
        .map(({ id, name, model }) => ({ id, name, model })),
      starter: await rt.people.enrol(spaceOf(place), caller),
      at: rt.now(),
      id: gameIdFor(caller),
      place,
      source: wiki.source,
      cards: settings.cards,
    };
    return admitted(rt, await openGame(rt, MATCH, planned));
  });
  const start = buttons({ ...matchButton(seenMatch(match), "Start", "next"), style: "primary" });
  return {
    card: say(
      `${matchTitle(match)} is open, and you are its host. Press Start when everyone has joined.`,
      start,
    ),
    game: match.id,
  };
}

/** Leaving in the middle of a run would hold up everyone's reveals until the idle limit. */
async function checkNotRunning(rt: Runtime, { phase }: Match, player: string): Promise<void> {
  const run =
    phase.name === "round" ? (await loadRace(rt, phase.race))?.runs.get(player) : undefined;
  if (run && isRunning(run))
    throw new Refused(
      "still-racing",
      "You are in this round. Finish your run or give up, and then leave.",
    );
}

async function ratingsOf(rt: Runtime, match: Match): Promise<Map<string, number>> {
  const dealt = match.teams && match.phase.name === "lobby" ? presentMembers(match) : [];
  const standings = await Promise.all(
    dealt.map(({ player }) => rt.standings.allTime(spaceOf(match.place), player)),
  );
  return new Map(
    standings.flatMap((one) => (one ? [[one.id, ratingOf(one.row) ?? STARTING_RATING]] : [])),
  );
}
