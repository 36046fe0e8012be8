import { html, raw } from "hono/html";
import { count, dollars, duration } from "../../../core/format.ts";
import { printable } from "../../terminal.ts";
import {
  calibrationChart,
  type Dot,
  type Markup,
  overParChart,
  paletteIndex,
  qualityChart,
} from "./charts.ts";
import { type Comparison, calibrate, type RacerFigures } from "./compare.ts";
import type { BenchResults } from "./print.ts";
import { renderCourses } from "./report-courses.ts";
import { howToRepeat, type Provenance } from "./report-provenance.ts";
import { REPORT_STYLE } from "./report-style.ts";
import type { Scorecard } from "./summary.ts";
import { headToHeadRows, standingNotes, standingRows, type TextRows } from "./tables.ts";

const RIDDLES = "These are riddles: it is not told the target, and gets a clue in its place.";

const SCOUT =
  "Scout is the built-in baseline. It asks no model, and was fitted on the Wikispeedia graph.";

/** One page with no script, which loads nothing. */
export async function renderReport(results: BenchResults, provenance: Provenance): Promise<string> {
  const { wiki, mode, courses, lanes, comparison } = results;
  const { common, standings, leftOut, pairs } = comparison;
  const cards = [...standings.map(({ card }) => card), ...leftOut];
  const nameOf = (card: Scorecard): Markup => {
    const number = cards.indexOf(card) + 1;
    return html`<span class="badge racer${paletteIndex(number)}">${number}</span> <bdi>${card.label}</bdi>`;
  };
  const named = new Map(cards.map((card) => [card.label, nameOf(card)]));
  const title = `${count(cards.length, "racer")} on ${wiki.source.name}`;
  const page = await html`<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title} · wikirace</title><style>${raw(REPORT_STYLE)}</style>
<main><h1>${title}</h1>
<p class="lead">${[conclusion(comparison), ...leftOut.map((card) => whyLeftOut(results, card))].join(" ")}</p>
${warnings(results, cards).map((warning) => html`<p class="warning">${warning}</p>`)}
<h2>On the same ${count(common.length, "course")}</h2>
<p>Each racer follows links from a start to a target. ${mode === "riddle" && RIDDLES} Par is the fewest hops that a course allows. ${lanes.some(({ who }) => who.racer === "scout") && SCOUT}</p>
${common.length > 0 && table("Standings", standingRows(comparison), named)}
<ul class="notes">${standingNotes(comparison, cards).map((note) => html`<li>${note}</li>`)}</ul>
${
  pairs.length > 0 &&
  html`<h2>Head to head</h2>${table("Head to head", headToHeadRows(comparison), named)}
<p class="notes">Each pair is compared on the courses that both finished. Arriving wins, and then fewer hops. p is an exact two-sided sign test, with Holm’s correction for ${count(pairs.length, "pair")}. Under 0.05, chance is called unlikely.</p>`
}
${common.length > 0 && charts(standings, nameOf)}
${calibration(cards, nameOf)}
<h2>To run it again</h2>
${howToRepeat(results, provenance, cards)}
<h2>Every course</h2>
${renderCourses(wiki, courses, cards, nameOf)}
</main></html>`;
  return printable(String(page));
}

function conclusion({ standings: [best, ...others], pairs, leftOut }: Comparison): string {
  if (!best || best.summary.pairs === 0) return "No course was finished by every racer.";
  const { card, summary } = best;
  const arrived = `${card.label} arrived on ${summary.reached} of ${count(summary.pairs, "course")}`;
  if (others.length === 0) return `${arrived}.`;
  const close = others.filter(
    (other) =>
      !pairs.some((one) => one.first === card && one.second === other.card && !one.couldBeChance),
  );
  const names = (racers: readonly RacerFigures[]): string =>
    new Intl.ListFormat("en").format(racers.map((other) => other.card.label));
  if (close.length > 0) {
    return `${arrived}. These courses are not enough to call it better than ${names(close)}.`;
  }
  const beaten = leftOut.length > 0 ? names(others) : "every other racer";
  return `${arrived}, and beat ${beaten} by more than chance would explain.`;
}

