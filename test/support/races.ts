import type { FrozenPage } from "../../core/course/course.ts";
import type { Pause } from "../../core/games/game-type.ts";
import type { RaceAction } from "../../core/games/race/actions.ts";
import type { Opened, RaceEvent } from "../../core/games/race/events.ts";
import { applyToRace, openRace } from "../../core/games/race/fold.ts";
import { KINDS } from "../../core/games/race/kinds.ts";
import { standsOn } from "../../core/games/race/race.ts";
import { decideRace } from "../../core/games/race/rules.ts";
import type { Hop } from "../../core/racers/hop.ts";

export const OPENED: Opened = {
  type: "opened",
  at: Date.UTC(2027, 0, 15),
  id: "race1",
  place: { platform: "discord", space: "1", channel: "2" },
  starter: "ann",
  source: { kind: "wikipedia", name: "Wikipedia", articleBase: "https://en.wikipedia.org/wiki/" },
  cards: "channel",
  kind: "live",
  rules: KINDS.live,
  course: {
    start: "Start",
    target: "Target",
    description: "",
    lang: "en",
    hopLimit: 4,
    banned: [],
  },
  racers: [{ id: "jev", name: "Jev" }],
  strategy: "full",
  drawn: true,
  timeZone: "UTC",
};

export function pageWith(title: string, links: string[]): FrozenPage {
  return { title, lead: "", sections: [{ name: "Lead", links }], ambiguous: [], toTarget: [] };
}

/** A race played through the rules alone, with no Redis and a clock that only `pass` moves. */
export function tabletop(terms: Partial<Opened> = {}) {
  const opened = { ...OPENED, rules: KINDS[terms.kind ?? "live"], ...terms };
  const game = {
    race: openRace(opened),
    log: [opened] as RaceEvent[],
    now: opened.at,
    /** Gives the refusal, if there is one. */
    act(action: RaceAction, outages: Pause[] = []) {
      const decision = decideRace(game.race, action, game.now, outages);
      if (typeof decision === "string") return decision;
      game.log.push(...decision);
      game.race = applyToRace(game.race, decision);
      return undefined;
    },
    pass(ms: number, outages: Pause[] = []) {
      game.now += ms;
      return game.act({ do: "tick" }, outages);
    },
    join: (runner: string, attempted = false) => game.act({ do: "join", runner, attempted }),
    turn: (runner: string) => ({ runner, hop: (game.race.runs.get(runner)?.hops.length ?? 0) + 1 }),
    at(runner: string) {
      const run = game.race.runs.get(runner);
      return run ? standsOn(game.race, run) : opened.course.start;
    },
    pick: (runner: string, to: string) =>
      game.act({
        do: "pick",
        ...game.turn(runner),
        page: pageWith(game.at(runner), [to]),
        link: 0,
      }),
    land: (runner: string, to: string, thought?: Hop["thought"]) =>
      game.act({
        do: "land",
        ...game.turn(runner),
        made: { from: game.at(runner), to, link: to, thought },
        oneAway: false,
      }),
    /** Whole hops, for a player or a racer. */
    run(runner: string, ...titles: string[]) {
      for (const to of titles) {
        if (!game.race.runs.get(runner)?.racer) game.pick(runner, to);
        game.land(runner, to);
      }
    },
    status: (runner: string) => game.race.runs.get(runner)?.status,
  };
  return game;
}

export type Tabletop = ReturnType<typeof tabletop>;
