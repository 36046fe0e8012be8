import fc from "fast-check";
import { awaitedIn } from "../../core/games/match/match.ts";
import { tabletopMatch } from "../support/matches.ts";

const habit = fc.record({
  does: fc.constantFrom("arrive", "arrive", "arrive", "give-up", "idle", "miss", "leave", "late"),
  hops: fc.integer({ min: 1, max: 8 }),
});

export const roundsOf = (players: number, maxLength = 6) =>
  fc.array(
    fc.record({
      jev: fc.integer({ min: 1, max: 8 }),
      isVoid: fc.constantFrom(false, false, false, false, true),
      habits: fc.array(habit, { minLength: players, maxLength: players }),
    }),
    { minLength: 1, maxLength, size: "max" },
  );

export const evening = (players: number) =>
  fc.record({
    terms: fc.constantFrom({}, { teams: 2 }, { teams: 3 }, { format: "knockout", rounds: 20 }),
    rounds: roundsOf(players),
  });

const ADMIN = { by: "", admin: true };

interface Staging {
  /** Called after each step. */
  look?: (night) => void;
  /** Called in the lobby, once the players are in. */
  gather?: (night) => void;
  /** Lengthens every title. */
  pad?: string;
}

/** Plays an evening to its end. The last player misses the lobby. Every page is named for its round and hop. */
export function playEvening({ terms, rounds }, players: string[], staging: Staging = {}) {
  const { look = () => {}, gather, pad = "" } = staging;
  const courses = rounds.map((_, i) => ({
    start: `<start${i}>${pad}`,
    target: `<target${i}>${pad}`,
  }));
  const night = tabletopMatch({ courses, rounds: rounds.length, ...terms });
  for (const [i, player] of players.slice(0, -1).entries())
    night.act({ do: "enter", player, team: terms.teams && i % terms.teams });
  gather?.(night);
  look(night);
  for (const round of rounds) playRound(night, round, players, look, pad);
  night.act({ do: "end", ...ADMIN });
  night.act({ do: "settle" });
  look(night);
  return night;
}

export function playRound(night, { jev, isVoid, habits }, players, look = (_) => {}, pad = "") {
  night.act({ do: "advance", ...ADMIN, after: night.match.races.length, ratings: new Map() });
  if (night.match.closed || night.match.phase.name !== "opening") return;
  const game = night.openRound();
  const route = (runner: string, hops: number) => [
    ...Array.from({ length: hops - 1 }, (_, k) => `<${game.race.id}${runner}${k + 1}>${pad}`),
    game.race.course.target,
  ];
  game.run("jev", ...route("jev", jev));
  const doing = (...verbs: string[]) => players.filter((_, i) => verbs.includes(habits[i].does));
  // As a press of Play does.
  const enter = (player: string) => {
    night.act({ do: "enter", player });
    if (awaitedIn(night.match).includes(player)) game.join(player);
  };
  doing("arrive", "give-up", "idle").forEach(enter);
  game.pass(20_000);
  for (const player of [...doing("arrive", "give-up"), ...doing("late")]) {
    look(night);
    game.pass(100);
    enter(player);
    const { does, hops } = habits[players.indexOf(player)];
    if (does === "give-up") {
      game.run(player, route(player, 2)[0]);
      game.act({ do: "give-up", runner: player });
    } else game.run(player, ...route(player, hops));
  }
  if (isVoid) game.act({ do: "void", cause: { code: "long-outage" } });
  night.endRound(game);
  for (const player of doing("leave")) night.act({ do: "leave", player });
  look(night);
}
