import {
  type Block,
  type Button,
  buttons,
  type Card,
  note,
  text,
  wordCard,
} from "../../core/cards/card.ts";
import { type Click, writeClick } from "../../core/cards/click.ts";
import { stoppedBlocks } from "../../core/games/causes.ts";
import {
  hostButtons,
  nextRoundBlocks,
  nextRoundLine,
} from "../../core/games/match/cards/between-rounds.ts";
import { lobby, matchTitle } from "../../core/games/match/cards/lobby.ts";
import { podium } from "../../core/games/match/cards/messages.ts";
import { pointsFigure, totalName } from "../../core/games/match/cards/scoreboard.ts";
import { hostOf, type Match, type SeenMatch, seenMatch } from "../../core/games/match/match.ts";
import { runnerTotals, scoreboardOf } from "../../core/games/match/scoreboard.ts";
import { playButton } from "../../core/games/race/cards/invitation.ts";
import type { ViewContext } from "../../core/games/race/cards/pieces.ts";
import { isRunning, type Race } from "../../core/games/race/race.ts";
import { isGuest } from "../../core/guest.ts";
import { loadLog, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { SHARED_SCREEN, seatLink } from "../browser-links.ts";
import { guestListOf } from "./guests.ts";
import { type Audience, raceViewOf } from "./race-view.ts";
import type { MatchView, ScoreRow } from "./view.ts";
import { clickOn, mayClick, type Viewer, withUsableButtons } from "./viewer.ts";

/** A match with its latest round, as one player may see them or, with none, as its channel may. */
export async function matchViewOf(
  rt: Runtime,
  log: Match,
  audience: Audience & { readonly viewer: Viewer },
): Promise<MatchView> {
  const { viewer, player } = audience;
  const match = seenMatch(log);
  const last = match.races.at(-1);
  const [at, folded] = await Promise.all([
    viewContextOf(rt, log),
    last === undefined ? undefined : loadLog(rt, last),
  ]);
  const race = folded?.game.type === "race" ? folded.game : undefined;
  const round = race && (await raceViewOf(rt, race, folded?.length ?? 0, audience));
  const usable = usableIn(match, race, player);
  const card = withUsableButtons(
    stateCard(match, at),
    (click) => usable(click) && mayClick(viewer, click),
  );
  const isMember = match.members.get(player ?? "")?.left === false;
  const play = { do: "play", match: match.id, n: 0 } as const;
  const hostsElsewhere = viewer.seat && player === hostOf(match) && player && !match.closed;
  const aside = hostsElsewhere ? [note("The host’s buttons stay in the chat.")] : [];
  const canShare = isMember && !isGuest(player ?? "") && !match.closed;
  return {
    type: "match",
    game: match.id,
    title: matchTitle(match),
    stage: match.closed ? "over" : match.phase.name === "lobby" ? "lobby" : "playing",
    card: wordCard({ ...card, blocks: [...card.blocks.map(withNextFirst), ...aside] }, rt.locale),
    played: match.played.length,
    rounds: match.rounds,
    scores: scoreRows(match, at, player),
    round,
    play: isMember && !match.closed && usable(play) ? writeClick(play) : undefined,
    guests: await guestListOf(rt, log, player, at.names),
    sharedScreen: canShare ? await seatLink(rt, match.id, SHARED_SCREEN) : undefined,
    replays: match.played.map(({ race: id }) => `${at.publicUrl ?? "."}/replay/${id}`),
    done: match.settled !== undefined && (round?.done ?? true),
  };
}

/** The lobby, what comes next, or who won. The page draws the title and the scores by itself. */
function stateCard(match: SeenMatch, at: ViewContext): Card {
  const { closed, phase, endCalled, played, rounds } = match;
  const state = (blocks: readonly Block[]): Card => ({ summary: "The match", blocks });
  if (closed?.outcome === "finished") {
    return state(podium(match, at).blocks.filter(({ type }) => type !== "text"));
  }
  if (closed) return state(stoppedBlocks(closed));
  if (phase.name === "lobby") {
    return state(lobby(match, at).blocks.filter(({ type }) => type !== "heading"));
  }
  if (phase.name !== "round") return state(nextRoundBlocks(match));
  const isLast = endCalled || played.length + 1 === rounds;
  return state([
    text(isLast ? "This is the last round." : nextRoundLine(match)),
    buttons(playButton(match.id), ...hostButtons(match)),
  ]);
}

/** Start and Next round are what a host is looking for. */
function withNextFirst(block: Block): Block {
  if (block.type !== "buttons") return block;
  const isNext = (button: Button): boolean => clickOn(button)?.do === "next";
  const next = block.buttons
    .filter(isNext)
    .map((button) => ({ ...button, style: "primary" }) as const);
  return buttons(...next, ...block.buttons.filter((button) => !isNext(button)));
}

/** A chat shows everyone the same buttons. The page shows each viewer only what they can press. */
function usableIn(
  match: SeenMatch,
  race: Race | undefined,
  player: string | undefined,
): (click: Click) => boolean {
  const member = match.members.get(player ?? "");
  const isIn = member?.left === false;
  const run = race?.runs.get(player ?? "");
  const open = race !== undefined && !race.closed;
  return (click) => {
    if (!("match" in click)) return true;
    switch (click.do) {
      case "enter":
        return !isIn || (click.n > 0 && member.team !== click.n - 1);
      case "play":
        return !isIn || (open && !run && race.timeCalledAt === undefined);
      case "leave":
        return isIn && !(open && run && isRunning(run));
      case "encore":
        return member !== undefined && match.settled !== undefined;
      default:
        return player !== undefined && player === hostOf(match);
    }
  };
}

function scoreRows(match: SeenMatch, at: ViewContext, player: string | undefined): ScoreRow[] {
  const runners = runnerTotals(match);
  const own = runners.find(({ runner }) => runner === player);
  return scoreboardOf(match).map((total) => {
    const { runner, racer, team, place, wins } = total;
    const isOwn = own && (runner === undefined ? team === own.team : runner === player);
    return {
      place,
      name: totalName(total, at),
      who: racer !== undefined ? "racer" : isOwn ? "you" : "player",
      points: pointsFigure(total.points),
      gained: pointsFigure(total.gained),
      wins,
      members: (runner === undefined ? runners : [])
        .filter((one) => one.team === team)
        .map((one) => `${totalName(one, at)} ${one.points}`),
    };
  });
}
