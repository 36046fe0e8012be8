import fc from "fast-check";
import { expect, test } from "vitest";
import { pageWith, tabletop } from "../../../../../test/support/races.ts";
import { wordCard } from "../../../../cards/card.ts";
import { CROWD } from "../../../../cards/pieces.ts";
import { ENGLISH } from "../../../../words/text.ts";
import { fold } from "../../../index.ts";
import { FORMAT } from "../../../upgrade.ts";
import { raceMessages } from "../../cards/messages.ts";
import { racePage } from "../../page.ts";
import { presentRace } from "../../present.ts";
import { resultOf } from "../../result.ts";
import { rulesFor } from "../index.ts";

const VOTERS = ["ann", "bob", "cyd", "dee"];

function started(terms = {}) {
  const game = tabletop({ rules: rulesFor("live", { mode: "together" }), ...terms });
  game.act({ do: "announce" });
  for (const voter of VOTERS) game.join(voter);
  const vote = (runner, to) =>
    game.act({
      do: "pick",
      ...game.turn(CROWD),
      runner,
      page: pageWith(game.at(CROWD), [to]),
      link: 0,
    });
  const winner = () => game.race.runs.get(CROWD).picked?.link;
  /** Casts votes such as "ann A, bob B". */
  const cast = (votes) => votes.split(", ").map((one) => vote(...one.split(" ")));
  const hop = (votes) => {
    cast(votes);
    game.pass(30_000);
    game.land(CROWD, winner());
  };
  return Object.assign(game, { vote, cast, winner, hop });
}

test.each([
  ["most votes", "ann A, bob B, cyd B", "B"],
  ["of two with one vote, the earlier", "ann A, bob B", "A"],
  ["of two with two, the first to have two", "ann A, bob B, cyd B, dee A", "B"],
  ["a changed vote counts once, and from when it was changed", "ann A, bob B, ann C", "B"],
  ["a second tap keeps its place", "ann A, bob B, ann A", "A"],
])("the winner: %s", (_, votes, winner) => {
  const game = started();
  game.cast(votes);
  game.pass(30_000);
  expect(game.winner()).toBe(winner);
});

test("a hop closes 30 s after its first vote, not counting an outage", () => {
  const game = started();
  game.pass(299_000);
  game.cast("ann A, bob A, cyd A, dee A");
  game.pass(600_000, [{ from: game.now, to: game.now + 600_000 }]);
  expect(presentRace(game.race).poll.open.closesAt).toBe(game.now + 30_000);
  game.pass(29_999);
  expect(game.winner()).toBeUndefined();
  game.pass(1);
  expect([game.winner(), game.vote("bob", "B")]).toEqual(["A", "stale-vote"]);
});

test("a later hop closes once it has been open 20 s and the last hop's voters have voted", () => {
  const game = started();
  game.hop("ann A, bob A");
  game.cast("ann B, bob B");
  game.pass(19_999);
  expect(game.winner()).toBeUndefined();
  game.pass(1);
  game.land(CROWD, "B");

  game.cast("ann C, cyd C");
  game.pass(25_000);
  expect(game.winner()).toBeUndefined();
  game.vote("bob", "D");
  expect(game.winner()).toBe("C");
});

test("a winner that is no hop loses its votes, and the rest stand while its voters choose again", () => {
  const game = started();
  game.cast("ann Dud, bob Dud, cyd B");
  game.pass(30_000);
  game.act({ do: "bounce", ...game.turn(CROWD), why: "missing" });
  game.pass(29_999);
  game.vote("ann", "Dud");
  expect(presentRace(game.race, "ann").poll.open).toMatchObject({ voted: 1, own: undefined });
  game.pass(1);
  expect(game.winner()).toBe("B");
});

test("a voter who is removed takes their vote and its clock with them, and can cast no other", () => {
  const game = started();
  game.vote("bob", "A");
  game.act({ do: "remove", runner: "bob" });
  game.pass(60_000);
  expect([game.winner(), game.vote("bob", "A")]).toEqual([undefined, "not-in-race"]);
});

test("it takes 500 people", () => {
  const game = started();
  for (let n = VOTERS.length; n < 500; n++) expect(game.join(`p${n}`)).toBeUndefined();
  expect([game.join("late"), game.join("ann")]).toEqual(["race-full", undefined]);
});

test("a slow crowd has no time limit but five minutes without a vote", () => {
  const game = started();
  game.run("jev", "J", "Target");
  for (const title of ["A", "B", "C"]) {
    game.hop(`ann ${title}`);
    game.pass(299_999);
  }
  expect(game.status(CROWD)).toBe("running");
  game.pass(1);
  expect([game.status(CROWD), game.race.closed.outcome]).toEqual(["idle", "finished"]);
});

test.each([
  ["a drawn course", {}, [{ rival: "Jev", won: true }]],
  ["a chosen one", { drawn: false }, []],
])("on %s, the result gives nobody points, and a tie is the crowd's", (_, terms, together) => {
  const game = started(terms);
  game.run("jev", "J", "Target");
  game.hop("ann A");
  game.hop("bob Target");
  expect(resultOf(game.race)).toMatchObject({ finishes: [], season: [], together });
  expect(fold(game.log.map((event) => ({ v: FORMAT, ...event }))).game).toEqual(game.race);
});

test("until a hop closes, nothing shown to anyone depends on how the others voted", () => {
  const choices = fc.array(fc.constantFrom("X", "Y", "Z"), { minLength: 3, maxLength: 3 });
  const options = { names: new Map(), locale: ENGLISH, precise: false, reviews: {} };
  const shown = (others, isFirstHop) => {
    const game = started();
    game.run("jev", "J", "K", "Target");
    if (!isFirstHop) game.hop("ann A, bob B");
    game.vote("ann", "X");
    for (const [i, link] of others.entries()) game.vote(VOTERS[i + 1], link);
    const seen = [undefined, "ann", "stranger"].map((viewer) => presentRace(game.race, viewer));
    return {
      seen,
      pages: seen.map((race) => racePage(race, options)),
      cards: raceMessages(game.race, options).map(({ card }) => wordCard(card, ENGLISH)),
    };
  };
  fc.assert(
    fc.property(choices, choices, fc.boolean(), (some, others, isFirstHop) => {
      expect(shown(some, isFirstHop)).toEqual(shown(others, isFirstHop));
    }),
    { seed: 20_261_225, numRuns: 30 },
  );
  expect(
    shown(["Y"], false).pages.map(
      ({ vote }) => JSON.stringify(vote).match(/Your vote: (\w+)/)?.[1],
    ),
  ).toEqual([undefined, "X", undefined]);
});
