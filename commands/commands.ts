import type { Click } from "../core/cards/click.ts";
import { readClick } from "../core/cards/click.ts";
import { help } from "../core/cards/help.ts";
import type { Game, GameOf } from "../core/games/index.ts";
import { listOf } from "../core/games/race/cards/pieces.ts";
import { spaceOf } from "../core/place.ts";
import type { Wiki } from "../core/wiki/wiki.ts";
import { defaultRivalNames } from "../jobs/games/open-game.ts";
import { loadOfType } from "../jobs/games/referee.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { forget, offerToForget } from "./admin/forget.ts";
import { noteInstalled, noteInstalledOnlyIn } from "./admin/installed.ts";
import { changeSettings } from "./admin/settings.ts";
import { createClickRate } from "./click-rate.ts";
import type { Caller, Command, Commands, Reply } from "./command.ts";
import { guarded } from "./failures.ts";
import { ask } from "./hunt/ask.ts";
import { startMatch, useMatch } from "./match/match.ts";
import { languageOf } from "./options.ts";
import { pressCallTime, pressDecline, pressGo, pressJoin, pressMyPanel } from "./race/board.ts";
import { cancel, cancelGame } from "./race/cancel.ts";
import { usePanel } from "./race/play.ts";
import { daily, raceAgain, requestRace } from "./race/start.ts";
import { byRule, Refused } from "./refusals.ts";
import { shareLeaderboard, shareRun, toggleReminder } from "./standings/share.ts";
import { showLeaderboard, showStats } from "./standings/standings.ts";

const MAX_COMPLETIONS = 25;
const MOVES: readonly Click["do"][] = ["pick", "win", "back", "unpick"];

export function createCommands(rt: Runtime): Commands {
  const wikiOf = async (place: Caller["place"], lang: string | undefined): Promise<Wiki> =>
    rt.wikis(languageOf(rt, await rt.spaces.settings(spaceOf(place)), lang));
  const clickRate = createClickRate(rt.now);

  return {
    run: (caller, command) => guarded(rt, () => run(rt, caller, command)),
    click: (caller, written, typed) =>
      guarded(rt, () => {
        const clicked = readClick(written);
        if (!clicked) throw new Refused("bad-click", "That button does nothing here.");
        clickRate(caller, MOVES.includes(clicked.do) ? "move" : "other");
        return click(rt, caller, clicked, typed);
      }),
    complete: (place, typed, lang) =>
      wikiOf(place, lang)
        .then(async (wiki) => (await wiki.complete(typed)).slice(0, MAX_COMPLETIONS))
        .catch(() => []),
    areArticles: (place, typed, lang) =>
      wikiOf(place, lang)
        .then(async (wiki) => (await wiki.canonical(typed)).map((title) => title !== undefined))
        .catch(() => undefined),
    installed: (place, present) =>
      noteInstalled(rt, spaceOf(place), present).catch((err) =>
        rt.log.error({ space: spaceOf(place), present, err }, "could not note an installation"),
      ),
    installedOnlyIn: (platform, spaces) =>
      noteInstalledOnlyIn(rt, platform, spaces).catch((err) =>
        rt.log.error({ platform, err }, "could not note the installations"),
      ),
  };
}

async function run(rt: Runtime, caller: Caller, command: Command): Promise<Reply> {
  switch (command.name) {
    case "race":
      return requestRace(rt, caller, command.watch ? "watch" : "live", command);
    case "challenge":
      return requestRace(rt, caller, "challenge", command, command.opponent);
    case "match":
      return startMatch(rt, caller, command);
    case "daily":
      return daily(rt, caller);
    case "leaderboard":
      return showLeaderboard(rt, caller, command.period);
    case "stats":
      return showStats(rt, caller, command.of ?? caller);
    case "ask":
      return ask(rt, caller, command);
    case "settings":
      return changeSettings(rt, caller, command.changes);
    case "cancel":
      return cancel(rt, caller);
    case "forget":
      return offerToForget(rt, caller);
    case "help":
      return showHelp(rt, caller);
  }
}

async function click(rt: Runtime, caller: Caller, clicked: Click, typed?: string): Promise<Reply> {
  if (clicked.do === "forget") return forget(rt, caller);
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
      rt.people.findReader(spaceOf(caller.place), caller.user),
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

async function showHelp(rt: Runtime, { place }: Caller): Promise<Reply> {
  const settings = await rt.spaces.settings(spaceOf(place));
  const rivals = defaultRivalNames(rt, settings);
  return { card: help(place.platform, listOf(rivals), rt.wikis(rt.defaultLang).source.name) };
}
