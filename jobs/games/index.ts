import type { Game, GameOf } from "../../core/games/index.ts";
import type { GameJobs } from "./game-jobs.ts";
import { HUNT_JOBS } from "./hunt/rounds.ts";
import { MATCH_JOBS } from "./match/rounds.ts";
import { NIGHT_JOBS } from "./night/nights.ts";
import { RACE_JOBS } from "./race/books.ts";

/** The one table of types in this layer. */
const GAME_JOBS: { readonly [Type in Game["type"]]: GameJobs<GameOf<Type>> } = {
  race: RACE_JOBS,
  match: MATCH_JOBS,
  hunt: HUNT_JOBS,
  night: NIGHT_JOBS,
  notice: {},
};

export function jobsOf(game: Game): GameJobs<Game> {
  return GAME_JOBS[game.type];
}
