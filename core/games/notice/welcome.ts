import { type Button, buttons, type Card, card, heading, note, text } from "../../cards/card.ts";
import { writeClick } from "../../cards/click.ts";
import { commandName } from "../../cards/help.ts";
import { rivalNames } from "../../cards/pieces.ts";
import type { Platform } from "../../place.ts";
import { bold, sentences } from "../../words/text.ts";
import { MODES_BUTTON } from "../race/cards/modes.ts";
import { WELCOME_WORDS as WORDS } from "./words.ts";

/** Starts a live race on a drawn course. */
export const PLAY_BUTTON: Button = {
  label: WORDS.play,
  click: writeClick({ do: "welcome", step: "play" }),
  style: "primary",
};

/** `rivals` are the names of the racers that Play is against. */
export function welcomeCard(rivals: readonly string[], platform: Platform): Card {
  return card(
    WORDS.heading,
    heading(WORDS.heading),
    text(
      WORDS.game,
      sentences(
        WORDS.jev,
        WORDS.pressPlay({
          play: bold(WORDS.play),
          rivals: rivalNames(rivals.map((name) => ({ name }))),
        }),
      ),
    ),
    buttons(PLAY_BUTTON, MODES_BUTTON),
    note(WORDS.forAdmins({ help: commandName(platform, "help") })),
    buttons(
      { label: WORDS.daily, click: writeClick({ do: "welcome", step: "daily" }) },
      { label: WORDS.threads, click: writeClick({ do: "welcome", step: "threads" }) },
    ),
  );
}
