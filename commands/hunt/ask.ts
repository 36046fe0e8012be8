import { say } from "../../core/cards/card.ts";
import { commandName } from "../../core/cards/help.ts";
import { howToAskScout } from "../../core/games/hunt/hunt-words.ts";
import { worstCaseUsd } from "../../core/games/hunt/jev.ts";
import { planQuest } from "../../core/games/hunt/plan.ts";
import type { Hunt } from "../../core/games/hunt/rules.ts";
import { HUNT } from "../../core/games/hunt/rules.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { openGame } from "../../jobs/games/open-game.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { newGameId } from "../../jobs/store/ids.ts";
import { admitted, checkChannel, withRoom } from "../admission.ts";
import type { Caller, Command, Reply } from "../command.ts";
import { checkNoPeeking } from "../race/spoilers.ts";
import { Refused } from "../refusals.ts";

export async function ask(
  rt: Runtime,
  caller: Caller,
  command: Extract<Command, { name: "ask" }>,
): Promise<Reply> {
  const settings = await checkChannel(rt, caller);
  const lang = settings.lang ?? rt.defaultLang;
  const { id, quest } = await withRoom(rt, caller, lang, () =>
    openHunt(rt, caller, command, settings, lang),
  );
  return { card: say(`${quest.hunter.name} is on its way. Watch the channel.`), game: id };
}

async function openHunt(
  rt: Runtime,
  caller: Caller,
  { question, site, rival }: Extract<Command, { name: "ask" }>,
  settings: SpaceSettings,
  lang: string,
): Promise<Hunt> {
  const { place } = caller;
  const parts = { wikis: rt.wikis, decider: rt.racers.decider };
  const quest = await planQuest({ question, site, rival }, rt.wikis(lang), parts);
  if ("problem" in quest) throw new Refused(quest.problem, quest.message, { field: quest.field });
  if (quest.on === "site" && !settings.sites) {
    const how =
      place.platform === "web"
        ? "Turn them on in Settings."
        : `An admin can turn “sites” on with ${commandName(place.platform, "settings")}.`;
    throw new Refused("sites-off", `Sites other than the wiki are off here. ${how}`, {
      field: "site",
    });
  }

  const starts = quest.on === "wiki" ? [quest.start, ...(quest.otherStarts ?? [])] : [];
  await checkNoPeeking(rt, caller, { lang: quest.lang, starts, question: quest.question });

  const asked = {
    type: "asked",
    at: rt.now(),
    id: newGameId(),
    place,
    starter: await rt.people.enrol(spaceOf(place), caller),
    source: rt.wikis(quest.lang).source,
    cards: settings.cards,
    quest,
  } as const;
  const opening = await openGame(rt, HUNT, asked, { mostUsd: worstCaseUsd(quest) });
  return admitted(rt, opening, howToAskScout(place.platform));
}
