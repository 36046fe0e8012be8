import { buttons, type Card, card, heading, note, text } from "../../../cards/card.ts";
import { BOARD, type Message } from "../../../cards/message.ts";
import type { ViewContext } from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { numberText } from "../../../words/quantities.ts";
import { bold, dotted } from "../../../words/text.ts";
import type { GameView } from "../../game-view.ts";
import { hopMessages } from "../../race/cards/messages.ts";
import { MAX_ROUND_PLAYERS } from "../../race/kinds.ts";
import type { Race } from "../../race/race.ts";
import type { Match } from "../match.ts";
import {
  matchButtons,
  type PresentedMatch,
  presentMatch,
  presentRound,
  wayInto,
} from "../present.ts";
import { MATCH_WORDS as WORDS } from "../words.ts";
import { lobby, termsTitle } from "./lobby.ts";
import { ownStandingText } from "./own-panel.ts";
import { roundCard } from "./round.ts";
import {
  leaders,
  outText,
  podiumNotes,
  racerLines,
  standingLines,
  totalName,
  winnersText,
  withPoints,
} from "./scoreboard.ts";

/** With the winner's line, the racers' and the buttons, these fill a phone's screen. */
const PODIUM_ROWS = 6;

export const MATCH_VIEW: GameView<Match> = {
  title: termsTitle,
  waysIn: (match) => [wayInto(match)],
  messages: matchMessages,
  partMessages: roundMessages,
};

/** A match's lobby and its podium. Between them, each round has a message of its own. */
export function matchMessages(log: Match, context: ViewContext): Message[] {
  const match = presentMatch(log);
  const hasPodium = match.settled && match.closed?.outcome === "finished";
  return [
    { key: BOARD, card: lobby(match, context), canWait: !match.closed },
    ...(hasPodium ? [{ key: "podium", card: podium(match, context) }] : []),
  ];
}

/** A round's one message in the channel, and its hop cards. */
export function roundMessages(log: Match, round: Race, context: ViewContext): Message[] {
  const race = presentRound(log, round);
  const counted = log.played.findIndex((one) => one.race === race.id) + 1;
  const message = roundCard(race, presentMatch(log, undefined, counted || undefined), context);
  return [{ key: BOARD, card: message, canWait: !race.settled }, ...hopMessages(race, context)];
}

/** In a member's own panel, it also says how they did. */
export function podium(match: PresentedMatch, context: ViewContext): Card {
  const notes = podiumNotes(match, context);
  return card(
    winnersText(match, context),
    heading(winnersText(match, context)),
    text(ownStandingText(match)),
    text(...standingLines(match, context, PODIUM_ROWS), ...racerLines(match, context)),
    buttons(...matchButtons(match, match.offers)),
    notes && note(notes),
  );
}

/** Every player's points, in private. */
export function allPoints(match: PresentedMatch, context: ViewContext): Card {
  const title = WORDS.standings({ played: match.played.length });
  const players = match.players.map((one) =>
    dotted([`${one.place}. `, totalName(one, context)], numberText(one.points), outText(one)),
  );
  const teams = match.standings.map((one) => withPoints(totalName(one, context), one.points));
  // Those who left keep their points, so there can be more of them than there are seats.
  const count = players.length - MAX_ROUND_PLAYERS;
  return card(
    title,
    text(bold(title), match.teams !== undefined && leaders(teams, teams.length, teams.length)),
    text(...players.slice(0, MAX_ROUND_PLAYERS), count > 0 && CARD_WORDS.andMore({ count })),
    text(...racerLines(match, context)),
  );
}
