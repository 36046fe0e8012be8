import { buttons, say } from "../../core/cards/card.ts";
import { writeClick } from "../../core/cards/click.ts";
import { typeOf } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import { sentences, type Text } from "../../core/words/text.ts";
import { openGames } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Reply } from "../command.ts";
import { commandsOf } from "../games.ts";
import { dropHost } from "./hosts.ts";
import { ADMIN_WORDS as WORDS } from "./words.ts";

export async function offerToForget(rt: Runtime, caller: Caller): Promise<Reply> {
  const erase = buttons({
    label: WORDS.erase,
    click: writeClick({ do: "forget" }),
    style: "danger",
  });
  const warning = sentences(
    WORDS.erasing,
    await whenOffDisk(rt),
    WORDS.resultsStay,
    (await rt.moderation.isBarred(spaceOf(caller.place), caller.user)) && WORDS.barStays,
    caller.place.platform !== "web" && WORDS.messagesStay,
  );
  return { card: say(warning, erase) };
}

export async function forget(rt: Runtime, caller: Caller): Promise<Reply> {
  const space = spaceOf(caller.place);
  const player = await rt.people.find(space, caller.user);
  if (player !== undefined) await withdrawEverywhere(rt, caller, player);
  await dropHost(rt, space, caller.user);
  await rt.people.erase(space, caller.user);
  await rt.erasures.note();
  return { card: say(sentences(WORDS.erased, await whenOffDisk(rt))) };
}

/** Ends a player's part in every open game. */
async function withdrawEverywhere(rt: Runtime, who: Caller, player: string): Promise<void> {
  for (const game of await openGames(rt, spaceOf(who.place))) {
    if (typeOf(game).players?.(game).includes(player))
      await commandsOf(game).withdraw?.(rt, who, game, player);
  }
}

async function whenOffDisk(rt: Runtime): Promise<Text> {
  return (await rt.erasures.canClear()) ? WORDS.offDiskSoon : WORDS.offDiskLater;
}
