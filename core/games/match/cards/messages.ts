import { buttons, type Card, heading, note } from "../../../cards/card.ts";
import { BOARD, type Message } from "../../../cards/message.ts";
import { hopMessages } from "../../race/cards/messages.ts";
import { someOf, type ViewContext } from "../../race/cards/pieces.ts";
import { MAX_ROUND_PLAYERS } from "../../race/kinds.ts";
import { presentRace } from "../../race/present.ts";
import type { Race } from "../../race/race.ts";
import { type Match, type SeenMatch, seenMatch } from "../match.ts";
import { scoreboardOf } from "../scoreboard.ts";
import { matchButton } from "./between-rounds.ts";
import { lobby } from "./lobby.ts";
import { roundCard } from "./round-message.ts";
import { scoreboardBlock, totalName } from "./scoreboard.ts";

/** A match's lobby and its podium. Between them, each round has a message of its own. */
export function matchMessages(log: Match, at: ViewContext): Message[] {
  const match = seenMatch(log);
  const finished = match.closed?.outcome === "finished";
  return [
    { key: BOARD, card: lobby(match, at), canWait: !match.closed },
    ...(finished && match.settled ? [{ key: "podium", card: podium(match, at) }] : []),
  ];
}

/** A round's one message in the channel, and its hop cards. */
export function roundMessages(log: Match, round: Race, at: ViewContext): Message[] {
  const race = presentRace(round);
  const card = roundCard(race, seenMatch(log), at);
  return [{ key: BOARD, card, canWait: !race.settled }, ...hopMessages(race, at)];
}

export function podium(match: SeenMatch, at: ViewContext): Card {
  const first = scoreboardOf(match).filter(({ place, points }) => place === 1 && points > 0);
  const names = someOf(
    first.map((total) => totalName(total, at)),
    3,
  );
  const summary = first[0]
    ? `🏆 ${names} ${first.length > 1 ? "share" : "wins"} the match`
    : "Nobody scored in the match";
  return {
    summary,
    blocks: [
      heading(summary),
      scoreboardBlock(match, at, MAX_ROUND_PLAYERS, true),
      buttons({ ...matchButton(match, "Play again", "encore"), style: "primary" }),
      note(
        "On equal points, people are ahead of a racer, and then go by rounds won and thinking time.",
      ),
    ],
  };
}
