import { writeClick } from "../../core/cards/click.ts";
import { takesEntries } from "../../core/games/match/entries.ts";
import type { Score } from "../../core/games/match/events.ts";
import { hostOf, isAwaited, type Match, presentMembers } from "../../core/games/match/match.ts";
import { matchPage } from "../../core/games/match/page.ts";
import { matchButton, presentMatch, presentRound } from "../../core/games/match/present.ts";
import { amongMembers, scoresOf } from "../../core/games/match/scoreboard.ts";
import { MATCH_WORDS } from "../../core/games/match/words.ts";
import { hasRevealed } from "../../core/games/race/sealing.ts";
import { isGuest } from "../../core/guest.ts";
import { inWords } from "../../core/words/text.ts";
import { act, loadRace, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { SHARED_SCREEN, seatLink } from "../browser-links.ts";
import type { Hosting, OpenGame } from "../game-commands.ts";
import { presentedView } from "../race/page.ts";
import type { MatchView } from "../web/view.ts";
import { type Audience, mayClick, withUsableButtons } from "../web/viewer.ts";
import { roundOf } from "./panel.ts";

/** A match with its latest round, as one player may see them or, with none, as its channel may. */
export async function matchViewOf(rt: Runtime, log: Match, audience: Audience): Promise<MatchView> {
  const { viewer, player } = audience;
  const match = presentMatch(log, player);
  const { member, closed } = match;
  const [context, race] = await Promise.all([
    viewContextOf(rt, log),
    loadRace(rt, log.races.at(-1) ?? ""),
  ]);
  const round = race && (await presentedView(rt, race, presentRound(log, race, player), audience));
  const page = matchPage(match, context, rt.locale);
  const card = withUsableButtons(
    page.card,
    (click) => viewer !== undefined && mayClick(viewer, click),
  );
  const hostsElsewhere = viewer?.seat && member && member.player === match.host && !closed;
  const aside = { type: "note", text: inWords(MATCH_WORDS.hostsInChat, rt.locale) } as const;
  const mayEnter =
    member &&
    isAwaited(member) &&
    race &&
    !race.closed &&
    !hasRevealed(race) &&
    !race.runs.has(member.player) &&
    !race.leavers.includes(member.player);
  const mayShare = member && !isGuest(member.player) && !closed;
  return {
    ...page,
    card: hostsElsewhere ? { ...card, blocks: [...card.blocks, aside] } : card,
    round,
    play: mayEnter ? writeClick({ do: "play", match: log.id, n: 0 }) : undefined,
    sharedScreen: mayShare ? await seatLink(rt, log.id, SHARED_SCREEN) : undefined,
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