function whyLeftOut({ courses, lanes, interrupted }: BenchResults, card: Scorecard): string {
  const isCapped = lanes.some((lane) => lane.card === card && lane.stopped === "spending-cap");
  const why = [
    card.unfinished.findLast(({ error }) => error)?.error,
    isCapped && "The spending cap was met.",
    interrupted && "The run was interrupted.",
  ];
  const finished = `${card.runs.size} of ${count(courses.length, "course")}`;
  return [`${card.label} is left out, having finished only ${finished}.`, ...why]
    .filter(Boolean)
    .join(" ");
}

function warnings({ courses, interrupted }: BenchResults, cards: readonly Scorecard[]): string[] {
  const due = courses.length * cards.length;
  const done = cards.reduce((sum, { runs }) => sum + runs.size, 0);
  const hosted = cards.flatMap(({ label, runs }) => {
    const servers = new Set([...runs.values()].flatMap(({ server }) => server ?? []));
    return servers.size > 0 ? `${label} at ${[...servers].join(" and ")}` : [];
  });
  return [
    done < due &&
      `${interrupted ? "The run was interrupted. " : ""}Only ${done} of ${count(due, "race")} were finished.`,
    hosted.length > 0 &&
      `These figures are for whatever answered at addresses that were set for this run, and may not be for the makers’ own models: ${hosted.join("; ")}.`,
  ].filter((warning) => warning !== false);
}

/** On a phone each row becomes a block, and its cells take their headings from `data-label`. */
function table(
  title: string,
  [headings = [], ...rows]: TextRows,
  named: ReadonlyMap<string, Markup>,
): Markup {
  const cell = (text: string, column: number): Markup => {
    const heading = headings[column];
    if (column === 0) return html`<th scope="row">${named.get(text)}</th>`;
    return html`<td data-label="${heading}">${heading === "Against" ? named.get(text) : text}</td>`;
  };
  return html`<table aria-label="${title}"><thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody></table>`;
}

function charts(standings: readonly RacerFigures[], nameOf: (card: Scorecard) => Markup): Markup {
  const hasPar = standings.every(({ efficiency }) => efficiency !== null);
  const dots = (x: (one: RacerFigures) => number | undefined): Dot[] =>
    standings.flatMap((one, at) => {
      const value = x(one);
      const quality = one.efficiency ?? one.summary.reached / one.summary.pairs;
      return value === undefined
        ? []
        : { number: at + 1, label: one.card.label, x: value, quality };
    });
  const quality = hasPar ? "Efficiency" : "Arrivals";
  const times = dots(({ summary }) => summary.medianModelMs ?? 0);
  const costs = dots(({ summary }) =>
    summary.unpriced ? undefined : summary.costUsd / summary.pairs,
  );
  const unpriced = standings.flatMap(({ card, summary }) => (summary.unpriced ? card.label : []));
  return html`<h2>Hops over par</h2>
${hasPar ? overParChart(standings, ({ card }) => nameOf(card)) : html`<p>Par is not known here. It needs a snapshot, a pack, or a pairs file with a “shortest” column.</p>`}
<h2>Quality against time and cost</h2>
<p>Higher is better, and further left is quicker or cheaper. Each step across is a power of ten.</p>
<ul class="key">${standings.map(({ card }) => html`<li>${nameOf(card)}</li>`)}</ul>
<div class="figures">${qualityChart(times, quality, "Model time a race", duration)}${costs.length > 0 && qualityChart(costs, quality, "Cost a race", dollars)}</div>
${unpriced.length > 0 && html`<p class="notes">Unpriced, and so not on the chart of cost: ${unpriced.join(", ")}.</p>`}`;
}

function calibration(
  cards: readonly Scorecard[],
  nameOf: (card: Scorecard) => Markup,
): Markup | false {
  const figures = cards.flatMap((card, at) => {
    const bins = calibrate(card);
    if (bins.length === 0) return [];
    return [
      html`<figure><figcaption>${nameOf(card)}</figcaption>${calibrationChart(bins, at + 1)}</figure>`,
    ];
  });
  return (
    figures.length > 0 &&
    html`<h2>Do the probabilities mean anything?</h2>
<p>How often a pick was on a shortest route, against the probability that it was given. Each dot has its number of picks and its 95% interval. Below the dashed line, the model was too sure. Above it is no fault, since several links can be on a shortest route.</p>
<div class="figures">${figures}</div>`
  );
}
