import { type Block, type Button, buttons, say, text } from "../../core/cards/card.ts";
import { writeClick } from "../../core/cards/click.ts";
import type { CommonAction } from "../../core/games/game-type.ts";
import { decide } from "../../core/games/index.ts";
import { answerButton, planText, startText } from "../../core/games/night/cards.ts";
import type { Night } from "../../core/games/night/night.ts";
import { spaceOf } from "../../core/place.ts";
import { bold, dotted } from "../../core/words/text.ts";
import { openNights } from "../../jobs/games/night/nights.ts";
import { act } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller } from "../command.ts";
import type { GameCommands } from "../game-commands.ts";
import { byRule } from "../refusals.ts";
import { NIGHT_REPLIES as WORDS } from "./words.ts";

const BUTTONS_A_ROW = 5;

export const NIGHT_COMMANDS: GameCommands<Night> = {
  async press(rt, caller, night, { click }) {
    if (click.do !== "attend" && click.do !== "absent") return undefined;
    const coming = click.do === "attend";
    const player = await rt.people.enrol(spaceOf(night.place), caller);
    const { refusal } = await act(rt, night, { do: "answer", player, coming });
    if (refusal) throw byRule(refusal);
    const words = coming ? WORDS.youAreIn({ when: startText(night) }) : WORDS.youAreOut;
    return { card: say(words, buttons(answerButton(night, !coming))) };
  },

  async withdraw(rt, _caller, night, player) {
    await act(rt, night, { do: "answer", player, coming: false });
  },
};

/** The space's schedule, with a button for each night that `cancelling` would end. Empty if it has none. */
export async function scheduleBlocks(
  rt: Runtime,
  { place }: Caller,
  cancelling: CommonAction,
): Promise<Block[]> {
  // Once a single night's lobby is open, only its match is left to cancel.
  const nights = (await openNights(rt, spaceOf(place))).filter(
    ({ match, weekly }) => weekly || !match,
  );
  if (nights.length === 0) return [];
  const lines = nights.map((night, i) => {
    const { channel } = night.place;
    return [`${i + 1}. `, dotted(planText(night), { text: `#${channel}`, channel })];
  });
  const row = nights.flatMap((night, i): Button[] => {
    if (typeof decide(night, cancelling, rt.now(), []) === "string") return [];
    const click = writeClick({ do: "cancel", game: night.id });
    return [{ label: WORDS.cancelNumber({ number: i + 1 }), click, style: "danger" }];
  });
  const listed = text(bold(WORDS.listed), ...lines);
  return row.length > 0 ? [listed, buttons(...row.slice(0, BUTTONS_A_ROW))] : [listed];
}
