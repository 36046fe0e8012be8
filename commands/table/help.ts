import { card, heading, note, text } from "../../core/cards/card.ts";
import { commandName } from "../../core/cards/help.ts";
import { spaceOf } from "../../core/place.ts";
import { sourceName } from "../../core/wiki/credit.ts";
import { listOf } from "../../core/words/quantities.ts";
import { bold, dotted } from "../../core/words/text.ts";
import { defaultRivalNames } from "../../jobs/games/open-game.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Reply } from "../command.ts";
import type { Declaration } from "./declaration.ts";
import { HELP_WORDS as WORDS } from "./words.ts";

export async function showHelp(
  rt: Runtime,
  { place }: Caller,
  commands: readonly Declaration[],
): Promise<Reply> {
  const { platform } = place;
  const rival = listOf(defaultRivalNames(rt, await rt.spaces.settings(spaceOf(place))));
  const lines = commands.flatMap(({ name, description, help = description, examples = [] }) => [
    help && dotted(bold(commandName(platform, name)), help),
    ...examples.map(({ slack, discord, does }) => {
      const typed = `${commandName(platform, name)} ${platform === "slack" ? slack : discord}`;
      return dotted(bold(typed), does({ rival }));
    }),
  ]);
  return {
    card: card(
      WORDS.summary,
      heading(WORDS.heading),
      text(WORDS.goal({ rival }), WORDS.panel, WORDS.rivalsHops),
      text(...lines),
      note(WORDS.options({ source: sourceName(rt.wikis(rt.defaultLang).source) })),
    ),
  };
}
