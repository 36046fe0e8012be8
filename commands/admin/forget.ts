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
    caller.place.platform !== "web" && WORDS.messagesStay,
  );
  return { card: say(warning, erase) };
}

export async function forget(rt: Runtime, caller: Caller): Promise<Reply> {
  const space = spaceOf(caller.place);
  const player = await rt.people.find(space, caller.user);
  const open = player === undefined ? [] : await openGames(rt, space);
  for (const game of open) {
    if (player && typeOf(game).players?.(game).includes(player))
      await commandsOf(game).withdraw?.(rt, caller, game, player);
  }
  await dropHost(rt, space, caller.user);
  await rt.people.erase(space, caller.user);
  await rt.erasures.note();
  return { card: say(sentences(WORDS.erased, await whenOffDisk(rt))) };
}

async function whenOffDisk(rt: Runtime): Promise<Text> {
  return (await rt.erasures.canClear()) ? WORDS.offDiskSoon : WORDS.offDiskLater;
}
