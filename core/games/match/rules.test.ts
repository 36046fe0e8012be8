import { expect, test } from "vitest";
import { tabletopMatch } from "../../../test/support/matches.ts";
import { awaitedIn, hostOf } from "./match.ts";
import { BREAK_MS, LONGEST_PAUSE_MS } from "./rules.ts";
import { championsOf, scoreboardOf } from "./scoreboard.ts";

function begun(terms = {}, players = ["bob"]) {
  const night = tabletopMatch(terms);
  for (const player of players) night.act({ do: "enter", player });
  night.advance();
  return night;
}

/** Each runner takes so many hops, with a second's thought for the first in the list, two for the next. */
function playRound(night, hops: Record<string, number>) {
  const game = night.openRound();
  const players = Object.keys(hops).filter((runner) => runner !== "jev");
  for (const player of players) game.join(player);
  for (const [runner, n] of Object.entries(hops)) {
    game.pass(1000);
    game.run(runner, ...Array.from({ length: n - 1 }, (_, i) => `P${i}`), "Target");
  }
  night.endRound(game);
  night.advance();
}

const order = ({ match }) => scoreboardOf(match).map(({ runner, points }) => `${runner} ${points}`);

test("on equal points a player is ahead of a racer, and players go by rounds won", () => {
  const night = begun({ rounds: 2 });
  playRound(night, { ann: 3, bob: 4, jev: 5 });
  playRound(night, { bob: 4, ann: 5, jev: 3 });
  expect(order(night)).toEqual(["ann 19", "bob 19", "jev 19"]);
});

test("with equal rounds won too, the quicker thinker is ahead", () => {
  const night = begun({ rounds: 2, racers: [] }, ["bob", "cyd"]);
  playRound(night, { bob: 3, ann: 3, cyd: 2 });
  playRound(night, { bob: 3, ann: 3, cyd: 2 });
  expect(order(night)).toEqual(["cyd 20", "bob 16", "ann 16"]);
});

test("whoever misses two rounds running is not waited for until they come back", () => {
  const night = begun({ rounds: 5 });
  playRound(night, { ann: 3, jev: 3 });
  expect(awaitedIn(night.match)).toEqual(["ann", "bob"]);
  playRound(night, { ann: 3, jev: 3 });
  expect(awaitedIn(night.match)).toEqual(["ann"]);
  night.act({ do: "enter", player: "bob" });
  expect(awaitedIn(night.match)).toEqual(["ann", "bob"]);
});

test("those who chose no side are dealt by rating, and nobody changes sides after that", () => {
  const night = tabletopMatch({ teams: 2 });
  for (const player of ["bob", "cyd", "dee"]) night.act({ do: "enter", player });
  night.advance("ann", new Map(Object.entries({ ann: 1400, bob: 1300, cyd: 1000, dee: 800 })));
  night.act({ do: "enter", player: "ann", team: 1 });
  expect([...night.match.members.values()].map(({ team }) => team)).toEqual([0, 1, 1, 0]);
});

test("a guest never becomes host, and one who comes back is not host again", () => {
  const night = tabletopMatch();
  night.act({ do: "enter", player: "guest", guest: true });
  night.act({ do: "enter", player: "bob" });
  night.act({ do: "leave", player: "ann" });
  night.act({ do: "enter", player: "ann" });
  expect(hostOf(night.match)).toBe("bob");
});

test("the fifty-first player is refused", () => {
  const night = tabletopMatch();
  const refusals = Array.from({ length: 50 }, (_, i) =>
    night.act({ do: "enter", player: `p${i}` }),
  );
  expect(refusals.filter(Boolean)).toEqual(["match-full"]);
});

test("three void rounds in a row pause it, and a long pause ends it", () => {
  const night = begun();
  for (let i = 0; i < 3; i++) {
    const game = night.openRound();
    game.act({ do: "void", cause: { code: "racer-too-slow" } });
    night.endRound(game);
    night.now += BREAK_MS;
    night.act({ do: "tick" });
  }
  expect([night.match.phase.name, night.match.suspended?.cause?.code]).toEqual([
    "break",
    "racer-too-slow",
  ]);
  night.now += LONGEST_PAUSE_MS;
  night.act({ do: "tick" });
  expect(night.match.closed).toBeDefined();
});

test("barring the bot undoes no round", () => {
  const night = begun();
  playRound(night, { ann: 3, jev: 2 });
  expect([night.act({ do: "bar" }), night.match.closed]).toEqual(["already-moved", undefined]);
});

test("two rounds running with no move end it, however often Play is pressed", () => {
  const night = begun({ rounds: 20 });
  for (let i = 0; i < 2; i++) {
    playRound(night, { jev: 3 });
    night.act({ do: "enter", player: "ann" });
  }
  expect(night.match.closed?.cause).toEqual({ code: "nobody-played" });
});

test("a racer that is still running when the clock runs out scores 0, and the round stands", () => {
  const night = begun();
  playRound(night, { ann: 3 });
  expect(order(night)).toEqual(["ann 13", "bob 0", "jev 0"]);
});

test("the host's course is not run again after a void round", () => {
  const night = begun({ courses: [{ start: "Coffee", target: "Moon" }] });
  const first = night.openRound();
  first.act({ do: "void", cause: { code: "long-outage" } });
  night.endRound(first);
  night.advance();
  expect([first, night.openRound()].map(({ race }) => race.course.start)).toEqual([
    "Coffee",
    "Start",
  ]);
});

test("nobody is a champion by joining the winning side at the end", () => {
  const night = begun({ teams: 2, racers: [] });
  playRound(night, { ann: 2, bob: 3 });
  for (const player of ["cyd", "dee"]) night.act({ do: "enter", player });
  expect(championsOf(night.match).map(({ runner }) => runner)).toEqual(["ann"]);
});
