import { expect, test } from "vitest";
import { tabletopMatch } from "../../../../test/support/matches.ts";
import { awaitedIn } from "../match.ts";
import { championsOf, scoreboardOf } from "../scoreboard.ts";

function knockout(...others: string[]) {
  const night = tabletopMatch({ format: "knockout", rounds: 20 });
  for (const player of others) night.act({ do: "enter", player });
  return night;
}

const champions = ({ match }) => match.closed && championsOf(match).map(({ runner }) => runner);

test.each([
  ["the better half, rounded up", { ann: 5, bob: 4, cyd: 3, dee: 2, eve: 6 }, "bob cyd dee"],
  [
    "whoever arrived first, on equal hops",
    { eve: 3, dee: 3, cyd: 3, bob: 3, ann: 3 },
    "cyd dee eve",
  ],
  ["only those who arrived", { ann: 3, bob: 9, cyd: 0, dee: 0, eve: 0 }, "ann bob"],
  ["all who played, if nobody arrived", { ann: 0, bob: 0, cyd: 0, dee: 0 }, "ann bob cyd dee"],
  ["a sole arriver, and the best of the rest", { ann: 3, bob: 0, cyd: 0 }, "ann bob cyd"],
  ["players, whatever a racer did", { jev: 2, ann: 5, bob: 6, cyd: 7, dee: 8 }, "ann bob cyd"],
])("of five, these go on: %s", (_, hops, through) => {
  const night = knockout("bob", "cyd", "dee", "eve");
  night.playRound(hops);
  expect(awaitedIn(night.match).join(" ")).toBe(through);
});

test("a sole arriver takes along the other who played with the most points", () => {
  const night = knockout(..."bob cyd dee eve fay gus".split(" "));
  night.playRound({ ann: 5, bob: 4, cyd: 3, dee: 2 });
  night.playRound({ ann: 3, bob: 0, cyd: 0 });
  expect(awaitedIn(night.match)).toEqual(["ann", "cyd"]);
});

test.each([3, 0])("a sole survivor is champion, with a run of %i hops", (hops) => {
  const night = knockout("bob", "cyd");
  night.playRound({ bob: hops, jev: 2 });
  expect(champions(night)).toEqual(["bob"]);
});

test("the final goes to two rounds won in it, whatever came before and whatever a racer did", () => {
  const night = knockout("bob", "cyd");
  night.playRound({ ann: 2, bob: 9, cyd: 10 });
  night.playRound({ ann: 2, bob: 9 });
  night.playRound({ ann: 0, bob: 0 });
  night.playRound({ jev: 2, bob: 8, ann: 9 });
  expect(champions(night)).toBeUndefined();
  night.playRound({ bob: 8, ann: 8 });
  expect(champions(night)).toEqual(["bob"]);
  const { standings } = scoreboardOf(night.match);
  expect(standings.map(({ runner, outIn }) => [runner, outIn])).toEqual([
    ["bob", undefined],
    ["ann", 5],
    ["cyd", 1],
  ]);
  expect(standings[1].points).toBeGreaterThan(standings[0].points);
});

test("after twenty rounds, points decide between those who are still in", () => {
  const night = knockout("bob");
  night.playRound({ ann: 3, bob: 4 });
  night.playRound({ bob: 3, ann: 6 });
  for (let round = 3; round <= 20; round++) night.playRound({ ann: 0, bob: 0 });
  expect(champions(night)).toEqual(["bob"]);
});

test("it needs two, takes nobody after its start, and whoever leaves is out", () => {
  const night = knockout();
  expect(night.advance()).toBe("too-few-players");
  for (const player of ["bob", "cyd"]) night.act({ do: "enter", player });
  night.act({ do: "leave", player: "cyd" });
  night.playRound({ bob: 3, ann: 4 });
  expect(["cyd", "dee"].map((player) => night.act({ do: "enter", player }))).toEqual([
    "entries-closed",
    "entries-closed",
  ]);
  night.act({ do: "leave", player: "bob" });
  expect(champions(night)).toEqual(["ann"]);
});
