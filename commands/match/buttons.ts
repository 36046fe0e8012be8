import { buttons, say, text } from "../../core/cards/card.ts";
import { type MatchClick, writeClick } from "../../core/cards/click.ts";
import type { Refusal } from "../../core/games/game-type.ts";
import { allPoints } from "../../core/games/match/cards/messages.ts";
import { takesEntries } from "../../core/games/match/entries.ts";
import { applyToMatch } from "../../core/games/match/fold.ts";
import { KNOCKOUT_WORDS } from "../../core/games/match/knockout/words.ts";
import { awaitsAnyone, hostOf, type Match, presentMembers } from "../../core/games/match/match.ts";
import { matchButton, presentMatch, wayInto } from "../../core/games/match/present.ts";
import { decideMatch, hasNoMoreToPlay, type MatchAction } from "../../core/games/match/rules.ts";
import { hasMoved, isRunning } from "../../core/games/race/race.ts";
import { spaceOf } from "../../core/place.ts";
import { ratingOf, STARTING_RATING } from "../../core/standings/row.ts";
import type { Text } from "../../core/words/text.ts";
import { act, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { canHost } from "../admin/hosts.ts";
import type { Caller, Reply } from "../command.ts";
import type { Press } from "../game-commands.ts";
import { byRule, Refused } from "../refusals.ts";
import { RULE_WORDS } from "../words.ts";
import { matchPanel, roundOf } from "./panel.ts";
import { playAgain } from "./start.ts";
import { MATCH_REPLIES as WORDS } from "./words.ts";

/** A button of a match's lobby, a round's message, the podium or a member's panel. */
export async function pressInMatch(
  rt: Runtime,
  caller: Caller,
  match: Match,
  { click }: Press,
): Promise<Reply | undefined> {
  if (!("match" in click)) return undefined;
  if (click.do === "encore") return playAgain(rt, caller, match);
  if (click.do === "scores")
    return { card: allPoints(presentMatch(match), await viewContextOf(rt, match)) };
  const space = spaceOf(match.place);
  const enters = click.do === "enter" || click.do === "play";
  const player = enters
    ? await rt.people.enrol(space, caller)
    : ((await rt.people.find(space, caller.user)) ?? "");
  const hosting = {
    by: player,
    admin: !enters && player !== hostOf(match) && (await canHost(rt, caller)),
  };
  const tell = async (action: MatchAction): Promise<Reply> => {
    const { game, refusal } = await act(rt, match, action);
    return answer(rt, caller, game, player, refusal);
  };

  switch (click.do) {
    case "enter":
      return tell({ do: "enter", player, team: click.n > 0 ? click.n - 1 : undefined });
    case "play": {
      const { game, refusal } = await act(rt, match, { do: "enter", player });
      const resumes = !refusal && game.phase.name === "break" && awaitsAnyone(game);
      if (!resumes) return answer(rt, caller, game, player, refusal);
      const resumed = await act(rt, game, {
        do: "advance",
        ...hosting,
        after: game.races.length,
        ratings: new Map(),
      });
      return matchPanel(rt, caller, resumed.game, player);
    }
    case "host":
      return tell({ do: "host-only", player });
    case "next":
      return tell({
        do: "advance",
        ...hosting,
        after: click.n,
        ratings: await ratingsOf(rt, match),
      });
    case "pause":
      return tell({ do: "pause", ...hosting });
    case "leave":
      return leave(rt, caller, match, player, click.n > 0);
    case "end": {
      const ruling = decideMatch(match, { do: "end", ...hosting }, rt.now());
      if (typeof ruling === "string") return answer(rt, caller, match, player, ruling);
      if (ruling.length === 0) return { card: say(WORDS.endsAfterRound) };
      return question(match, WORDS.askToEnd, WORDS.endIt, "finish");
    }
    case "finish": {
      const { game, refusal } = await act(rt, match, { do: "end", ...hosting });
      if (refusal) return answer(rt, caller, game, player, refusal);
      return { card: say(game.closed ? WORDS.over : WORDS.endsAfterRound) };
    }
  }
}

/** A member's panel, under the refusal if there is one. Anyone else is offered the way in. */
async function answer(
  rt: Runtime,
  caller: Caller,
  match: Match,
  player: string,
  refusal: Refusal | undefined,
): Promise<Reply> {
  const { member, stage } = presentMatch(match, player);
  if (!member && stage !== "over") {
    const wayIn = refusal !== "match-full" && takesEntries(match) && buttons(wayInto(match));
    if (refusal) throw byRule(refusal, wayIn);
    return { card: say(WORDS.done, wayIn) };
  }
  const { card, ...reply } = await matchPanel(rt, caller, match, player);
  // A second press of Start or Next round wants what the first one got.
  if (!refusal || refusal === "round-begun") return { ...reply, card };
  const blocks = [text(["⚠️ ", RULE_WORDS[refusal]]), ...card.blocks];
  return { ...reply, card: { ...card, blocks }, refusal: { code: refusal } };
}

function question({ id }: Match, words: Text, label: Text, verb: MatchClick["do"]): Reply {
  return {
    card: say(
      words,
      buttons({ label, click: writeClick({ do: verb, match: id, n: 1 }), style: "danger" }),
    ),
  };
}

async function leave(
  rt: Runtime,
  caller: Caller,
  match: Match,
  player: string,
  confirmed: boolean,
): Promise<Reply> {
  const run = (await roundOf(rt, match))?.runs.get(player);
  if (run && hasMoved(run) && isRunning(run))
    throw new Refused("still-racing", WORDS.stillRunning, {
      blocks: [buttons(matchButton(match, "play"))],
    });
  const ruling = decideMatch(match, { do: "leave", player }, rt.now());
  if (typeof ruling === "string") return answer(rt, caller, match, player, ruling);
  const after = ruling.reduce(applyToMatch, match);
  const inLobby = match.phase.name === "lobby";
  const ends = after.closed !== undefined || (!inLobby && hasNoMoreToPlay(after));
  if (!confirmed && ends && presentMembers(after).length > 0)
    return question(match, WORDS.askToLeave, WORDS.leaveAndEnd, "leave");
  if (!confirmed && ruling.some(({ type }) => type === "went-out"))
    return question(match, KNOCKOUT_WORDS.askToLeave, KNOCKOUT_WORDS.leave, "leave");
  await withdrawFromMatch(rt, caller, match, player);
  const base = { panel: true, game: match.id };
  if (ends) return { ...base, card: say(after.closed ? WORDS.over : WORDS.endsAfterRound) };
  if (!takesEntries(match)) return { ...base, card: say(KNOCKOUT_WORDS.left) };
  return { ...base, card: say(inLobby ? WORDS.leftLobby : WORDS.left, buttons(wayInto(match))) };
}

/** The round that is running must stop waiting for them too. */
export async function withdrawFromMatch(
  rt: Runtime,
  _caller: Caller,
  match: Match,
  player: string,
): Promise<void> {
  const { game } = await act(rt, match, { do: "leave", player });
  const round = await roundOf(rt, game);
  if (round) await act(rt, round, { do: "leave", runner: player });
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
