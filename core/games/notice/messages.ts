import { dateOf } from "../../calendar.ts";
import { type Card, heading, type Line, note, text } from "../../cards/card.ts";
import { BOARD, type Message } from "../../cards/message.ts";
import { clip, count } from "../../format.ts";
import { MARK_SQUARES, type Review } from "../../graph/review.ts";
import { PERIOD_WORDS, rankingFigure } from "../../standings/cards.ts";
import { racerOfRow } from "../../standings/result.ts";
import { bold } from "../../words/text.ts";
import { dotted, nameOf, playerName, someOf, type ViewContext } from "../race/cards/pieces.ts";
import { medal } from "../race/cards/places.ts";
import type { Viewpoint } from "../race/panel/viewpoint.ts";
import { isRunning } from "../race/race.ts";
import type { Notice, ShareLine, TopRows } from "./notice.ts";

const STEP_SQUARES = { ...MARK_SQUARES, link: "🟦", back: "↩️" };

/** Only a daily's line has the review's squares and the racers' counts, which its board has too. */
export function shareLineOf(
  { race, run }: Viewpoint,
  streak: number,
  review: Review | undefined,
): ShareLine {
  const { daily } = race;
  const arrived = run.status === "arrived";
  const rivals = daily
    ? race.runs.filter((one) => one.racer !== undefined && !isRunning(one) && !one.failure)
    : [];
  return {
    day: daily?.day,
    steps: run.hops.map(
      (hop, i) => (daily && review?.hops[i]?.mark) ?? (hop.link === undefined ? "back" : "link"),
    ),
    arrived,
    rivals: rivals.map(({ racer = "", status, moves }) => ({
      name: racer,
      hops: status === "arrived" ? moves : undefined,
    })),
    streak: daily && arrived ? streak : undefined,
  };
}

/** One line that names no page, to paste anywhere. */
export function shareWords({ day, steps, arrived, rivals, streak }: ShareLine): string {
  const squares = steps.map((step) => STEP_SQUARES[step]).join("");
  return dotted(
    `wikirace ${day === undefined ? "challenge" : dateOf(day)} ${squares}${arrived ? "🏁" : "✖️"}`,
    arrived && count(steps.length, "hop"),
    ...rivals.map(({ name, hops }) => `${clip(name, 40)} ${hops ?? "✖️"}`),
    streak !== undefined && `streak ${streak}`,
  );
}

export function noticeMessages({ about, closed }: Notice, at: ViewContext): Message[] {
  if (closed && closed.outcome !== "finished") return [];
  if (about.what !== "run")
    return [{ key: BOARD, card: topCard(about.top, about.what === "recap", at) }];
  const [name, line] = [playerName(about.player, at), shareWords(about.line)];
  return [
    { key: BOARD, card: { summary: dotted(name, line), blocks: [text([bold(name)], line)] } },
  ];
}

function topCard({ period, rows, runners }: TopRows, isRecap: boolean, at: ViewContext): Card {
  const summary = isRecap ? "Last week’s standings" : `Leaderboard · ${PERIOD_WORDS[period]}`;
  const named = rows.map((row) => ({
    ...row,
    racer: racerOfRow(row.id),
    name: nameOf({ runner: row.id, racer: racerOfRow(row.id) }, at),
  }));
  const lines = named.map(
    ({ name, racer, place, ...figures }): Line => [
      `${medal(place)} `,
      bold(name),
      `${racer ? " 🤖" : ""} · ${rankingFigure(period, figures)}`,
    ],
  );
  const winners = named
    .filter(({ place, points }) => place === 1 && points > 0)
    .map(({ name }) => name);
  const headline =
    isRecap && winners.length > 0
      ? [text([bold(`${someOf(winners, 3)} won the week.`), " Points start again today."])]
      : [];
  return {
    summary,
    blocks: [heading(summary), ...headline, text(...lines), note(count(runners, "runner"))],
  };
}
