import {
  type Bar,
  type Block,
  buttons,
  type Card,
  type Line,
  note,
  text,
} from "../../../cards/card.ts";
import { writeClick } from "../../../cards/click.ts";
import { clip, count, dollars, duration, percent } from "../../../format.ts";
import type { ReviewedHop } from "../../../graph/review.ts";
import { type Hop, spentOn, type Thought, TOP_COUNT } from "../../../racers/hop.ts";
import { articleUrl } from "../../../wiki/wiki.ts";
import { bold } from "../../../words/text.ts";
import { isPlayed } from "../kinds.ts";
import type { PresentedRace } from "../present.ts";
import { isLate } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { dotted, nameOf, PANEL_LABEL, step, TITLE_LENGTH, type ViewContext } from "./pieces.ts";
import type { Reviews } from "./review.ts";
import { ON_ROUTE } from "./review.ts";

const NO_BARS: Readonly<Partial<Record<Thought["basis"], string>>> = {
  direct: "direct link",
  only: "the only link left",
  "dead-end": "dead end, so it went back",
  answer: "a chat model gives no probabilities",
};

/** The most players that a card names, and the characters that they share. */
const PICKS_SHOWN = 20;
const PICKS_LENGTH = 1400;

/** Its text never changes, so the message is edited once: into the reveal. */
export function sealedCard(race: PresentedRace, k: number): Card {
  const move = writeClick({ do: "move", game: race.id });
  return {
    summary: `Hop ${k} is sealed`,
    blocks: [
      text([bold(`Hop ${k}`), " · 🔒 sealed until everyone has made this move"]),
      buttons({ label: PANEL_LABEL, click: move, style: "primary" }),
    ],
  };
}

/** Hop k of the given runs: each racer's top five, and then the players' picks. */
export function hopCard(
  race: PresentedRace,
  k: number,
  runs: readonly SeenRun[],
  at: ViewContext,
  reviews: Reviews = {},
): Card {
  const racers = runs.filter((run) => run.racer !== undefined && run.hops.length >= k);
  const players = playersOnCard(k, runs);
  const lead = racers[0]?.hops[k - 1];
  const shown = players.slice(0, PICKS_SHOWN);
  const picks = shown.map((run) => pickLine(race, k, run, PICKS_LENGTH / shown.length, at));
  if (players.length > shown.length) picks.push([`and ${players.length - shown.length} more`]);
  return {
    summary: dotted(`Hop ${k}`, lead && step(lead.from, lead.to)),
    blocks: [
      ...(lead ? [] : [text([bold(`Hop ${k}`)])]),
      ...racers.flatMap((run) => racerBlocks(race, k, run, at, reviews[run.runner]?.hops[k - 1])),
      ...(picks.length > 0 ? [text(...picks)] : []),
    ],
  };
}

function playersOnCard(k: number, runs: readonly SeenRun[]): SeenRun[] {
  return runs.filter((run) => run.racer === undefined && !isLate(run) && run.hops.length >= k);
}

/** The top five. A pick from further down, where a better link was no hop, takes the last row. */
export function barsOf(
  race: PresentedRace,
  { thought, link }: Hop,
  titleLength: number,
  review?: ReviewedHop,
): Bar[] {
  const ranking = thought?.ranking ?? [];
  const picked = ranking.slice(TOP_COUNT).filter(({ title }) => title === link);
  return [...ranking.slice(0, TOP_COUNT - picked.length), ...picked].map(({ title, p }) => ({
    title: clip(title, titleLength),
    url: articleUrl(race.source, title),
    value: p,
    label:
      (thought?.basis === "scores" ? p.toFixed(2) : percent(p)) +
      (review?.onRoute?.includes(title) ? ` ${ON_ROUTE}` : ""),
    picked: title === link,
  }));
}

/** What a hop's small print says: how it was picked, among how many, and what it took. */
export function hopFacts(name: string, hops: readonly Hop[], k: number, precise = true): string {
  const thought = hops[k - 1]?.thought;
  if (!thought) return "";
  const spent = spentOn(hops.slice(0, k));
  const asked = ["probabilities", "scores", "answer"].includes(thought.basis);
  const how = dotted(
    thought.basis === "scores" ? "scores, not probabilities" : NO_BARS[thought.basis],
    count(thought.links, "link"),
  );
  if (!precise) return how;
  return dotted(
    how,
    `wiki ${duration(thought.wikiMs)}`,
    asked && `${name} ${duration(thought.modelMs)}`,
    spent.unpriced ? "unpriced" : `${dollars(spent.costUsd)} so far`,
  );
}

function racerBlocks(
  race: PresentedRace,
  k: number,
  run: SeenRun,
  at: ViewContext,
  review: ReviewedHop | undefined,
): Block[] {
  const hop = run.hops[k - 1];
  if (!hop) return [];
  const name = nameOf(run, at);
  const bars = barsOf(
    race,
    hop,
    race.racers.length > 1 ? TITLE_LENGTH / race.racers.length : TITLE_LENGTH,
    review,
  );
  return [
    text([bold(`Hop ${k}`), ` · ${name} · `, bold(step(hop.from, hop.to)), flag(race, hop)]),
    ...(bars.length > 0 ? [{ type: "bars", bars } as const] : []),
    note(
      dotted(
        hopFacts(name, run.hops, k, !isPlayed(race)),
        review?.onRoute && `${ON_ROUTE} is on a shortest route`,
      ),
    ),
  ];
}

function pickLine(
  race: PresentedRace,
  k: number,
  run: SeenRun,
  room: number,
  at: ViewContext,
): Line {
  const hop = run.hops[k - 1];
  if (!hop) return [];
  const name = nameOf(run, at);
  const arrow = hop.link === undefined ? "↩" : "→";
  const said = `${clip(hop.to, room / 2)}${flag(race, hop)}`;
  const rest = dotted(`${arrow} ${said}`, ...verdicts(race, k, run, at));
  return [bold(name), ` ${clip(rest, Math.max(room, 60) - name.length)}`];
}

/** Where a player's pick stood in a racer's ranking, told on the first card that shows both. */
function verdicts(race: PresentedRace, k: number, player: SeenRun, at: ViewContext): string[] {
  const racer = race.runs.find((run) => run.hops.slice(0, k).some(hasRanking));
  if (!racer) return [];
  const name = nameOf(racer, at);
  return player.hops.slice(0, k).flatMap(({ from, link }, i) => {
    const j = racer.hops.slice(0, k).findIndex((hop) => hop.from === from && hasRanking(hop));
    const ranking = racer.hops[j]?.thought?.ranking;
    if (!ranking || link === undefined || Math.max(i, j) !== k - 1) return [];
    // Most links get nothing, and their order among themselves means nothing.
    const liked = ranking.filter(({ p }) => p > 0);
    const place = liked.findIndex(({ title }) => title === link) + 1;
    const stood = place > 0 ? `${name}’s no. ${place}` : `not on ${name}’s shortlist`;
    return [i === k - 1 ? stood : `earlier, ${clip(link, 40)} was ${stood}`];
  });
}

function hasRanking(hop: Hop): boolean {
  return Boolean(hop.thought?.ranking.length);
}

function flag(race: PresentedRace, hop: Hop): string {
  return hop.to === race.course.target ? " 🏁" : "";
}
