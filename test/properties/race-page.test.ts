import fc from "fast-check";
import { expect, test } from "vitest";
import type { Card } from "../../core/cards/card.ts";
import { medal } from "../../core/cards/pieces.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import { isRunning, type Race } from "../../core/games/race/race.ts";
import { rule } from "../../core/games/race/rules.ts";
import { channelCards, pageOf, privateCards, wordsOf } from "./race-views.ts";
import { eachState, PLAYERS, SEED, script, togetherScript } from "./random-race.ts";

// Chat's cards and the page's JSON say the same: neither has anything that the other lacks.

const VIEWERS = [...PLAYERS, "eve"];

/** The page has no such button: it shows the same thing unasked, or has a control of its own. */
const CHAT_ONLY = ["My panel", "Details", "More ways to race", "Replay", "Cancel", "Decline"];

/** Chat shows one board to all. This says, without the presenter, who has a use for each button. */
function hasUseFor(race: Race, viewer: string, label: string) {
  const run = race.runs.get(viewer);
  if (label === "Vote") return !runOf(race, viewer);
  if (label === "Join" || label === "Practise") {
    const answer = rule(race, { do: "join", runner: viewer, attempted: false }, race.at);
    return !run && !race.practising.includes(viewer) && answer !== "not-invited";
  }
  if (label === "Go") return viewer === race.starter;
  if (label === "Call time") return run !== undefined && !isRunning(run);
  return !CHAT_ONLY.includes(label);
}

function buttonsOf({ blocks }: Card<string>) {
  return blocks.flatMap((block) => (block.type === "buttons" ? block.buttons : []));
}

function reasonIn(words: string) {
  return words.match(/Counts[^·\n]*|Just for fun[^·\n]*/)?.[0].trim();
}

/** Each run of Details, as its mark, its name and its points. */
function rowsIn(details: Card<string>) {
  const rows = wordsOf(details).matchAll(/^(🥇|🥈|🥉|🏁|✖️|\d+\.) (.+?)(?: 🤖)? · (.*)$/gmu);
  return [...rows].map(([, mark, name, facts]) => ({ mark, name, points: pointsIn(facts) }));
}

function pointsIn(facts: string) {
  return facts.match(/\d+ points?/)?.[0];
}

function compareResults(race: Race, result: Card<string>, viewer: string) {
  const page = pageOf(race, viewer);
  const verdict = result.summary.split(" · ").at(-1) ?? "";
  expect(page.result?.verdict ?? "The race was stopped").toBe(verdict);
  if (!page.result) return 0;

  const cards = privateCards(race, viewer);
  const rows = rowsIn(cards.at(-1));
  // With nobody to be ahead of, chat gives a flag in place of a medal.
  const isContest = rows.some(({ mark }) => !["🏁", "✖️"].includes(mark));
  const lanes = page.lanes.map(({ name, place, facts }) => ({
    mark: place && isContest ? medal(place) : facts.startsWith("arrived") ? "🏁" : "✖️",
    name,
    points: pointsIn(facts),
  }));
  const byName = (a, b) => a.name.localeCompare(b.name);
  expect(rows.toSorted(byName)).toEqual(lanes.toSorted(byName));

  const winners = page.lanes.filter(({ won }) => won).map(({ name }) => name);
  const golds = rows.filter(({ mark }) => mark === "🥇").map(({ name }) => name);
  expect(winners.toSorted()).toEqual(golds.toSorted());
  expect(/ wins | tie at /.test(verdict)).toBe(winners.length > 0);
  for (const name of winners) expect(verdict).toMatch(new RegExp(`${name}| more `));

  const told = wordsOf(cards[0]).match(/You came (\d+)/)?.[1];
  const own = page.lanes.find(({ who }) => who === "you");
  expect(told && Number(told)).toBe(isContest ? own?.place : undefined);
  return winners.length;
}

test.each([undefined, "speed", "riddle", "together"] as const)(
  "in mode %s, chat's cards and the page give the same places, winner, reasons and buttons",
  (mode) => {
    const met = { winners: 0, reasons: 0, buttons: 0 };
    const scripts = mode === "together" ? togetherScript : script.map((one) => ({ ...one, mode }));
    const property = fc.property(scripts, (played) => {
      eachState(played, (race) => {
        const cards = channelCards(race);
        const { card } = cards.find(({ key }) => key === "result") ?? cards[0];
        expect(reasonIn(pageOf(race).terms)).toBe(reasonIn(wordsOf(card)));
        for (const viewer of VIEWERS) {
          const page = pageOf(race, viewer);
          const usable = buttonsOf(card).filter(({ label }) => hasUseFor(race, viewer, label));
          expect(page.buttons).toEqual(usable);
          met.buttons += usable.length;
          // A panel gives the reason at the first hop and at the finish.
          const own = runOf(race, viewer) && reasonIn(wordsOf(privateCards(race, viewer)[0]));
          if (own) expect(reasonIn(page.terms)).toBe(own);
          met.reasons += Number(Boolean(own));
          if (race.settled) met.winners += compareResults(race, card, viewer);
        }
      });
    });
    fc.assert(property, { seed: SEED, numRuns: 25 });
    expect(Math.min(...Object.values(met))).toBeGreaterThan(20);
  },
);
