import { text } from "../../core/cards/card.ts";
import { matchTitle } from "../../core/games/match/cards/lobby.ts";
import type { Planned } from "../../core/games/match/events.ts";
import {
  isAwaited,
  type Match,
  type Member,
  presentMembers,
} from "../../core/games/match/match.ts";
import { MATCH } from "../../core/games/match/rules.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { choiceOf, type RacerChoice } from "../../core/racers/choice.ts";
import { openGame } from "../../jobs/games/open-game.ts";
import { forFunOf } from "../../jobs/games/race/open.ts";
import { act, loadOfType } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { derivedGameId } from "../../jobs/store/ids.ts";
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
import { byRule } from "../refusals.ts";
import { checkCourses, readCount, readCourses, roundsFor } from "./options.ts";
import { matchPanel } from "./panel.ts";
import { MATCH_REPLIES } from "./words.ts";

const USUAL = { rounds: 5, minutes: 3 };

interface MatchRequest
  extends Pick<
    Planned,
    "id" | "hostOnly" | "rounds" | "minutes" | "teams" | "courses" | "level" | "lang"
  > {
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
    id: gameIdFor(caller),
    lang,
    courses,
    // Whoever wrote the courses has had time to look them up.
    hostOnly: courses.length > 0,
    rounds: roundsFor(readCount("rounds", options.rounds), courses.length, USUAL.rounds),
    minutes: readCount("minutes", options.minutes) ?? USUAL.minutes,
    teams: readCount("teams", options.teams),
    level: levelOf(rt.wikis(lang), options.level),
    racers: chosenRacers(rt, settings, options.rival),
  });
}

/** The same sort of match and the same people, on courses that are drawn afresh. All who press meet in one. */
export async function playAgain(rt: Runtime, caller: Caller, last: Match): Promise<Reply> {
  if (!last.closed) throw byRule("match-begun");
  const { rounds, minutes, teams, level } = last;
  const player = await rt.people.enrol(spaceOf(last.place), caller);
  const opened = await loadOfType(rt, "match", encoreId(last));
  if (opened && !opened.closed) {
    const isIn = opened.members.get(player)?.left === false;
    return matchPanel(
      rt,
      caller,
      isIn ? opened : (await act(rt, opened, { do: "enter", player })).game,
      player,
    );
  }
  const settings = await checkChannel(rt, caller);
  const lang = languageOf(rt, settings, last.lang);
  const request = {
    ...{ rounds, minutes, teams, lang },
    id: opened ? gameIdFor(caller) : encoreId(last),
    level: levelOf(rt.wikis(lang), level),
    courses: [],
    racers: ready(rt, last.racers.map(choiceOf)),
    hostOnly: last.members.get(player)?.hostOnly,
  };
  const others = presentMembers(last).filter(
    (one) => one.player !== player && isAwaited(one) && !one.guest,
  );
  return openMatch(rt, caller, settings, request, others);
}

function encoreId({ id }: Match): string {
  return derivedGameId(id, "encore");
}

async function openMatch(
  rt: Runtime,
  caller: Caller,
  settings: SpaceSettings,
  request: MatchRequest,
  members: readonly Member[] = [],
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
      forFun: forFunOf(rt, { ...request, settings }),
      place,
      source: wiki.source,
      cards: settings.cards,
    };
    const entries = members.map(
      ({ player }) => ({ type: "entered", at: planned.at, player }) as const,
    );
    return admitted(rt, await openGame(rt, MATCH, planned, {}, entries));
  });
  const { card, ...reply } = await matchPanel(rt, caller, match, match.starter);
  const news = text(MATCH_REPLIES.open({ title: matchTitle(match) }));
  return { ...reply, card: { ...card, blocks: [news, ...card.blocks] } };
}
