import { playerName, type ViewContext } from "../../../cards/pieces.ts";
import { someOf } from "../../../words/quantities.ts";
import { bold, type Text } from "../../../words/text.ts";
import type { Draw } from "../format.ts";
import { WINS_NEEDED } from "./rules.ts";
import { KNOCKOUT_WORDS as WORDS } from "./words.ts";

/** Enough that most people find their own name, and few enough for two lines of a phone. */
const NAMED = 8;

/** What a round is being played for. */
export function stakesText(draw: Draw, context: ViewContext): Text | false {
  const { stillIn, places } = draw;
  if (stillIn.length < 2) return false;
  return finalText(draw, context) || WORDS.stakes({ players: stillIn.length, places });
}

/** What a round did to the draw. */
export function drawLines(draw: Draw, context: ViewContext): (Text | false)[] {
  const names = (players: readonly string[]): Text =>
    someOf(
      players.map((player) => playerName(player, context)),
      NAMED,
    );
  const { stillIn, wentOut, final } = draw;
  return [
    finalText(draw, context) || (stillIn.length > 0 && WORDS.through({ names: names(stillIn) })),
    wentOut.some((player) => !final?.has(player)) && WORDS.wentOut({ names: names(wentOut) }),
  ];
}

export function finalText({ final }: Draw, context: ViewContext): Text | false {
  const [first, second] = [...(final ?? [])].sort(([, a], [, b]) => b - a);
  if (!first || !second) return false;
  return WORDS.final({
    wins: WINS_NEEDED,
    first: bold(playerName(first[0], context)),
    firstWins: first[1],
    second: bold(playerName(second[0], context)),
    secondWins: second[1],
  });
}
