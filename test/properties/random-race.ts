import fc from "fast-check";
import { CHALLENGE_MS } from "../../core/games/race/deadlines.ts";
import type { Opened } from "../../core/games/race/events.ts";
import type { ModeName } from "../../core/games/race/kinds.ts";
import { chooserOf, MODES, rulesFor } from "../../core/games/race/modes/index.ts";
import { VOTING_MS } from "../../core/games/race/modes/together/rules.ts";
import type { Race } from "../../core/games/race/race.ts";
import { runnerOf } from "../../core/racers/choice.ts";
import { OPENED, pageWith, type Tabletop, tabletop } from "../support/races.ts";

export const SEED = 20_261_225;
export const PLAYERS = ["ann", "bob", "cyd", "dee"];

export const CLUE = ["It is a thing.", "A second sentence.", "A third sentence."];

const RACERS: Opened["racers"] = [
  { id: "jev", name: "Jev" },
  { id: "scout", name: "Scout" },
  { id: "chat", name: "a-company/a-chat-model-with-a-long-name" },
  ...[1, 2, 3].map((n) => ({
    id: "chat" as const,
    name: `another-company/a-model-with-a-long-name-${n}`,
    model: `m${n}`,
  })),
];

const VERBS = {
  join: 8,
  go: 2,
  announce: 2,
  hop: 30,
  arrive: 5,
  pick: 3,
  land: 3,
  bounce: 1,
  wait: 1,
  touch: 2,
  practise: 1,
  "give-up": 1,
  seconds: 4,
  minutes: 1,
  outage: 1,
  stuck: 1,
  leave: 1,
  "call-time": 1,
} as const;

const step = fc.record({
  verb: fc.oneof(
    ...Object.entries(VERBS).map(([verb, weight]) => ({ arbitrary: fc.constant(verb), weight })),
  ),
  who: fc.nat(999),
});

export const script = fc.record({
  kind: fc.constantFrom<Opened["kind"]>(
    "live",
    "live",
    "live",
    "round",
    "watch",
    "challenge",
    "daily",
  ),
  mode: fc.constantFrom(undefined, undefined, "speed", "riddle"),
  racers: fc.subarray(RACERS, { minLength: 1 }),
  drawn: fc.boolean(),
  duel: fc.boolean(),
  cards: fc.constantFrom<Opened["cards"]>("channel", "thread", "board"),
  steps: fc.array(step, { minLength: 10, maxLength: 60, size: "max" }),
  ending: fc.constantFrom("time", "time", "time", "cancel", "void"),
});
export type Script = Omit<typeof script extends fc.Arbitrary<infer T> ? T : never, "mode"> & {
  mode?: ModeName;
};

/** A race in which all steer one run. Whoever's turn it is votes, and a hop closes the vote. */
export const togetherScript = script.map(
  (played): Script => ({ ...played, kind: "live", mode: "together" }),
);

/** Every page, and every candidate, is named for the hop that it belongs to. */
export const secretOf = (runner: string, k: number) => `<${runner}${k}>`;

export interface Cast {
  players?: string[];
  /** Goes after each title. */
  padding?: string;
  terms?: Partial<Opened>;
}

