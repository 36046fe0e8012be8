import type { Game, GameOf } from "../core/games/index.ts";
import type { GameCommands } from "./game-commands.ts";
import { huntViewOf } from "./hunt/page.ts";
import { pressInMatch, withdrawFromMatch } from "./match/buttons.ts";
import { MATCH_HOSTING, matchListed, matchViewOf } from "./match/page.ts";
import { afterRound } from "./match/panel.ts";
import { NIGHT_COMMANDS } from "./night/buttons.ts";
import { pressInRace, withdrawFromRace } from "./race/buttons.ts";
import { RACE_HOSTING, raceListed, raceViewOf } from "./race/page.ts";

/** The one table of types in this layer. */
const GAME_COMMANDS: { readonly [Type in Game["type"]]: GameCommands<GameOf<Type>> } = {
  race: {
    press: pressInRace,
    page: raceViewOf,
    listed: raceListed,
    hosting: RACE_HOSTING,
    withdraw: withdrawFromRace,
  },
  match: {
    press: pressInMatch,
    onward: afterRound,
    page: matchViewOf,
    listed: matchListed,
    hosting: MATCH_HOSTING,
    withdraw: withdrawFromMatch,
  },
  hunt: { page: (_rt, hunt, audience) => huntViewOf(hunt, audience) },
  night: NIGHT_COMMANDS,
  notice: {},
};

export function commandsOf(game: Game): GameCommands<Game> {
  return GAME_COMMANDS[game.type];
}
