import type { Click } from "../core/cards/click.ts";
import { readClick } from "../core/cards/click.ts";
import { help } from "../core/cards/help.ts";
import { listOf } from "../core/games/race/cards/pieces.ts";
import { spaceOf } from "../core/place.ts";
import type { Wiki } from "../core/wiki/wiki.ts";
import { defaultRivalNames } from "../jobs/games/open-game.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { offerToForget } from "./admin/forget.ts";
import { noteInstalled, noteInstalledOnlyIn } from "./admin/installed.ts";
import { changeSettings } from "./admin/settings.ts";
import { press } from "./buttons.ts";
import { createClickRate } from "./click-rate.ts";
import { type Caller, type Command, type Commands, type Reply, wordReply } from "./command.ts";
import { guarded } from "./failures.ts";
import { ask } from "./hunt/ask.ts";
import { startMatch } from "./match/match.ts";
import { languageOf } from "./options.ts";
import { cancel } from "./race/cancel.ts";
import { daily, requestRace } from "./race/start.ts";
import { Refused } from "./refusals.ts";
import { showLeaderboard, showStats } from "./standings/standings.ts";

const MAX_COMPLETIONS = 25;
const MOVES: readonly Click["do"][] = ["pick", "win", "back", "unpick"];

export function createCommands(rt: Runtime): Commands {
  const wikiOf = async (place: Caller["place"], lang: string | undefined): Promise<Wiki> =>
    rt.wikis(languageOf(rt, await rt.spaces.settings(spaceOf(place)), lang));
  const clickRate = createClickRate(rt.now);
  const answer = async (work: () => Promise<Reply>): Promise<Reply<string>> =>
    wordReply(await guarded(rt, work), rt.locale);

  return {
    run: (caller, command) => answer(() => run(rt, caller, command)),
    click: (caller, written, typed) =>
      answer(() => {
        const clicked = readClick(written);
        if (!clicked) throw new Refused("bad-click", "That button does nothing here.");
        clickRate(caller, MOVES.includes(clicked.do) ? "move" : "other");
        return press(rt, caller, clicked, typed);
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

async function showHelp(rt: Runtime, { place }: Caller): Promise<Reply> {
  const settings = await rt.spaces.settings(spaceOf(place));
  const rivals = defaultRivalNames(rt, settings);
  return { card: help(place.platform, listOf(rivals), rt.wikis(rt.defaultLang).source.name) };
}
