import { expect, test } from "vitest";
import { tabletopMatch } from "../../../test/support/matches.ts";
import { fold } from "../index.ts";
import { BREAK_MS, GRACE_MS, LONGEST_PAUSE_MS } from "./deadlines.ts";
import { awaitedIn, hostOf, type Match } from "./match.ts";
import { presentMatch } from "./present.ts";
import { amongMembers, championsOf, scoreboardOf, scoresOf } from "./scoreboard.ts";

function begun(terms = {}, players = ["bob"]) {
  const night = tabletopMatch(terms);
  for (const player of players) night.act({ do: "enter", player });
  night.advance();
  return night;
}

const order = ({ match }) => {
  const { standings, racers } = scoreboardOf(match);
  return [...standings, ...racers].map(
    ({ place, runner, team, points }) => `${place || "-"} ${runner ?? `team${team}`} ${points}`,
  );
};
const champions = ({ match }) => championsOf(match).map(({ runner }) => runner);

/** The same log, as the release before format 3 would have stored it. */
const formerly = ({ log }) => ({
  match: fold(log.map((event) => ({ ...event, v: 2 }))).game as Match,
});

test("equal points are split by rounds won, and a racer takes no place", () => {
  const night = begun({ rounds: 2 });
  night.playRound({ ann: 3, bob: 4, jev: 5 });
  night.playRound({ bob: 4, ann: 5, jev: 3 });
  expect(order(night)).toEqual(["1 ann 19", "2 bob 19", "- jev 19"]);
  expect(presentMatch(night.match).wonOnRounds).toBe(true);
  expect(order(formerly(night))).toEqual(["1 ann 19", "2 bob 19", "3 jev 19"]);
});

test("with equal rounds won too, the place is shared, where the quicker thinker once had it", () => {
  const night = begun({ rounds: 2, racers: [] }, ["bob", "cyd"]);
  night.playRound({ bob: 3, ann: 3, cyd: 2 });
  night.playRound({ bob: 3, ann: 3, cyd: 2 });
  expect(order(night)).toEqual(["1 cyd 20", "2 ann 16", "2 bob 16"]);
  expect(order(formerly(night))).toEqual(["1 cyd 20", "2 bob 16", "3 ann 16"]);
});

test("a racer with the most points is champion only of a match from before format 3", () => {
  const night = begun({ rounds: 1, teams: 2 }, ["bob", "cyd", "dee"]);
  night.playRound({ ann: 3, bob: 3, jev: 3 });
  expect([order(night), champions(night)]).toEqual([
    ["1 team0 13", "2 team1 13", "- jev 10"],
    ["ann"],
  ]);
  expect([order(formerly(night)), champions(formerly(night))]).toEqual([
    ["1 jev 10", "2 team0 6.5", "3 team1 6.5"],
    ["jev"],
  ]);
});

test("a match from before format 3 keeps its members who never played, and so its champion", () => {
  const night = begun({ rounds: 1, racers: [] });
  night.playRound({ ann: 3 });
  expect([order(night), champions(night)]).toEqual([["1 ann 10"], []]);
  expect([order(formerly(night)), champions(formerly(night))]).toEqual([
    ["1 ann 10", "2 bob 0"],
    ["ann"],
  ]);
});

test("a removed guest takes no place, and no longer lowers the others' points", () => {
  const night = tabletopMatch();
  night.act({ do: "enter", player: "gina", guest: true });
  const { race } = night.playRound({ gina: 2, ann: 4, jev: 5 });
  expect(order(night)).toEqual(["1 gina 13", "2 ann 9", "- jev 4"]);
  const rescored = { [race.id]: scoresOf(amongMembers(race, new Set(["ann"]))) };
  night.act({ do: "remove", player: "gina", rescored });
  expect(order(night)).toEqual(["1 ann 13", "- jev 8"]);
});

test("whoever misses two rounds running is not waited for until they come back", () => {
  const night = begun({ rounds: 5 });
  night.playRound({ ann: 3, jev: 3 });
  expect(awaitedIn(night.match)).toEqual(["ann", "bob"]);
  night.playRound({ ann: 3, jev: 3 });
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
    night.pass(BREAK_MS);
  }
  expect([night.match.phase.name, night.match.suspended?.cause?.code]).toEqual([
    "break",
    "racer-too-slow",
  ]);
  night.pass(LONGEST_PAUSE_MS);
  expect(night.match.closed).toBeDefined();
});

test("shutting the bot out undoes no round", () => {
  const night = begun();
  night.playRound({ ann: 3, jev: 2 });
  expect([night.act({ do: "shut-out" }), night.match.closed]).toEqual(["already-moved", undefined]);
});

test("a round that nobody plays scores nothing, and any member can go on with its course", () => {
  const night = begun({ courses: [{ start: "Coffee", target: "Moon" }] });
  night.playRound({ jev: 3 });
  night.pass(BREAK_MS);
  expect([night.match.played, presentMatch(night.match).stage]).toEqual([[], "paused"]);
  expect([night.advance("eve"), night.advance("bob")]).toEqual(["not-host", undefined]);
  expect(night.openRound().race).toMatchObject({
    course: { start: "Coffee" },
    round: { number: 1 },
  });
});

test("a pause that the host asked for is the host's to lift", () => {
  const night = begun();
  night.playRound({ ann: 3, bob: 3 });
  night.act({ do: "pause", by: "ann", admin: false });
  expect([night.advance("bob"), night.advance("ann")]).toEqual(["not-host", undefined]);
});

test("a racer that is still running when the clock runs out scores 0, and the round stands", () => {
  const night = begun();
  night.playRound({ ann: 3 });
  expect(order(night)).toEqual(["1 ann 13", "- jev 0"]);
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
  night.playRound({ ann: 2, bob: 3 });
  for (const player of ["cyd", "dee"]) night.act({ do: "enter", player });
  expect(champions(night)).toEqual(["ann"]);
});

const TEN_MINUTES = 600_000;

function scheduled() {
  return tabletopMatch({
    starter: undefined,
    startsAt: tabletopMatch().now + TEN_MINUTES,
    teams: 2,
  });
}

test("a match with a time starts by itself then, and nobody becomes its host", () => {
  const night = scheduled();
  for (const player of ["ann", "bob"]) night.act({ do: "enter", player });
  expect(night.advance("ann")).toBe("not-host");
  night.pass(TEN_MINUTES - 1);
  expect(night.match.phase.name).toBe("lobby");
  night.pass(1);
  expect(night.match.phase.name).toBe("opening");
  expect([...night.match.members.values()].map(({ team }) => team)).toEqual([0, 1]);
});

test("the first to come to it late gives the others time to follow", () => {
  const night = scheduled();
  night.pass(TEN_MINUTES + GRACE_MS - 1);
  night.act({ do: "enter", player: "ann" });
  night.pass(29_000);
  expect([night.match.phase.name, night.match.closed]).toEqual(["lobby", undefined]);
  night.pass(1000);
  expect(night.match.phase.name).toBe("opening");
});

test("it outlasts its last member's leaving, and is skipped five minutes after its time", () => {
  const night = scheduled();
  night.act({ do: "enter", player: "ann" });
  night.act({ do: "leave", player: "ann" });
  night.pass(TEN_MINUTES + GRACE_MS - 1);
  expect(night.match.closed).toBeUndefined();
  night.pass(1);
  expect(night.match.closed?.cause).toEqual({ code: "nobody-joined" });
});
