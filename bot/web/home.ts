import type { Caller } from "../../commands/command.ts";
import { withDistinctName } from "../../commands/web/names.ts";
import { listGames } from "../../commands/web/offers.ts";
import { listOf } from "../../core/games/race/cards/pieces.ts";
import { choicesOf } from "../../core/racers/choice.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { WEB_SPACE } from "./visitor.ts";
import type { Feature, HomeView } from "./wire.ts";

/** Both the practice wiki and the English Wikipedia have these. */
const EXAMPLES: HomeView["examples"] = [
  ["Coffee", "Napoleon"],
  ["Cheese", "Moon"],
  ["Tennis", "Mercury (element)"],
];

/** What the page needs before it can show its forms. */
export async function homeView(rt: Runtime, caller: Caller): Promise<HomeView> {
  const [settings, open, { name }] = await Promise.all([
    rt.spaces.settings(WEB_SPACE),
    listGames(rt, caller),
    withDistinctName(rt, caller),
  ]);
  const { source, lang, graph } = rt.wikis(rt.defaultLang);
  const racers = choicesOf(rt.racers).map((id) => ({
    id,
    name: rt.racers.racer(id, "full")?.name ?? id,
  }));
  const rivals = listOf(racers.map(({ name }) => name));
  const chat = (name: string, on: unknown, ...needs: string[]): Feature =>
    feature(name, on ? "on" : "off", name, on ? [] : needs);
  return {
    admitted: true,
    name,
    wiki: source.name,
    racers,
    examples:
      source.kind === "practice" || (source.kind === "wikipedia" && lang === "en") ? EXAMPLES : [],
    hasLevels: graph !== undefined,
    hasLanguages: source.snapshot !== undefined || !["practice", "pack"].includes(source.kind),
    sites: settings.sites,
    features: [
      feature(
        "Pages",
        source.name,
        "Wikipedia",
        source.kind === "practice" ? ["WIKI_CONTACT"] : [],
      ),
      feature("Rival", rivals, "Jev", rt.racers.decider ? [] : ["AI_GATEWAY_API_KEY"]),
      chat("Discord", rt.chats.discord, "DISCORD_TOKEN"),
      chat("Slack", rt.chats.slack, "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"),
    ],
    open,
  };
}

function feature(
  name: string,
  state: string,
  turnsOn: string,
  settings: readonly string[],
): Feature {
  return { name, state, turnsOn, settings };
}
