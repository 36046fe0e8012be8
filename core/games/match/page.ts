import { buttons, type Card, card, heading, note, text, wordCard } from "../../cards/card.ts";
import { writeClick } from "../../cards/click.ts";
import type { ViewContext } from "../../cards/pieces.ts";
import { inWords, type Locale } from "../../words/text.ts";
import { stoppedBlock } from "../causes.ts";
import type { Lane } from "../race/lanes.ts";
import { gatheringText, matchTerms, matchTitle, memberLines, rulesText } from "./cards/lobby.ts";
import { ownStandingText, waitingText } from "./cards/own-panel.ts";
import { nextRoundText } from "./cards/round.ts";
import {
  beatenText,
  outText,
  podiumNotes,
  pointsFigure,
  teammates,
  totalName,
  winnersText,
} from "./cards/scoreboard.ts";
import { stakesText } from "./knockout/cards.ts";
import { isAway, isContender } from "./match.ts";
import { isTeam, type MatchButton, matchButton, type PresentedMatch } from "./present.ts";
import type { Total } from "./scoreboard.ts";

/** What the page shows of a match, apart from its round. */
export interface MatchPage {
  readonly type: "match";
  readonly game: string;
  readonly title: string;
  readonly stage: "lobby" | "playing" | "over";
  /** The lobby, what comes next or who won, with the buttons that this viewer can use. */
  readonly card: Card<string>;
  readonly played: number;
  /** Absent in a knockout, which lasts until someone has won. */
  readonly rounds: number | undefined;
  /** The players or the teams, best first, and then the racers. */
  readonly scores: readonly ScoreRow[];
  /** One for each round that was played. */
  readonly replays: readonly string[];
}

export interface ScoreRow extends Pick<Lane, "name" | "who"> {
  /** Absent for a racer, whose points are a line to beat. */
  readonly place?: number | undefined;
  readonly team?: number | undefined;
  readonly points: number;
  /** In the last round. */
  readonly gained: number;
  readonly wins: number;
  /** In a knockout, when they went out. */
  readonly out?: string | undefined;
  /** A team's players, each with their own points. For a racer, once the match is over, who beat it. */
  readonly members: readonly string[];
}

export function matchPage(match: PresentedMatch, context: ViewContext, locale: Locale): MatchPage {
  const { stage, played, member } = match;
  const rowOf = (total: Total): ScoreRow => {
    const { runner, racer, team, place, wins } = total;
    const isOwn =
      member && (runner === undefined ? team === member.team : runner === member.player);
    const isBeatable = stage === "over" && match.racers.includes(total);
    const more = isBeatable
      ? [beatenText(match, total, context)]
      : teammates(match, total, context);
    const out = outText(total);
    return {
      name: inWords(totalName(total, context), locale),
      who: racer !== undefined ? "racer" : isOwn ? "you" : "player",
      place: match.racers.includes(total) ? undefined : place,
      team,
      points: pointsFigure(total.points),
      gained: pointsFigure(total.gained),
      wins,
      out: out ? inWords(out, locale) : undefined,
      members: more.map((one) => inWords(one, locale)),
    };
  };
  return {
    type: "match",
    game: match.id,
    title: inWords(matchTitle(match), locale),
    stage: stage === "lobby" || stage === "over" ? stage : "playing",
    card: wordCard(stateCard(match, context), locale),
    played: played.length,
    rounds: match.rounds,
    scores: [...match.standings, ...match.racers].map(rowOf),
    replays: played.map(({ race }) => `${context.publicUrl ?? "."}/replay/${race}`),
  };
}

function stateCard(match: PresentedMatch, context: ViewContext): Card {
  const title = matchTitle(match);
  const usable = [...match.ownOffers, ...match.offers].filter((offer) => offer.usable);
  const { member, stage } = match;
  const mustReturn = member && isContender(member) && isAway(member) && stage !== "over";
  const names = new Set(usable.map(({ name }) => name));
  if (mustReturn) names.add("play");
  // Start and Next round are what a host is looking for.
  const leads = (name: MatchButton): boolean => name === "start" || name === "nextRound";
  const row = (teams: boolean): ReturnType<typeof buttons> =>
    buttons(
      ...[...names]
        .filter((name) => isTeam(name) === teams)
        .sort((a, b) => Number(leads(b)) - Number(leads(a)))
        .map((name) => ({
          ...matchButton(match, name),
          // Play goes on with such a match too, and a seat may press it.
          ...(name === "nextRound" &&
            match.anyoneMayResume && { click: writeClick({ do: "play", match: match.id, n: 0 }) }),
          ...(leads(name) && ({ style: "primary" } as const)),
        })),
    );
  if (match.stage === "lobby") {
    const lines = [rulesText(match), ...memberLines(match, context), gatheringText(match, context)];
    return card(
      title,
      ...lines.map((line) => text(line)),
      row(false),
      row(true),
      note(matchTerms(match)),
    );
  }
  if (match.stage !== "over") {
    const stakes = match.draw && stakesText(match.draw, context);
    const next = mustReturn ? waitingText(match, { onPage: true }) : nextRoundText(match);
    return card(title, text(ownStandingText(match), next, stakes), row(false));
  }
  const notes = podiumNotes(match, context);
  const stopped = stoppedBlock(match.closed);
  return stopped
    ? card(title, stopped)
    : card(
        title,
        heading(winnersText(match, context)),
        text(ownStandingText(match)),
        row(false),
        notes && note(notes),
      );
}
