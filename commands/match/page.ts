import { buttons, card, note, text, wordCard } from "../../core/cards/card.ts";
import { writeClick } from "../../core/cards/click.ts";
import { lateText } from "../../core/games/match/cards/own-panel.ts";
import { takesEntries } from "../../core/games/match/entries.ts";
import type { Score } from "../../core/games/match/events.ts";
import { hostOf, isAwaited, type Match, presentMembers } from "../../core/games/match/match.ts";
import { matchPage } from "../../core/games/match/page.ts";
import { matchButton, presentMatch, presentRound } from "../../core/games/match/present.ts";
import { amongMembers, scoresOf } from "../../core/games/match/scoreboard.ts";
import { matchScreen } from "../../core/games/match/screen.ts";
import { MATCH_WORDS } from "../../core/games/match/words.ts";
import { hasRevealed } from "../../core/games/race/sealing.ts";
import { isGuest } from "../../core/guest.ts";
import { act, loadOfType, loadRace, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { SHARED_SCREEN, seatLink } from "../browser-links.ts";
import type { Hosting, OpenGame } from "../game-commands.ts";
import { presentedView } from "../race/page.ts";
import type { MatchView } from "../web/view.ts";
import { type Audience, isSharedScreen, mayClick, withUsableButtons } from "../web/viewer.ts";
import { encoreId, roundOf } from "./panel.ts";

/** A match with its latest round, as one player may see them or, with none, as its channel may. */
export async function matchViewOf(rt: Runtime, log: Match, audience: Audience): Promise<MatchView> {
  const { viewer, player, locale } = audience;
  const match = presentMatch(log, player);
  const { member, closed } = match;
  const [context, race] = await Promise.all([
    viewContextOf(rt, log),
    loadRace(rt, log.races.at(-1) ?? ""),
  ]);
  const presented = race && presentRound(log, race, player);
  const round = presented && (await presentedView(rt, race, presented, audience));
  const page = matchPage(match, context, locale);
  const isOutside =
    member && isAwaited(member) && race && !race.closed && !race.runs.has(member.player);
  const isLate = isOutside && hasRevealed(race);
  const mayEnter = isOutside && !isLate;
  const hostsElsewhere = viewer?.seat && member && member.player === match.host && !closed;
  const asides = card(
    page.title,
    !!isLate && text(lateText(match)),
    !!mayEnter && buttons(matchButton(match, "play")),
    !!hostsElsewhere && note(MATCH_WORDS.hostsInChat),
  );
  const blocks = [...page.card.blocks, ...wordCard(asides, locale).blocks];
  const mayShare = member && !isGuest(member.player) && !closed;
  return {
    ...page,
    card: withUsableButtons(
      { ...page.card, blocks },
      (click) => viewer !== undefined && mayClick(viewer, click),
    ),
    round,
    play:
      mayEnter && !race.leavers.includes(member.player)
        ? writeClick({ do: "play", match: log.id, n: 0 })
        : undefined,
    sharedScreen: mayShare ? await seatLink(rt, log.id, SHARED_SCREEN) : undefined,
    screen: isSharedScreen(viewer)
      ? matchScreen(match, presented, { ...context, locale })
      : undefined,
    done: match.settled !== undefined && (round?.done ?? true),
  };
}

export function matchListed(match: Match, player: string): OpenGame {
  const players = presentMembers(match).map((member) => member.player);
  const isOwn = players.includes(player);
  const join = isOwn || !takesEntries(match) ? undefined : matchButton(match, "join");
  return { players, racers: match.racers, isOwn, awaitsViewer: isOwn, join };
}

export const MATCH_HOSTING: Hosting<Match> = {
  host: hostOf,
  next: (rt, match) => loadOfType(rt, "match", encoreId(match)),
  guests: ({ invited, phase }) =>
    invited ? "invited" : phase.name === "lobby" ? "invitable" : "too-late",
  invite: async (rt, match, by) =>
    (await act(rt, match, { do: "invite", by, admin: false })).refusal,
  admit: async (rt, match, player) =>
    (await act(rt, match, { do: "enter", player, guest: true })).refusal,
  async remove(rt, match, player) {
    const others = new Set([...match.members.keys()].filter((id) => id !== player));
    const rescored: Record<string, Score[]> = {};
    for (const { race: id } of match.played) {
      const race = await loadRace(rt, id);
      const scores = race && scoresOf(amongMembers(race, others));
      if (scores) rescored[id] = scores;
    }
    const { game } = await act(rt, match, { do: "remove", player, rescored });
    const round = await roundOf(rt, game);
    if (round) await act(rt, round, { do: "remove", runner: player });
  },
};
