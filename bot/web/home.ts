import type { Caller } from "../../commands/command.ts";
import { localeOf } from "../../commands/locale.ts";
import { withDistinctName } from "../../commands/web/names.ts";
import { listGames } from "../../commands/web/open-games.ts";
import { choicesOf } from "../../core/racers/choice.ts";
import { sourceName } from "../../core/wiki/credit.ts";
import { inWords } from "../../core/words/text.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { choicesFor, modesFor } from "./choices.ts";
import { WEB_SPACE } from "./visitor.ts";
import type { HomeView } from "./wire.ts";

/** Both the practice wiki and the English Wikipedia have these. */
const EXAMPLES: HomeView["examples"] = [
  ["Coffee", "Napoleon"],
  ["Cheese", "Moon"],
  ["Tennis", "Mercury (element)"],
];

/** What the page needs before it can show its forms. */
export async function homeView(rt: Runtime, caller: Caller, isNamed: boolean): Promise<HomeView> {
  const [locale, settings, open, { name }] = await Promise.all([
    localeOf(rt, caller),
    rt.spaces.settings(WEB_SPACE),
    listGames(rt, caller),
    withDistinctName(rt, caller),
  ]);
  const { source, lang, graph } = rt.wikis(rt.defaultLang);
  const racers = choicesOf(rt.racers).map((id) => ({
    id,
    name: rt.racers.racer(id, "full")?.name ?? id,
  }));
  return {
    admitted: true,
    name,
    isNamed,
    wiki: inWords(sourceName(source), locale),
    racers,
    examples:
      source.kind === "practice" || (source.kind === "wikipedia" && lang === "en") ? EXAMPLES : [],
    hasLevels: graph !== undefined,
    hasLanguages: source.snapshot !== undefined || !["practice", "pack"].includes(source.kind),
    formats: choicesFor("match", "format", locale),
    raceModes: modesFor("race", locale),
    matchModes: modesFor("match", locale),
    sites: settings.sites,
    isPractice: source.kind === "practice",
    hasJev: rt.racers.decider !== undefined,
    hasDiscord: rt.chats.discord !== undefined,
    hasSlack: rt.chats.slack !== undefined,
    open,
  };
}
