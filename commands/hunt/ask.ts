import { say } from "../../core/cards/card.ts";
import { commandName } from "../../core/cards/help.ts";
import { worstCaseUsd } from "../../core/games/hunt/hunters/jev.ts";
import { planQuest } from "../../core/games/hunt/plan.ts";
import type { Hunt } from "../../core/games/hunt/rules.ts";
import { HUNT } from "../../core/games/hunt/rules.ts";
import { HUNT_WORDS } from "../../core/games/hunt/words.ts";
import type { SpaceSettings } from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { openGame, publicLocale } from "../../jobs/games/open-game.ts";
import { loadGame } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { admitted, checkChannel, gameIdFor, withRoom } from "../admission.ts";
import type { Caller, Command, Reply } from "../command.ts";
import { checkNoPeeking } from "../race/spoilers.ts";
import { Refused } from "../refusals.ts";
import { ASK_WORDS as WORDS } from "./words.ts";

export async function ask(
  rt: Runtime,
  caller: Caller,
  command: Extract<Command, { name: "ask" }>,
): Promise<Reply> {
  // A request that is sent again, perhaps after a crash, opens and pays for no second hunt.
  const begun = await loadGame(rt, gameIdFor(caller));
  if (begun?.type === "hunt") return onItsWay(begun);
  const settings = await checkChannel(rt, caller);
  const lang = settings.lang ?? rt.defaultLang;
  return onItsWay(
    await withRoom(rt, caller, lang, () => openHunt(rt, caller, command, settings, lang)),
  );
}

function onItsWay({ id, quest }: Hunt): Reply {
  return { card: say(WORDS.onItsWay({ hunter: quest.hunter.name })), game: id };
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
    const message =
      place.platform === "web"
        ? WORDS.sitesOffOnPage
        : WORDS.sitesOffInChat({ command: commandName(place.platform, "settings") });
    throw new Refused("sites-off", message, { field: "site" });
  }

  const starts = quest.on === "wiki" ? [quest.start, ...(quest.otherStarts ?? [])] : [];
  await checkNoPeeking(rt, caller, { lang: quest.lang, starts, question: quest.question });

  const asked = {
    type: "asked",
    at: rt.now(),
    id: gameIdFor(caller),
    place,
    starter: await rt.people.enrol(spaceOf(place), caller),
    source: rt.wikis(quest.lang).source,
    cards: settings.cards,
    locale: publicLocale(rt, settings),
    quest,
  } as const;
  const opening = await openGame(rt, HUNT, asked, { mostUsd: worstCaseUsd(quest) });
  return admitted(rt, opening, HUNT_WORDS.askScout({ platform: place.platform }));
}
