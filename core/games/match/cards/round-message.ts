import { type Block, buttons, type Card, heading, text } from "../../../cards/card.ts";
import { board, titleOf } from "../../race/cards/board.ts";
import type { ViewContext } from "../../race/cards/pieces.ts";
import {
  replayButtons,
  resultBlocks,
  resultNotes,
  resultSummary,
} from "../../race/cards/result.ts";
import type { PresentedRace } from "../../race/present.ts";
import type { SeenMatch } from "../match.ts";
import { hostButtons, nextRoundBlocks } from "./between-rounds.ts";
import { scoreboardBlock } from "./scoreboard.ts";

/** The result shares its card with the standings. */
const RUNS_LENGTH = 1300;
const STANDINGS_SHOWN = 12;

/** A round's one message in the channel: its board, and then its result with the standings. */
export function roundCard(race: PresentedRace, match: SeenMatch, at: ViewContext): Card {
  const isLatest = !match.closed && match.races.at(-1) === race.id;
  if (!race.settled) return board(race, at, isLatest && !race.closed ? runningBlocks(match) : []);

  const counted = match.played.findIndex((round) => round.race === race.id) + 1;
  const then = { ...match, played: match.played.slice(0, counted) };
  const replay = replayButtons(race, at);
  return {
    summary: resultSummary(race, at),
    blocks: [
      heading(titleOf(race)),
      ...resultBlocks(race, at, RUNS_LENGTH),
      ...(counted > 0 ? [scoreboardBlock(asItStood(then), at, STANDINGS_SHOWN, false)] : []),
      ...(isLatest ? nextRoundBlocks(match) : []),
      ...(replay.length > 0 ? [buttons(...replay)] : []),
      ...resultNotes(race),
    ],
  };
}

function runningBlocks(match: SeenMatch): Block[] {
  const after = match.endCalled
    ? "This is the last round."
    : match.suspended && "The match pauses after this round.";
  return [...(after ? [text(after)] : []), buttons(...hostButtons(match))];
}

/** Those who joined or left after a round do not change its message. */
function asItStood(match: SeenMatch): SeenMatch {
  const involved = new Set(
    match.played.flatMap(({ awaited, scores }) => [
      ...awaited,
      ...scores.map(({ runner }) => runner),
    ]),
  );
  const members = [...match.members].filter(([player]) => involved.has(player));
  return {
    ...match,
    members: new Map(members.map(([player, one]) => [player, { ...one, left: false }])),
  };
}
