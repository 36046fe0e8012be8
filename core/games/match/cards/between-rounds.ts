import {
  type Block,
  type Button,
  buttons,
  type Card,
  type Line,
  text,
} from "../../../cards/card.ts";
import { type MatchClick, writeClick } from "../../../cards/click.ts";
import { duration } from "../../../format.ts";
import { bold } from "../../../words/text.ts";
import { causeWords } from "../../causes.ts";
import { playButton } from "../../race/cards/invitation.ts";
import { countdown } from "../../race/cards/pieces.ts";
import type { SeenMatch } from "../match.ts";
import { BREAK_MS, LONGEST_PAUSE_MS } from "../rules.ts";
import { runnerTotals } from "../scoreboard.ts";
import { pointsWords, teamName } from "./scoreboard.ts";

export function matchButton(
  match: SeenMatch,
  label: string,
  verb: MatchClick["do"],
  n = 0,
): Button {
  return { label, click: writeClick({ do: verb, match: match.id, n }) };
}

/** What comes after a round, and the host's say in it. */
export function nextRoundBlocks(match: SeenMatch): Block[] {
  const next =
    match.phase.name === "break"
      ? [matchButton(match, "Next round", "next", match.races.length)]
      : [];
  return [
    text(nextRoundLine(match)),
    buttons(playButton(match.id), ...next, ...hostButtons(match)),
  ];
}

export function hostButtons(match: SeenMatch): Button[] {
  return [
    ...(match.suspended ? [] : [matchButton(match, "Pause", "pause")]),
    matchButton(match, "End match", "end"),
    matchButton(match, "Leave", "leave"),
  ];
}

export function nextRoundLine({ phase, suspended, played }: SeenMatch): Line {
  const round = `Round ${played.length + (phase.name === "round" ? 2 : 1)}`;
  if (phase.name === "lobby") return [`${round} begins when the host presses Start.`];
  if (phase.name === "round")
    return [`${round} follows this one${suspended ? ", after a pause" : ""}.`];
  if (!suspended)
    return [
      `${round} begins `,
      countdown(phase.since + (phase.name === "break" ? BREAK_MS : 0), "shortly"),
      ".",
    ];
  const why = suspended.cause ? ` ${causeWords(suspended.cause)}` : "";
  const ends = countdown(
    Math.max(phase.since, suspended.at) + LONGEST_PAUSE_MS,
    `within ${duration(LONGEST_PAUSE_MS)}`,
  );
  return [
    "⏸️ ",
    bold("Paused."),
    `${why} The host’s Next round goes on with it, or it ends `,
    ends,
    ".",
  ];
}

/** For a member between rounds: how they stand, and what comes next. */
export function betweenRounds(
  match: SeenMatch,
  player: string,
  lastRace: string | undefined,
  opensItself = false,
  more: readonly Button[] = [],
): Card {
  const own = runnerTotals(match).find(({ runner }) => runner === player);
  const side = own?.team === undefined ? "" : `, for ${teamName(own.team)}`;
  const score =
    own && match.played.length > 0
      ? ` You have ${pointsWords(own.points)}, and are no. ${own.place}.`
      : "";
  const isLast =
    match.phase.name === "round" && (match.endCalled || match.played.length + 1 === match.rounds);
  const onward: Line = isLast
    ? ["This is the last round. The podium follows it."]
    : [
        ...nextRoundLine(match),
        opensItself ? " Your panel then opens here by itself." : " Press Play then.",
      ];
  const routes: Button[] = lastRace
    ? [{ label: "All routes", click: writeClick({ do: "move", game: lastRace }) }]
    : [];
  return {
    summary: "You are in the match",
    blocks: [
      text([bold(`You are in${side}.`), score], onward),
      buttons(playButton(match.id), ...routes, ...more),
    ],
  };
}
