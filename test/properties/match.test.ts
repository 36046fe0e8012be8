import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../bot/discord/render.ts";
import { renderBlocks } from "../../bot/slack/render.ts";
import { type Card, plain } from "../../core/cards/card.ts";
import { betweenRounds } from "../../core/games/match/cards/between-rounds.ts";
import { seenMatch } from "../../core/games/match/match.ts";
import { runnerTotals, scoreboardOf } from "../../core/games/match/scoreboard.ts";
import { raceMessages } from "../../core/games/race/cards/messages.ts";
import { violationsOf as discordViolations } from "../stand-ins/discord/index.ts";
import { violationsOf as slackViolations } from "../stand-ins/slack/index.ts";
import { tabletopMatch } from "../support/matches.ts";
import { PLAYERS, play, SEED, script } from "./random-race.ts";

const habit = fc.record({
  does: fc.constantFrom("arrive", "arrive", "arrive", "give-up", "idle", "miss", "leave", "late"),
  hops: fc.integer({ min: 1, max: 8 }),
});
const evening = (players: number) =>
  fc.record({
    teams: fc.constantFrom(undefined, 2, 3),
    rounds: fc.array(
      fc.record({
        jev: fc.integer({ min: 1, max: 8 }),
        isVoid: fc.constantFrom(false, false, false, false, true),
        habits: fc.array(habit, { minLength: players, maxLength: players }),
      }),
      { minLength: 1, maxLength: 6 },
    ),
  });

/** Plays an evening, and calls `look` after each step. Every page is named for its round and hop. */
function playEvening({ teams, rounds }, players: string[], look, pad = "") {
  const courses = rounds.map((_, i) => ({
    start: `<start${i}>${pad}`,
    target: `<target${i}>${pad}`,
  }));
  const night = tabletopMatch({ teams, courses, rounds: rounds.length });
  for (const player of players.slice(0, -1)) night.act({ do: "enter", player });
  look(night);
  for (const { jev, isVoid, habits } of rounds) {
    night.act({
      do: "advance",
      by: "",
      admin: true,
      after: night.match.races.length,
      ratings: new Map(),
    });
    if (night.match.phase.name !== "opening") break;
    const game = night.openRound();
    const route = (runner: string, hops: number) => [
      ...Array.from({ length: hops - 1 }, (_, k) => `<${game.race.id}${runner}${k + 1}>${pad}`),
      game.race.course.target,
    ];
    game.run("jev", ...route("jev", jev));
    const doing = (...verbs: string[]) => players.filter((_, i) => verbs.includes(habits[i].does));
    const enter = (player: string) => night.act({ do: "enter", player }) ?? game.join(player);
    doing("arrive", "give-up", "idle").forEach(enter);
    game.pass(20_000);
    for (const player of [...doing("arrive", "give-up"), ...doing("late")]) {
      look(night);
      enter(player);
      const { does, hops } = habits[players.indexOf(player)];
      if (does === "give-up") game.act({ do: "give-up", runner: player });
      else game.run(player, ...route(player, hops));
    }
    if (isVoid) game.act({ do: "void", cause: { code: "long-outage" } });
    night.endRound(game);
    for (const player of doing("leave")) night.act({ do: "leave", player });
    look(night);
  }
  night.act({ do: "end", by: "", admin: true });
  night.act({ do: "settle" });
  look(night);
  return night;
}

const NAMES = new Map(PLAYERS.map((id) => [id, id]));
const USERS = new Map(PLAYERS.map((id) => [id, `U${id}`]));
const mentionsIn = ({ blocks }: Card) =>
  blocks
    .flatMap((block) => (block.type === "text" ? block.lines.flat() : []))
    .flatMap((span) => span.mention ?? []);

/** The table of points, said again without the code under test. */
function pointsIn({ runs }, runner: string) {
  const arrived = [...runs.values()].filter(
    (run) => run.status === "arrived" && run.practice !== "late",
  );
  const own = arrived.find((run) => run.runner === runner);
  if (!own) return 0;
  const jev = arrived.find((run) => run.racer)?.hops.length ?? Infinity;
  const ahead = arrived.filter((run) => !run.racer && run.hops.length <= jev);
  const extra = own.hops.length - Math.min(...arrived.map((run) => run.hops.length));
  return (
    Math.max(2, 10 - 2 * extra) + ((own.racer ? ahead.length === 0 : ahead.includes(own)) ? 3 : 0)
  );
}

