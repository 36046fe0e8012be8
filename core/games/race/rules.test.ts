import { expect, test } from "vitest";
import { OPENED, pageWith, type Tabletop, tabletop } from "../../../test/support/races.ts";
import { LIVE_RACE_MS } from "./deadlines.ts";
import { applyToRace } from "./fold.ts";
import { IDLE_MS, JOIN_MS, LAPSE_MS } from "./kinds.ts";
import { resultOf } from "./result.ts";

const DAY = 86_400_000;

/** Ann and Bob are in, joins are closed, and Jev has arrived. */
function underWay() {
  const game = tabletop();
  game.act({ do: "announce" });
  game.join("ann");
  game.join("bob");
  game.act({ do: "go", runner: "ann" });
  game.run("jev", "A", "Target");
  return game;
}

const pick = (game: Tabletop, hop: number, title: string, link: number) =>
  game.act({ do: "pick", runner: "ann", hop, page: pageWith(title, ["A"]), link });

test.each<[string, string, (game: Tabletop) => unknown]>([
  ["a stranger's pick", "not-in-race", (game) => game.pick("cyd", "A")],
  [
    "Just watch after a move",
    "too-late-to-leave",
    (game) => game.run("ann", "A") ?? game.act({ do: "leave", runner: "ann" }),
  ],
  [
    "calling time while running",
    "not-finished",
    (game) => game.act({ do: "call-time", by: "ann", admin: false }),
  ],
  [
    "calling time before anyone has finished",
    "too-soon",
    (game) => game.act({ do: "call-time", by: "cyd", admin: true }),
  ],
  ["a pick for another hop", "stale-move", (game) => pick(game, 2, "Start", 0)],
  ["a pick from another page", "stale-move", (game) => pick(game, 1, "Elsewhere", 0)],
  ["a link past the page's last", "no-such-link", (game) => pick(game, 1, "Start", 1)],
  [
    "a second pick while the first loads",
    "stale-move",
    (game) => game.pick("ann", "A") ?? game.pick("ann", "B"),
  ],
  ["a landing that nobody picked", "stale-move", (game) => game.land("ann", "A")],
  [
    "a landing of another pick",
    "stale-move",
    (game) => game.pick("ann", "A") ?? game.land("ann", "B"),
  ],
  ["Back at the start", "no-way-back", (game) => game.act({ do: "back", ...game.turn("ann") })],
  ["a racer's hop after it arrived", "run-over", (game) => game.land("jev", "B")],
  [
    "a cancel by someone else",
    "not-starter",
    (game) => game.act({ do: "cancel", by: "bob", admin: false }),
  ],
  [
    "a cancel once a page is loading",
    "already-moved",
    (game) => game.pick("bob", "A") ?? game.act({ do: "cancel", by: "ann", admin: false }),
  ],
])("%s is refused: %s", (_, refusal, act) => {
  expect(act(underWay())).toBe(refusal);
});

test("the time to join begins when the board is up", () => {
  const game = tabletop();
  game.pass(60_000);
  game.act({ do: "announce" });
  game.pass(JOIN_MS - 1);
  expect(game.race.joinable).toBe(true);
  game.pass(1);
  expect(game.race.joinable).toBe(false);
});

test("a player arrives when they pick the link, however long it takes to load", () => {
  const game = underWay();
  for (const player of ["ann", "bob"]) game.run(player, "A");
  game.pick("bob", "Target");
  game.pass(1000);
  game.run("ann", "Target");
  game.pass(50_000);
  game.land("bob", "Target");
  expect(resultOf(game.race)?.finishes.map(({ row }) => row)).toEqual(["bob", "ann", "racer:Jev"]);
});

test("equal hops with a racer win the points, and are a draw for rating", () => {
  const game = underWay();
  game.run("ann", "A", "Target");
  game.run("bob", "A", "B", "Target");
  const [ann, jev, bob] = resultOf(game.race)?.finishes ?? [];
  expect([ann.points, jev.points, bob.points]).toEqual([13, 10, 8]);
  expect([ann.rank, jev.rank, bob.rank]).toEqual([2, 2, 3]);
});

test("nobody idles before the first move, and a race with none lapses", () => {
  const game = underWay();
  game.pass(LAPSE_MS - 1);
  expect([game.status("ann"), game.race.closed]).toEqual(["running", undefined]);
  game.pass(1);
  expect(game.race.closed).toMatchObject({ outcome: "void", cause: { code: "nobody-played" } });
});

test("waits that overlap stop the clocks once", () => {
  const game = underWay();
  game.run("ann", "A");
  const began = game.now;
  game.pick("bob", "A");
  game.act({ do: "wait", ...game.turn("bob"), service: "wiki" });
  game.pass(LIVE_RACE_MS, [{ from: began + 1000, to: began + LIVE_RACE_MS }]);
  game.land("bob", "A");
  game.pass(IDLE_MS - 1);
  expect(game.status("ann")).toBe("running");
  game.pass(1);
  expect(game.status("ann")).toBe("idle");
});

