import fc from "fast-check";
import { expect, test } from "vitest";
import { type Card, plain } from "../../core/cards/card.ts";
import { championsOf, scoreboardOf, winnersOf } from "../../core/games/match/scoreboard.ts";
import { tabletopMatch } from "../support/matches.ts";
import { evening, playEvening, roundsOf } from "./random-match.ts";
import { PLAYERS, SEED } from "./random-race.ts";

const _NAMES = new Map(PLAYERS.map((id) => [id, id]));
const _USERS = new Map(PLAYERS.map((id) => [id, `U${id}`]));
const _mentionsIn = ({ blocks }: Card<string>) =>
  blocks
    .flatMap((block) => (block.type === "text" ? block.lines.flat() : []))
    .flatMap((span) => span.mention ?? []);
const _linesOf = ({ blocks }: Card<string>): string[] =>
  blocks.flatMap((block) => block.lines?.map(plain) ?? block.text ?? []);
const _buttonsOf = ({ blocks }: Card<string>) => blocks.flatMap((block) => block.buttons ?? []);

/** The table of points, said again without the code under test. */
function pointsIn({ runs }, runner: string) {
  const arrived = [...runs.values()].filter((run) => run.status === "arrived");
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
    const { match, rounds } = playEvening(played, PLAYERS);
    const races = rounds
      .map(({ race }) => race)
      .filter(({ closed }) => closed?.outcome === "finished");
    const { players, racers, standings } = scoreboardOf(match);
    for (const total of [...players, ...racers]) {
      expect(total.points).toBe(races.reduce((sum, race) => sum + pointsIn(race, total.runner), 0));
      points += total.points;
    }
    for (const total of standings.filter(({ runner }) => runner === undefined)) {
      const means = races.map((race, i) => {
        const hasPlayed = (id: string) => races.slice(0, i).some(({ runs }) => runs.has(id));
        const own = PLAYERS.filter(
          (id) =>
            match.members.get(id)?.team === total.team &&
            (race.runs.has(id) || (race.round?.awaited.includes(id) && hasPlayed(id))),
        );
        return own.reduce((sum, id) => sum + pointsIn(race, id) / own.length, 0);
      });
      expect(total.points).toBeCloseTo(means.reduce((sum, mean) => sum + mean, 0));
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 200 });
  expect(points).toBeGreaterThan(5000);
});

test("a member who is waited for, and begins a round at any time before its end, scores what their hops deserve", () => {
  const hops = fc.integer({ min: 1, max: 8 });
  const start = fc.record({
    hops,
    afterMs: fc.integer({ min: 0, max: 70_000 }),
    isEager: fc.boolean(),
  });
  let late = 0;
  const property = fc.property(hops, fc.tuple(start, start, start, start), (jev, starts) => {
    const night = tabletopMatch();
    for (const player of PLAYERS) night.act({ do: "enter", player });
    night.advance();
    const game = night.openRound();
    const opened = game.now;
    const route = (n: number) => [...Array.from({ length: n - 1 }, (_, k) => `P${k}`), "Target"];
    game.run("jev", ...route(jev));
    const inTime = new Map<string, number>();
    for (const [i, player] of PLAYERS.entries()) if (starts[i].isEager) game.join(player);
    for (const [i, player] of PLAYERS.entries()) {
      game.pass(starts[i].afterMs);
      if (game.race.closed) break;
      expect(game.join(player)).toBeUndefined();
      game.run(player, ...route(starts[i].hops));
      inTime.set(player, starts[i].hops);
      if (game.now - opened > 20_000) late++;
    }
    night.endRound(game);
    const fewest = Math.min(jev, ...inTime.values());
    const deserved = [...inTime].map(([player, n]) => [
      player,
      Math.max(2, 10 - 2 * (n - fewest)) + (n <= jev ? 3 : 0),
    ]);
    const scored = scoreboardOf(night.match).players.filter(({ points }) => points > 0);
    expect(new Map(scored.map(({ runner, points }) => [runner, points]))).toEqual(
      new Map(deserved),
    );
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
  expect(late).toBeGreaterThan(150);
});

test("with the teams fixed, a host who only hosts or a member who never plays changes nobody's points or place", () => {
  const outcome = ({ match }) => {
    const { standings, players, racers } = scoreboardOf(match);
    const rows = [...standings, ...players, ...racers, ...championsOf(match)];
    return match.played.length > 0 ? rows.map(({ thinkingMs, gained, ...row }) => row) : [];
  };
  // Everyone is in from the lobby, and stays: a latecomer's side depends on the teams' sizes.
  const steady = roundsOf(PLAYERS.length + 1).map((rounds) =>
    rounds.map(({ habits, ...round }) => ({
      ...round,
      isVoid: false,
      habits: habits.map(({ does, hops }, i) => ({
        // One player always turns up, or the match would end sooner with nobody to wait for.
        does:
          i === 0
            ? "arrive"
            : i === PLAYERS.length || ["leave", "late"].includes(does)
              ? "miss"
              : does,
        hops,
      })),
    })),
  );
  const teams = fc.constantFrom(undefined, 2, 3, 4);
  let rows = 0;
  const property = fc.property(steady, teams, fc.nat(3), (rounds, teams, team) => {
    const players = [...PLAYERS, "absent"];
    const plainly = outcome(playEvening({ terms: { teams }, rounds }, players));
    const gather = (night) => night.act({ do: "enter", player: "idler", team });
    expect(outcome(playEvening({ terms: { teams }, rounds }, players, { gather }))).toEqual(
      plainly,
    );
    const hosted = { teams, starter: "host", hostOnly: true };
    expect(outcome(playEvening({ terms: hosted, rounds }, players))).toEqual(plainly);
    rows += plainly.length;
  });
  fc.assert(property, { seed: SEED, numRuns: 80 });
  expect(rows).toBeGreaterThan(400);
});

test("a champion is never a racer", () => {
  let outscored = 0;
  const property = fc.property(evening(PLAYERS.length), (played) => {
    const { match } = playEvening(played, PLAYERS);
    const board = scoreboardOf(match);
    for (const { runner, racer, points } of [...winnersOf(board), ...championsOf(match)]) {
      expect([racer, runner === "jev"]).toEqual([undefined, false]);
      if (points < board.racers[0].points) outscored++;
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 100 });
  expect(outscored).toBeGreaterThan(20);
});