test("a match's totals equal the sum of its rounds", () => {
  let points = 0;
  const property = fc.property(evening(PLAYERS.length), (played) => {
    const { match, rounds } = playEvening(played, PLAYERS, () => {});
    const races = rounds
      .map(({ race }) => race)
      .filter(({ closed }) => closed?.outcome === "finished");
    for (const total of runnerTotals(match)) {
      expect(total.points).toBe(races.reduce((sum, race) => sum + pointsIn(race, total.runner), 0));
      points += total.points;
    }
    for (const total of scoreboardOf(match).filter(({ runner }) => runner === undefined)) {
      const means = races.map((race) => {
        const entered = (id: string) => race.runs.has(id) && race.runs.get(id)?.practice !== "late";
        const own = PLAYERS.filter(
          (id) =>
            match.members.get(id)?.team === total.team &&
            (race.round?.awaited.includes(id) || entered(id)),
        );
        return own.reduce((sum, id) => sum + pointsIn(race, id) / own.length, 0);
      });
      expect(total.points).toBeCloseTo(means.reduce((sum, mean) => sum + mean, 0));
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 200 });
  expect(points).toBeGreaterThan(5000);
});

test("no later course, and no sealed hop, shows anywhere early, and nobody is mentioned", () => {
  let sealed = 0;
  const property = fc.property(evening(PLAYERS.length), (played) => {
    playEvening(played, PLAYERS, (night) => {
      const cards = [
        ...night.messages(NAMES, USERS).map(({ card }) => card),
        ...PLAYERS.map((player) => betweenRounds(seenMatch(night.match), player, undefined)),
      ];
      const shown = JSON.stringify([cards, seenMatch(night.match)]);
      const begun = Math.max(0, ...night.rounds.map(({ race }) => race.round.number));
      expect(shown).not.toMatch(new RegExp(`<(start|target)[${begun}-9]>`));
      expect(cards.flatMap(mentionsIn)).toEqual([]);

      const race = night.rounds.at(-1)?.race;
      const runs = [...(race?.runs.values() ?? [])];
      const active = runs.filter(
        (run) => !run.racer && run.status === "running" && run.practice !== "late",
      );
      for (const { runner, hops } of runs) {
        for (let k = Math.min(...active.map((run) => run.hops.length)) + 1; k < hops.length; k++) {
          expect(shown).not.toContain(`<${race.id}${runner}${k}>`);
          sealed++;
        }
      }
    });
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
  expect(sealed).toBeGreaterThan(500);
});

test("a race mentions only its opponent, or those who asked, and at most 100 in a message", () => {
  const crowd = Array.from({ length: 250 }, (_, i) => `p${i}`);
  const everyone = [...PLAYERS, ...crowd];
  const context = {
    names: new Map(everyone.map((id) => [id, `<@${id}> @everyone`])),
    users: new Map(everyone.map((id) => [id, id])),
  };
  const property = fc.property(script, fc.subarray(crowd), (played, remind) => {
    const daily = played.kind === "daily" && {
      daily: { day: 20_000, previousDay: 19_999, remind },
    };
    const allowed = daily ? remind : played.kind === "challenge" && played.duel ? ["bob"] : [];
    const told = new Set<string>();
    const look = ({ race }) => {
      for (const mentioned of raceMessages(race, context).map(({ card }) => mentionsIn(card))) {
        expect(mentioned.length).toBeLessThanOrEqual(100);
        for (const user of mentioned) told.add(user);
      }
    };
    play(played, look, { terms: { ...daily } });
    expect([...told].filter((user) => !allowed.includes(user))).toEqual([]);
    if (daily) expect(told.size).toBe(remind.length);
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});

test("every message of a 50-player match fits both platforms, with long names and titles", () => {
  const crowd = ["ann", ...Array.from({ length: 49 }, (_, i) => `p${i}`)];
  const padding = fc.constantFrom("", "x".repeat(240), "漢".repeat(80), "*_[".repeat(80));
  const property = fc.property(evening(crowd.length), padding, (played, pad) => {
    const names = new Map(crowd.map((id) => [id, `${id}${pad}`]));
    let looks = 0;
    const look = (night) => {
      if (looks++ % 40 !== 0 && !night.match.settled) return;
      for (const { card } of night.messages(names).filter(({ inThread }) => !inThread)) {
        const words = card.blocks.flatMap((block) => block.lines?.map(plain) ?? block.text ?? []);
        expect(words.join("\n").length).toBeLessThanOrEqual(4000);
        expect(discordViolations(render(card))).toEqual([]);
        expect(slackViolations(renderBlocks(card), "message")).toEqual([]);
      }
    };
    playEvening(played, crowd, look, pad);
  });
  fc.assert(property, { seed: SEED, numRuns: 12 });
});
