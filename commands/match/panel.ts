import { buttons, say, text } from "../../core/cards/card.ts";
import { stoppedBlock } from "../../core/games/causes.ts";
import { podium } from "../../core/games/match/cards/messages.ts";
import {
  betweenRounds,
  ownStandingText,
  playButton,
  waitingText,
} from "../../core/games/match/cards/own-panel.ts";
import { winnersText } from "../../core/games/match/cards/scoreboard.ts";
import { awaitedIn, isAwaited, isAway, type Match } from "../../core/games/match/match.ts";
import { matchButton, matchButtons, presentMatch } from "../../core/games/match/present.ts";
import { absentFrom, hasMoved, isRunning, type Race } from "../../core/games/race/race.ts";
import { spaceOf } from "../../core/place.ts";
import { bold, sentences } from "../../core/words/text.ts";
import { awaitChange, loadOfType, loadRace, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { derivedGameId } from "../../jobs/store/ids.ts";
import { browserButtons } from "../browser-links.ts";
import type { Caller, Reply } from "../command.ts";
import { guarded } from "../failures.ts";
import type { Sequel } from "../game-commands.ts";
import { enterRace } from "../race/join.ts";
import { MATCH_REPLIES } from "./words.ts";

// A member's one panel: the lobby, each round in turn, the podium, and Play again's next lobby.

/** A round that is being opened, or a match counted, is worth this wait. Chats want an answer within 3 s. */
const QUICK_OPEN_MS = 800;

/**
 * Slack redraws about 90 panels a minute unasked, and one minute can hold a round's start, its close
 * and the next one's start. This leaves a third for pages that load slowly. With more players, a
 * redraw at the close would make some begin late.
 */
const MOST_REDRAWN = 20;

/** Whoever presses Play again later than this has lost the room. */
const ENCORE_WITHIN_MS = 5 * 60_000;

/** A member's panel in the round that is running or, until they can have one, how they stand. */
export async function matchPanel(
  rt: Runtime,
  caller: Caller,
  known: Match,
  player: string,
): Promise<Reply> {
  const isChanging = known.closed ? !known.settled : known.phase.name === "opening";
  const match = isChanging
    ? await awaitNews(rt, known, player, AbortSignal.timeout(QUICK_OPEN_MS))
    : known;
  const base = { panel: true, game: match.id };
  if (match.closed) {
    const stopped = stoppedBlock(match.closed);
    const card = stopped
      ? say(MATCH_REPLIES.over, stopped)
      : podium(presentMatch(match, player), await viewContextOf(rt, match));
    return {
      ...base,
      card,
      later: (match.settled ? onceEncore : onceNews)(rt, caller, match, player),
    };
  }
  const round = await roundOf(rt, match);
  const run = round?.runs.get(player);
  let isLate = false;
  if (round && !round.closed && (run ? isRunning(run) : awaitedIn(match).includes(player))) {
    const onward = async (): Promise<Sequel | undefined> =>
      afterRound(rt, caller, (await loadOfType(rt, "match", match.id)) ?? match);
    const entered = await enterRace(rt, caller, round, player, onward);
    if ("card" in entered) return entered;
    isLate = entered.refusal === "too-late";
  }
  const exits = await browserButtons(rt, match, player);
  const card = betweenRounds(presentMatch(match, player), { isLate, exits });
  return { ...base, card, later: onceNews(rt, caller, match, player) };
}

/** What follows a member's run in a round. */
export async function afterRound(rt: Runtime, caller: Caller, log: Match): Promise<Sequel> {
  const player = (await rt.people.find(spaceOf(log.place), caller.user)) ?? "";
  const match = presentMatch(log, player);
  if (match.closed) {
    const won = bold(winnersText(match, await viewContextOf(rt, log)));
    const blocks = [text(won, ownStandingText(match)), buttons(matchButton(match, "playAgain"))];
    const later = onceEncore(rt, caller, log, player);
    return { blocks: match.closed.outcome === "finished" ? blocks : [], later };
  }
  // The next round may have opened before this panel of the last one was drawn.
  const round = await roundOf(rt, log);
  const isDue = round !== undefined && awaitsFirstMove(round, player);
  return {
    blocks: [
      text(sentences(match.stage !== "round" && ownStandingText(match), waitingText(match))),
      buttons(playButton(match), ...matchButtons(match, match.ownOffers)),
    ],
    later: isDue
      ? () => guarded(rt, () => matchPanel(rt, caller, log, player))
      : onceNews(rt, caller, log, player),
    isCrowded: isCrowded(log),
  };
}

/** Another of their panels may have entered them in it, or this one before a late click redrew it. */
function awaitsFirstMove(round: Race, player: string): boolean {
  const run = round.runs.get(player);
  return !round.closed && (run ? !hasMoved(run) : absentFrom(round).includes(player));
}

export async function roundOf(rt: Runtime, { phase }: Match): Promise<Race | undefined> {
  return phase.name === "round" ? loadRace(rt, phase.race) : undefined;
}

export function encoreId({ id }: Pick<Match, "id">): string {
  return derivedGameId(id, "encore");
}

function isCrowded(match: Match): boolean {
  return awaitedIn(match).length > MOST_REDRAWN;
}

/** A panel keeps up with the match, unless its member has left or stopped playing. */
function onceNews(rt: Runtime, caller: Caller, before: Match, player: string): Reply["later"] {
  const member = before.members.get(player);
  if (!member || member.left || isAway(member)) return undefined;
  return (gone = new AbortController().signal) =>
    guarded(rt, async () => {
      const match = await awaitNews(rt, before, player, gone);
      const hasNews = !gone.aborted && newsOf(match, player) !== newsOf(before, player);
      const isMember = match.members.get(player)?.left === false;
      return isMember && hasNews ? matchPanel(rt, caller, match, player) : undefined;
    });
}

/** A panel goes on to the match that Play again opens, if that brings its member along. */
function onceEncore(rt: Runtime, caller: Caller, last: Match, player: string): Reply["later"] {
  if (last.closed?.outcome !== "finished") return undefined;
  return (gone = new AbortController().signal) =>
    guarded(rt, async () => {
      const match = await awaitEncore(rt, last, gone);
      // Whoever opened it has its panel already.
      if (!match || match.closed || match.starter === player) return undefined;
      if (match.members.get(player)?.left !== false) return undefined;
      return match.phase.name === "lobby" && isCrowded(match)
        ? onceNews(rt, caller, match, player)?.(gone)
        : matchPanel(rt, caller, match, player);
    });
}

async function awaitEncore(
  rt: Runtime,
  last: Match,
  gone: AbortSignal,
): Promise<Match | undefined> {
  const [id, giveUpAt] = [encoreId(last), rt.now() + ENCORE_WITHIN_MS];
  for await (const _ of rt.changes.watch(id, gone)) {
    if (rt.retry.signal?.aborted || rt.now() > giveUpAt) break;
    // A moment without Redis is only a longer wait.
    const match = await loadOfType(rt, "match", id).catch(() => undefined);
    if (match) return match;
  }
  return undefined;
}

/**
 * Changes with each round, pause and end. One who only hosts also hears of each round's close, and
 * one who is out only of the end.
 */
function newsOf(match: Match, player: string): string {
  const { closed, settled, suspended, races, phase, members } = match;
  const member = members.get(player);
  if (closed) return settled ? "settled" : "closed";
  if (member?.outIn) return "out";
  const isBreak = phase.name === "break";
  return [
    races.length,
    isBreak && suspended !== undefined,
    member && [member.left, isAwaited(member), isBreak && member.hostOnly],
  ].join();
}

function awaitNews(rt: Runtime, before: Match, player: string, until: AbortSignal): Promise<Match> {
  return awaitChange(
    rt,
    before,
    until,
    (match) => newsOf(match, player) !== newsOf(before, player),
  );
}
