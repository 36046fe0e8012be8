import { dateOf, type Period } from "../../calendar.ts";
import { type Button, buttons, type Card, card, heading, note, text } from "../../cards/card.ts";
import { writeClick } from "../../cards/click.ts";
import { BOARD, type Message } from "../../cards/message.ts";
import { medal, playerName, type ViewContext } from "../../cards/pieces.ts";
import { CARD_WORDS } from "../../cards/words.ts";
import { clip } from "../../format.ts";
import { MARK_SQUARES, type Review } from "../../graph/review.ts";
import { type Ranked, rankingFigure } from "../../standings/leaderboard.ts";
import { racerOfRow } from "../../standings/result.ts";
import { PODIUM_PLACES, rowName, rowNames, tieTexts } from "../../standings/season.ts";
import { monthText, spanText, writeSpan } from "../../standings/span.ts";
import { SEASON_WORDS, STANDINGS_WORDS } from "../../standings/words.ts";
import { bold, dotted, sentences, type Text } from "../../words/text.ts";
import type { Viewpoint } from "../race/panel/viewpoint.ts";
import { isRunning } from "../race/race.ts";
import type { Notice, ShareLine, TopRows } from "./notice.ts";
import { welcomeCard } from "./welcome.ts";
import { NOTICE_WORDS as WORDS } from "./words.ts";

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
export function shareWords({ day, steps, arrived, rivals, streak }: ShareLine): Text {
  const squares = steps.map((step) => STEP_SQUARES[step]).join("") + (arrived ? "🏁" : "✖️");
  return dotted(
    day === undefined ? WORDS.sharedChallenge({ squares }) : `wikirace ${dateOf(day)} ${squares}`,
    arrived && CARD_WORDS.hops({ hops: steps.length }),
    ...rivals.map(({ name, hops }) => `${clip(name, 40)} ${hops ?? "✖️"}`),
    streak !== undefined && WORDS.streak({ days: streak }),
  );
}

export function noticeMessages({ about, closed, place }: Notice, context: ViewContext): Message[] {
  if (closed && closed.outcome !== "finished") return [];
  if (about.what === "welcome")
    return [{ key: BOARD, card: welcomeCard(about.rivals, place.platform) }];
  if (about.what === "season") return [{ key: BOARD, card: seasonCard(about, context) }];
  if (about.what !== "run") return [{ key: BOARD, card: topCard(about, context) }];
  const [name, line] = [playerName(about.player, context), shareWords(about.line)];
  return [{ key: BOARD, card: card(dotted(name, line), text(bold(name), line)) }];
}

function topCard(
  { what, top, provisional }: Extract<Notice["about"], { top: TopRows }>,
  context: ViewContext,
): Card {
  const { period, rows, runners } = top;
  const isRecap = what === "recap";
  const title = isRecap ? WORDS.lastWeek : STANDINGS_WORDS.title({ period: spanText(top) });
  const winners = rows.filter(({ place, points }) => place === 1 && points > 0);
  const won = (provisional ? WORDS.leadsTheWeek : WORDS.wonTheWeek)({
    count: winners.length,
    winners: rowNames(winners, context),
  });
  return card(
    title,
    heading(title),
    isRecap && winners.length > 0 && text(sentences(bold(won), WORDS.pointsStartAgain)),
    text(...rows.map((row) => rowLine(period, row, context))),
    isRecap && text(...tieTexts(rows, context)),
    runners > rows.length && note(STANDINGS_WORDS.listed({ count: runners })),
  );
}

function seasonCard(
  { from, rows, racer, provisional }: Extract<Notice["about"], { what: "season" }>,
  context: ViewContext,
): Card {
  const winners = rows.filter(({ place }) => place === 1);
  const values = {
    count: winners.length,
    winners: rowNames(winners, context),
    month: monthText(from),
  };
  const title = provisional ? WORDS.leadsTheSeason(values) : ["🏆 ", WORDS.wonTheSeason(values)];
  const podium = rows.filter(({ place }) => place <= PODIUM_PLACES);
  const show = (label: Text, period: string): Button => ({
    label,
    click: writeClick({ do: "board", period, page: 0 }),
  });
  return card(
    title,
    heading(title),
    text(...podium.map((row) => rowLine("month", row, context))),
    text(
      ...tieTexts(rows, context),
      racer && WORDS.racerScored({ racer: rowName(racer, context), points: racer.points }),
      provisional ? WORDS.championTomorrow : WORDS.newSeason,
    ),
    buttons(
      show(WORDS.wholeTable, writeSpan({ period: "month", from })),
      show(SEASON_WORDS.champions, "champions"),
    ),
  );
}

function rowLine(period: Period, row: Ranked, context: ViewContext): Text {
  const mark = period === "all" || row.points > 0 ? medal(row.place) : `${row.place}.`;
  return dotted(
    [`${mark} `, bold(rowName(row, context)), racerOfRow(row.id) ? " 🤖" : ""],
    rankingFigure(period, row),
  );
}