test("a worker's report lets no deadline pass, since the bot may be away", () => {
  const game = underWay();
  game.run("ann", "A");
  game.pick("bob", "A");
  game.now += 2 * IDLE_MS;
  game.land("bob", "A");
  expect(game.status("ann")).toBe("running");
});

test("a pick made just before a challenge closes still lands", () => {
  const game = tabletop({ kind: "challenge", closesAt: OPENED.at + DAY });
  game.join("ann");
  game.run("jev", "A", "Target");
  game.pass(DAY - 1);
  game.pick("ann", "Target");
  game.pass(5000);
  game.land("ann", "Target");
  expect([game.status("ann"), game.race.closed?.outcome]).toEqual(["arrived", "finished"]);
});

test("arriving on the last allowed hop is arriving", () => {
  const game = underWay();
  game.run("ann", "A", "B", "C", "Target");
  game.run("bob", "A", "B", "C", "D");
  expect([game.status("ann"), game.status("bob")]).toEqual(["arrived", "out-of-hops"]);
});

test.each<[string, (game: Tabletop) => unknown]>([
  ["a racer that never moves", (game) => game.run("ann", "Target") ?? game.pass(LIVE_RACE_MS)],
  [
    "a bot that never comes back",
    (game) => game.run("jev", "Target") ?? game.pass(DAY, [{ from: game.now, to: game.now + DAY }]),
  ],
])("%s voids the race", (_, wait) => {
  const game = tabletop();
  game.join("ann");
  wait(game);
  expect(game.race.closed?.outcome).toBe("void");
});

test("a pick that never lands bounces, so that it cannot hold a race open", () => {
  const game = tabletop({ kind: "challenge", closesAt: OPENED.at + DAY });
  game.join("ann");
  game.run("jev", "A", "Target");
  game.run("ann", "B");
  game.pick("ann", "A");
  game.pass(DAY);
  expect([game.status("ann"), game.race.closed?.outcome]).toEqual(["out-of-time", "finished"]);
});

test.each([
  ["stops a challenge's clock", { kind: "challenge" }, "running"],
  [
    "cuts off a daily's runs, which then do not count",
    { kind: "daily", daily: { day: 1, previousDay: 0 } },
    "cut-off",
  ],
] as const)("an outage across the close %s", (_, terms, status) => {
  const game = tabletop({ ...terms, closesAt: OPENED.at + DAY });
  game.join("ann");
  game.run("ann", "A");
  game.run("jev", "A", "Target");
  game.pass(2 * DAY, [{ from: game.now + 1000, to: game.now + 2 * DAY }]);
  expect([game.status("ann"), resultOf(game.race)]).toEqual([status, undefined]);
});

test("a latecomer counts until the first reveal, and cannot join after it", () => {
  const game = underWay();
  expect(game.join("cyd")).toBeUndefined();
  for (const player of ["ann", "bob", "cyd"]) game.run(player, "A");
  expect(game.join("dee")).toBe("too-late");
  game.act({ do: "practise", runner: "dee" });
  for (const player of ["ann", "bob", "cyd"]) game.run(player, "Target");
  expect(resultOf(game.race)?.finishes.map(({ row }) => row)).toEqual([
    "ann",
    "bob",
    "cyd",
    "racer:Jev",
  ]);
});

test("time can be called two minutes after the first move, and never stops a racer", () => {
  const game = tabletop();
  game.act({ do: "announce" });
  for (const player of ["ann", "bob"]) game.join(player);
  game.pass(IDLE_MS);
  game.run("ann", "A", "Target");
  game.pass(IDLE_MS - 1);
  game.run("bob", "A");
  const call = () => game.act({ do: "call-time", by: "ann", admin: false });
  expect(call()).toBe("too-soon");
  game.pass(1);
  expect(call()).toBeUndefined();
  game.pass(30_000);
  expect([game.status("bob"), game.status("jev"), game.race.closed]).toEqual([
    "out-of-time",
    "running",
    undefined,
  ]);
});

test("an idler who never moved has no result", () => {
  const game = underWay();
  game.run("ann", "A");
  game.pass(IDLE_MS);
  expect([game.status("ann"), game.status("bob")]).toEqual(["idle", undefined]);
});

test("a removed guest takes no place", () => {
  const game = underWay();
  game.run("bob", "Target");
  game.act({ do: "practise", runner: "cyd" });
  for (const runner of ["bob", "cyd"]) game.act({ do: "remove", runner });
  expect(game.race.practising).toEqual([]);
  game.run("ann", "A", "Target");
  expect(resultOf(game.race)?.finishes.map(({ row }) => row)).toEqual(["ann", "racer:Jev"]);
});

test("in a stored race, a late run's wait for the wiki stops nobody's clock", () => {
  const game = underWay();
  for (const player of ["ann", "bob"]) game.run(player, "A");
  game.race = applyToRace(game.race, [
    { type: "joined", at: game.now, runner: "cyd", practice: "late" },
  ]);
  game.pick("cyd", "A");
  game.act({ do: "wait", ...game.turn("cyd"), service: "wiki" });
  game.pass(IDLE_MS);
  expect([game.status("ann"), game.status("bob")]).toEqual(["idle", "idle"]);
});
