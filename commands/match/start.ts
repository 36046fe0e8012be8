import { text } from "../../core/cards/card.ts";
import { termsTitle } from "../../core/games/match/cards/lobby.ts";
import { type MatchEvent, MatchTerms } from "../../core/games/match/events.ts";
import { isAway, type Match, presentMembers } from "../../core/games/match/match.ts";
import { MAX_ROUND_PLAYERS } from "../../core/games/race/kinds.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { choiceOf, type RacerChoice } from "../../core/racers/choice.ts";
import { startMatch } from "../../jobs/games/match/open.ts";
import { publicLocale } from "../../jobs/games/open-game.ts";
import { forFunOf } from "../../jobs/games/race/open.ts";
import { act, loadOfType } from "../../jobs/games/referee.ts";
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
import { readMode } from "../race/modes.ts";
import { byRule } from "../refusals.ts";
import { checkCourses, readCount, readCourses, readFormat } from "./options.ts";
import { encoreId, matchPanel } from "./panel.ts";
import { MATCH_REPLIES } from "./words.ts";

const USUAL_MINUTES = 3;

/** `/match`. Everything is checked before anything is posted. */
export async function hostMatch(
  rt: Runtime,
  caller: Caller,
  options: MatchOptions,
): Promise<Reply> {
  const { place } = caller;
  const settings = await checkChannel(rt, caller);
  await checkChannelIsFree(rt, place);
  const match = await withRoom(rt, caller, languageOf(rt, settings, options.lang), async () => {
    const terms = await readMatchTerms(rt, caller, settings, options);
    const starter = await rt.people.enrol(spaceOf(place), caller);
    // Whoever wrote the courses has had time to look them up.
    const opening = {
      id: gameIdFor(caller),
      place,
      starter,
      locale: publicLocale(rt, settings),
      hostOnly: terms.courses.length > 0,
    };
    return admitted(rt, await startMatch(rt, terms, opening));
  });
  return hostsPanel(rt, caller, match);
}

/** Checks all that `/match` is told, and opens nothing. */
export async function readMatchTerms(
  rt: Runtime,
  caller: Caller,
  settings: SpaceSettings,
  options: MatchOptions,
): Promise<MatchTerms> {
  const lang = languageOf(rt, settings, options.lang);
  const wiki = rt.wikis(lang);
  const courses = readCourses(options.courses);
  const level = levelOf(wiki, options.level);
  const mode = readMode("round", options.mode, "mix");
  const terms = {
    ...readFormat(options, courses.length),
    mode,
    minutes: readCount("minutes", options.minutes) ?? USUAL_MINUTES,
    lang,
    level,
    ...(await rivalry(rt, settings, chosenRacers(rt, settings, options.rival), level)),
    courses,
  };
  return { ...terms, courses: await checkCourses(rt, caller, settings, terms) };
}

/** The same sort of match and the same people, on courses that are drawn afresh. All who press meet in one. */
export async function playAgain(rt: Runtime, caller: Caller, last: Match): Promise<Reply> {
  if (!last.closed) throw byRule("match-begun");
  const player = await rt.people.enrol(spaceOf(last.place), caller);
  const id = encoreId(last);
  const opened = await loadOfType(rt, "match", id);
  // Each match has one encore, so that a guest's seat can follow them from one to the next.
  if (opened?.closed) return playAgain(rt, caller, opened);
  const known = opened ?? (await openEncore(rt, caller, last, player));
  // Two who press at once both open it, and its log says who was first.
  const match = (await loadOfType(rt, "match", id)) ?? known;
  if (!opened && match.starter === player) return hostsPanel(rt, caller, match);
  if (match.members.get(player)?.left === false) return matchPanel(rt, caller, match, player);
  const { game, refusal } = await act(rt, match, { do: "enter", player });
  if (refusal) throw byRule(refusal);
  return matchPanel(rt, caller, game, player);
}

async function openEncore(
  rt: Runtime,
  caller: Caller,
  last: Match,
  starter: string,
): Promise<Match> {
  const { place } = caller;
  const settings = await checkChannel(rt, caller);
  await checkChannelIsFree(rt, place);
  const { lang } = last;
  const level = levelOf(rt.wikis(lang), last.level);
  const terms = {
    ...MatchTerms.parse(last),
    ...(await rivalry(rt, settings, ready(rt, last.racers.map(choiceOf)), level)),
    courses: [],
  };
  const opening = {
    id: encoreId(last),
    place,
    starter,
    locale: publicLocale(rt, settings),
    hostOnly: last.members.get(starter)?.hostOnly,
  };
  const barred = await rt.moderation.hidden(spaceOf(place));
  const members = new Map([...last.members].filter(([player]) => !barred.has(player)));
  const entries = broughtAlong({ ...last, members }, starter, rt.now());
  return withRoom(rt, caller, lang, async () =>
    admitted(rt, await startMatch(rt, terms, opening, entries)),
  );
}

/** Enters those who were still playing, on the sides that they had. */
function broughtAlong(last: Match, starter: string, at: number): MatchEvent[] {
  const players = presentMembers(last).filter((one) => !one.hostOnly && !isAway(one));
  // A newcomer who presses Play again takes a seat too.
  const seats = MAX_ROUND_PLAYERS - Number(!players.some(({ player }) => player === starter));
  const entries = players
    .slice(0, seats)
    .map(({ player, team, guest }): MatchEvent => ({ type: "entered", at, player, team, guest }));
  return players.some(({ guest }) => guest) ? [{ type: "invited", at }, ...entries] : entries;
}

/** Whom a match is played against, if a day's budget can pay for them, and whether that counts. */
async function rivalry(
  rt: Runtime,
  settings: SpaceSettings,
  racers: readonly RacerChoice[],
  level: MatchTerms["level"],
): Promise<Pick<MatchTerms, "racers" | "forFun">> {
  await checkAffordable(rt, racers, settings.hopLimit);
  return {
    racers: racers
      .flatMap((choice) => rt.racers.racer(choice, "full") ?? [])
      .map(({ id, name, model }) => ({ id, name, model })),
    forFun: forFunOf(rt, { level, racers, settings }),
  };
}

async function hostsPanel(rt: Runtime, caller: Caller, match: Match): Promise<Reply> {
  const { card, ...reply } = await matchPanel(rt, caller, match, match.starter ?? "");
  const news = text(MATCH_REPLIES.open({ title: termsTitle(match) }));
  return { ...reply, card: { ...card, blocks: [news, ...card.blocks] } };
}
