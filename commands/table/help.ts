import { type Button, buttons, card, heading, note, text } from "../../core/cards/card.ts";
import { writeClick } from "../../core/cards/click.ts";
import { commandName } from "../../core/cards/help.ts";
import { PLAY_BUTTON } from "../../core/games/notice/welcome.ts";
import { MODES_BUTTON } from "../../core/games/race/cards/modes.ts";
import { RACE_BUTTON_WORDS } from "../../core/games/race/words.ts";
import { spaceOf } from "../../core/place.ts";
import { sourceName } from "../../core/wiki/credit.ts";
import { listOf } from "../../core/words/quantities.ts";
import { bold, dotted, type Text } from "../../core/words/text.ts";
import { defaultRivalNames } from "../../jobs/games/open-game.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Reply } from "../command.ts";
import type { Declaration } from "./declaration.ts";
import { HELP_WORDS as WORDS } from "./words.ts";

/** The help's first screen, which must fit a phone's: the rules, as the words that the cards use. */
export async function showRules(rt: Runtime, caller: Caller): Promise<Reply> {
  const rival = await rivalOf(rt, caller);
  return {
    card: card(
      WORDS.summary,
      heading(WORDS.heading),
      text(WORDS.goal({ rival })),
      text(
        dotted(bold(WORDS.hop), WORDS.hopMeans),
        dotted(bold(WORDS.par), WORDS.parMeans),
        dotted(bold(WORDS.tie), WORDS.tieMeans({ rival })),
        dotted("🔒", WORDS.lockMeans),
        dotted(bold(WORDS.counts), WORDS.countsMeans({ rival })),
      ),
      text(WORDS.panel({ button: RACE_BUTTON_WORDS.myPanel })),
      buttons(PLAY_BUTTON, screenButton("commands"), MODES_BUTTON),
    ),
  };
}

export async function showCommands(
  rt: Runtime,
  caller: Caller,
  commands: readonly Declaration[],
): Promise<Reply> {
  const { platform } = caller.place;
  const rival = await rivalOf(rt, caller);
  const lines = commands.flatMap(({ name, description, help = description, examples = [] }) => [
    help && dotted(bold(commandName(platform, name)), help),
    ...examples.map(({ slack, discord, does }) => {
      const typed = `${commandName(platform, name)} ${platform === "slack" ? slack : discord}`;
      return dotted(bold(typed), does({ rival }));
    }),
  ]);
  return {
    card: card(
      WORDS.commands,
      heading(WORDS.commands),
      text(...lines),
      note(WORDS.options({ source: sourceName(rt.wikis(rt.defaultLang).source) })),
      buttons(screenButton("rules")),
    ),
  };
}

function screenButton(screen: "rules" | "commands"): Button {
  return { label: WORDS[screen], click: writeClick({ do: screen }) };
}

async function rivalOf(rt: Runtime, { place }: Caller): Promise<Text> {
  return listOf(defaultRivalNames(rt, await rt.spaces.settings(spaceOf(place))));
}
