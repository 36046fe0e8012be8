import type { Click } from "../core/cards/click.ts";
import type { Game, GameOf } from "../core/games/index.ts";
import { spaceOf } from "../core/place.ts";
import { loadOfType } from "../jobs/games/referee.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { forget } from "./admin/forget.ts";
import type { Caller, Reply } from "./command.ts";
import { useMatch } from "./match/match.ts";
import { pressCallTime, pressDecline, pressGo, pressJoin, pressMyPanel } from "./race/board.ts";
import { cancelGame } from "./race/cancel.ts";
import { usePanel } from "./race/play.ts";
import { raceAgain } from "./race/start.ts";
import { byRule, Refused } from "./refusals.ts";
import { turnHistory } from "./standings/history.ts";
import { shareLeaderboard, shareRun, toggleReminder } from "./standings/share.ts";
import { showLeaderboard } from "./standings/standings.ts";

export async function press(
  rt: Runtime,
  caller: Caller,
  clicked: Click,
  typed?: string,
): Promise<Reply> {
  if (clicked.do === "forget") return forget(rt, caller);
  if (clicked.do === "history") return turnHistory(rt, caller, clicked.whose, clicked.page);
  if ("period" in clicked) {
    const { period, page } = clicked;
    return clicked.do === "post"
      ? shareLeaderboard(rt, caller, period)
      : showLeaderboard(rt, caller, period, page);
  }
  if ("match" in clicked)
    return useMatch(rt, caller, await gameHere(rt, caller, "match", clicked.match), clicked);

  if ("player" in clicked) {
    const [race, clicker] = await Promise.all([
      gameHere(rt, caller, "race", clicked.game),
      rt.people.find(spaceOf(caller.place), caller.user),
    ]);
    return usePanel(rt, clicker, race, clicked, typed);
  }

  const race = await gameHere(rt, caller, "race", clicked.game);
  switch (clicked.do) {
    case "join":
      // A round is entered through its match.
      if (race.round) throw byRule("not-in-match");
      return pressJoin(rt, caller, race);
    case "move":
      return pressMyPanel(rt, caller, race);
    case "go":
      return pressGo(rt, caller, race);
    case "call":
      return pressCallTime(rt, caller, race);
    case "decline":
      return pressDecline(rt, caller, race);
    case "cancel":
    case "forfeit":
      return cancelGame(rt, caller, race, clicked.do === "forfeit");
    case "share":
      return shareRun(rt, caller, race);
    case "remind":
      return toggleReminder(rt, caller);
    default:
      return raceAgain(rt, caller, race, clicked.do);
  }
}

/** Another space's game is answered exactly as one that does not exist. */
async function gameHere<Type extends Game["type"]>(
  rt: Runtime,
  { place }: Caller,
  type: Type,
  id: string,
): Promise<GameOf<Type>> {
  const game = await loadOfType(rt, type, id);
  if (game && spaceOf(game.place) === spaceOf(place)) return game;
  throw new Refused("no-such-race", `That ${type} is no longer here. You can start a new one.`);
}
