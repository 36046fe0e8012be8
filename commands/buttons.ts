import type { Click } from "../core/cards/click.ts";
import type { Game } from "../core/games/index.ts";
import { spaceOf } from "../core/place.ts";
import { loadGame, loadWhole } from "../jobs/games/referee.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { forget } from "./admin/forget.ts";
import { pressAsAdmin } from "./admin/moderation/buttons.ts";
import { cancelGame } from "./cancel.ts";
import type { Caller, Reply } from "./command.ts";
import type { Onward } from "./game-commands.ts";
import { commandsOf } from "./games.ts";
import { showModes } from "./race/modes.ts";
import { requestRace } from "./race/start.ts";
import { Refused } from "./refusals.ts";
import { turnHistory } from "./standings/history.ts";
import { shareLeaderboard } from "./standings/share.ts";
import { showLeaderboard } from "./standings/standings.ts";
import { showCommands, showRules } from "./table/help.ts";
import { COMMANDS } from "./table/table.ts";
import { pressWelcome } from "./welcome/welcome.ts";
import { REPLY_WORDS } from "./words.ts";

/** A press of any button. One that names a game goes to that game's folder. */
export async function press(
  rt: Runtime,
  caller: Caller,
  click: Click,
  typed?: string,
): Promise<Reply> {
  if (click.do === "forget") return forget(rt, caller);
  if (click.do === "rules") return showRules(rt, caller);
  if (click.do === "commands") return showCommands(rt, caller, COMMANDS);
  if (click.do === "welcome") return pressWelcome(rt, caller, click.step);
  if (click.do === "modes") return showModes(caller);
  if (click.do === "mode") return requestRace(rt, caller, "live", { mode: click.mode });
  if (click.do === "history") return turnHistory(rt, caller, click.whose, click.page);
  if ("deed" in click) return pressAsAdmin(rt, caller, click);
  if ("period" in click) {
    return click.do === "post"
      ? shareLeaderboard(rt, caller, click.period)
      : showLeaderboard(rt, caller, click.period, click.page);
  }
  const game = await gameHere(rt, caller, "match" in click ? click.match : click.game);
  if (click.do === "cancel" || click.do === "forfeit") return cancelGame(rt, caller, game, true);
  const onward = async (): ReturnType<Onward> => {
    const whole = await loadWhole(rt, game);
    return whole && commandsOf(whole).onward?.(rt, caller, whole);
  };
  const reply = await commandsOf(game).press?.(rt, caller, game, { click, typed, onward });
  if (!reply) throw new Refused("no-such-race", REPLY_WORDS.gone);
  return reply;
}

/** Another space's game is answered exactly as one that does not exist. */
export async function gameHere(rt: Runtime, { place }: Caller, id: string): Promise<Game> {
  const game = await loadGame(rt, id);
  if (game && spaceOf(game.place) === spaceOf(place)) return game;
  throw new Refused("no-such-race", REPLY_WORDS.gone);
}
