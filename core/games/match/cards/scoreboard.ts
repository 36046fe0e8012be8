import { INDENT, medal, nameOf, type ViewContext } from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { numberText, someOf } from "../../../words/quantities.ts";
import { bold, dotted, joined, sentences, type Text } from "../../../words/text.ts";
import { finalText } from "../knockout/cards.ts";
import { KNOCKOUT_WORDS } from "../knockout/words.ts";
import { type PresentedMatch, teamButton } from "../present.ts";
import type { Total } from "../scoreboard.ts";
import { MATCH_BUTTON_WORDS, MATCH_WORDS as WORDS } from "../words.ts";

export const LEADERS_NAMED = 3;
const TEAMMATES_NAMED = 6;

/** Chats join spaces, but not these. */
const GAP = "\u2003";

export function teamName(team: number): Text {
  return MATCH_BUTTON_WORDS[teamButton(team)];
}

export function totalName({ runner, racer, team = 0 }: Total, context: ViewContext): Text {
  return runner === undefined ? teamName(team) : nameOf({ runner, racer }, context);
}

/** A team's points are a mean. */
export function pointsFigure(points: number): number {
  return Number(points.toFixed(1));
}

/** "Ada 13". */
export function withPoints(name: Text, points: number): Text {
  return sentences(name, numberText(pointsFigure(points)));
}

/** The first few of these on one line, and how many more there are. */
export function leaders(
  entries: readonly Text[],
  total = entries.length,
  most = LEADERS_NAMED,
): Text {
  // "and 1 more" is as long as the one that it hides.
  const shown = total === most + 1 ? entries : entries.slice(0, most);
  const count = total - shown.length;
  return joined(GAP, [...shown, count > 0 && CARD_WORDS.andMore({ count })]);
}

export function outText({ outIn }: Total): Text | false {
  return outIn !== undefined && KNOCKOUT_WORDS.outIn({ round: outIn });
}

/** The first `rows` of the standings, each team with its players. */
export function standingLines(
  match: PresentedMatch,
  context: ViewContext,
  rows: number,
): (Text | false)[] {
  const shown = match.standings.slice(0, rows);
  const count = match.standings.length - shown.length;
  const lines = shown.flatMap((total) => {
    const { runner, racer, place, points, wins } = total;
    const top = dotted(
      [
        points > 0 || match.winners.includes(total) ? medal(place) : `${place}.`,
        " ",
        bold(totalName(total, context)),
        racer ? " 🤖" : "",
      ],
      numberText(pointsFigure(points)),
      wins > 0 && !match.draw && WORDS.roundsWon({ wins }),
      outText(total) || (match.members.get(runner ?? "")?.left && WORDS.left),
    );
    const mates = teammates(match, total, context);
    return mates.length > 0 ? [top, [INDENT, someOf(mates, TEAMMATES_NAMED)]] : [top];
  });
  return [...lines, count > 0 && CARD_WORDS.andMore({ count })];
}

/** A team's players, each with their own points. None for any other row. */
export function teammates(
  match: PresentedMatch,
  { runner, team }: Total,
  context: ViewContext,
): Text[] {
  const own = runner === undefined ? match.players.filter((one) => one.team === team) : [];
  return own.map((one) => withPoints(totalName(one, context), one.points));
}

export function beatenText(match: PresentedMatch, racer: Total, context: ViewContext): Text {
  const names = (match.beaters.get(racer) ?? []).map((total) => totalName(total, context));
  return WORDS.beatenBy({ count: names.length, names: someOf(names, 3) });
}

export function racerLines(match: PresentedMatch, context: ViewContext): Text[] {
  return match.racers.map((racer) =>
    dotted(
      ["🤖 ", bold(totalName(racer, context))],
      numberText(racer.points),
      beatenText(match, racer, context),
    ),
  );
}

export function winnersText({ winners, draw }: PresentedMatch, context: ViewContext): Text {
  if (winners.length === 0) return draw ? KNOCKOUT_WORDS.nobodyWon : WORDS.nobodyScored;
  const names = someOf(
    winners.map((total) => totalName(total, context)),
    3,
  );
  return (draw ? KNOCKOUT_WORDS : WORDS).wins({ names, count: winners.length });
}

/** What the standings do not say by themselves. */
export function podiumNotes(match: PresentedMatch, context: ViewContext): Text | false {
  const { wonOnRounds, rounds = 0, draw } = match;
  const played = match.played.length;
  const players = draw?.stillIn.length ?? 0;
  const notes = [
    players > 1 ? KNOCKOUT_WORDS.onPoints({ played, players }) : draw && finalText(draw, context),
    wonOnRounds && WORDS.wonOnRounds,
    played < rounds && WORDS.endedEarly({ played, rounds }),
  ];
  return notes.some(Boolean) && sentences(...notes);
}
