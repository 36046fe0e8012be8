import { type Block, type Line, text } from "../../../cards/card.ts";
import { count } from "../../../format.ts";
import { bold } from "../../../words/text.ts";
import { INDENT, nameOf, someOf, type ViewContext } from "../../race/cards/pieces.ts";
import { medal } from "../../race/cards/places.ts";
import type { SeenMatch } from "../match.ts";
import { runnerTotals, scoreboardOf, type Total } from "../scoreboard.ts";

const TEAM_NAMES = ["🔴 Red", "🔵 Blue", "🟢 Green", "🟡 Yellow"];
const TEAMMATES_NAMED = 6;

export function teamName(team: number): string {
  return TEAM_NAMES[team] ?? "";
}

export function totalName({ runner, racer, team = 0 }: Total, at: ViewContext): string {
  return runner === undefined ? teamName(team) : nameOf({ runner, racer }, at);
}

/** A team's points are a mean. */
export function pointsFigure(points: number): number {
  return Number(points.toFixed(1));
}

export function pointsWords(points: number): string {
  return count(pointsFigure(points), "point");
}

/** The standings: the first `rows` of them, and every racer. `final` has medals in place of gains. */
export function scoreboardBlock(
  match: SeenMatch,
  at: ViewContext,
  rows: number,
  final: boolean,
): Block {
  const board = scoreboardOf(match);
  const shown = board.filter(({ racer }, i) => i < rows || racer !== undefined);
  const runners = match.teams ? runnerTotals(match) : [];
  const lines = shown.flatMap((total): Line[] => {
    const { runner, racer, team, place, points, gained, wins } = total;
    const left = runner !== undefined && match.members.get(runner)?.left;
    const more = final
      ? wins > 0 && ` · ${count(wins, "round")} won`
      : gained > 0 && match.played.length > 1 && ` (+${pointsFigure(gained)})`;
    const top: Line = [
      `${final && points > 0 ? medal(place) : `${place}.`} `,
      bold(totalName(total, at)),
      `${racer ? " 🤖" : left ? " (left)" : ""} · ${pointsFigure(points)}${more || ""}`,
    ];
    const mates = runner === undefined ? runners.filter((one) => one.team === team) : [];
    const named = mates.map((one) => `${totalName(one, at)} ${one.points}`);
    return named.length > 0 ? [top, [INDENT, someOf(named, TEAMMATES_NAMED)]] : [top];
  });
  const hidden = board.length - shown.length;
  const { played, rounds } = match;
  const title =
    final && played.length === rounds
      ? "Final points"
      : `Points after ${played.length} of ${count(rounds, "round")}`;
  return text(
    [bold(title)],
    ...lines,
    ...(hidden > 0 ? [`and ${count(hidden, "more player")}`] : []),
  );
}