/** Plays a script to the race's end, and calls `look` after each action. */
export function play(played: Script, look: (game: Tabletop) => void = () => {}, cast: Cast = {}) {
  const { kind, racers, drawn, duel, cards, steps, ending } = played;
  const { players = PLAYERS, padding = "", terms } = cast;
  const long = kind === "challenge" || kind === "daily";
  const mode = played.mode && MODES[played.mode].kinds.includes(kind) ? played.mode : undefined;
  const rules = rulesFor(kind, { mode });
  const game = tabletop({
    ...{ kind, racers, drawn, cards, rules },
    course: { ...OPENED.course, ...(rules.secretTarget && { clue: CLUE }) },
    round:
      kind === "round"
        ? { match: "match1", number: 1, of: 3, limitMs: 180_000, awaited: ["ann", "bob"] }
        : undefined,
    closesAt: long ? (terms?.at ?? OPENED.at) + CHALLENGE_MS : undefined,
    opponent: kind === "challenge" && duel ? "bob" : undefined,
    daily: kind === "daily" ? { day: 20_000, previousDay: 19_999 } : undefined,
    ...terms,
  });
  const runners = [...players, ...racers.map(runnerOf)];
  const { target } = game.race.course;

  const crowd = chooserOf(game.race)?.runner;

  function vote(runner: string, shared: string, arriving: boolean) {
    const { hop } = game.turn(shared);
    const page = pageWith(game.at(shared), [arriving ? target : secretOf(shared, hop) + padding]);
    game.act({ do: "pick", runner, hop, page, link: 0 });
    game.pass(VOTING_MS);
    const won = game.race.runs.get(shared)?.picked?.link;
    return won && game.land(shared, won);
  }

  function hop(runner: string, arriving: boolean) {
    if (crowd && players.includes(runner)) return vote(runner, crowd, arriving);
    const secret = secretOf(runner, game.turn(runner).hop) + padding;
    const to = arriving ? target : secret;
    if (players.includes(runner)) return game.pick(runner, to) ?? game.land(runner, to);
    const ranking = [to, ...[1, 2, 3, 4].map((n) => `${n}${secret}`)].map((title, i) => ({
      title,
      p: 0.5 / (i + 1),
    }));
    const thought = {
      basis: "probabilities",
      ranking,
      links: 9,
      wikiMs: 1,
      modelMs: 2,
      costUsd: 1e-4,
    } as const;
    return game.land(runner, to, thought);
  }

  for (const { verb, who } of steps) {
    const runner = runners[who % runners.length];
    const player = players[who % players.length];
    const turn = game.turn(runner);
    const picked = game.race.runs.get(player)?.picked?.link;
    if (verb === "join") game.join(player, who % 7 === 0);
    if (["go", "give-up", "leave", "touch", "practise"].includes(verb))
      game.act({ do: verb, runner: player });
    if (verb === "call-time") game.act({ do: verb, by: player, admin: who % 2 === 0 });
    if (verb === "announce") game.act({ do: verb });
    if (verb === "hop" || verb === "arrive") hop(runner, verb === "arrive");
    if (verb === "pick") game.pick(player, secretOf(player, game.turn(player).hop) + padding);
    if (verb === "land" && picked) game.land(player, picked);
    if (verb === "bounce") game.act({ do: verb, ...game.turn(player), why: "missing" });
    if (verb === "wait") game.act({ do: verb, ...turn, service: "wiki" });
    if (verb === "seconds") game.pass(who * 20);
    if (verb === "minutes") game.pass(who * 200);
    if (verb === "outage") game.pass(600_000, [{ from: game.now, to: game.now + 600_000 }]);
    if (verb === "stuck" && !players.includes(runner))
      game.act({ do: "stop", ...turn, why: "stuck", costUsd: 0 });
    look(game);
  }

  if (ending === "cancel") game.act({ do: "cancel", by: "ann", admin: true });
  if (ending === "void") game.act({ do: "void", cause: { code: "long-outage" } });
  // Workers finish what they have in hand, and then time runs out for the rest.
  if (rules.countdown) game.act({ do: "go", runner: "ann" });
  if (crowd) game.pass(VOTING_MS);
  for (const { runner, racer, picked } of game.race.runs.values()) {
    if (racer) hop(runner, true);
    else if (picked?.link) game.land(runner, picked.link);
  }
  game.pass(long ? 2 * CHALLENGE_MS : 16 * 60_000);
  look(game);
  game.act({ do: "settle" });
  look(game);
  return game;
}

/** Plays a script, and looks at each state once. Most of its actions are refused, and change nothing. */
export function eachState(played: Script, look: (race: Race) => void) {
  let length = 0;
  return play(played, ({ race, log }) => {
    if (log.length > length) look(race);
    length = log.length;
  });
}
