import { buttons, say } from "../../core/cards/card.ts";
import { writeClick } from "../../core/cards/click.ts";
import { typeOf } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import { openGames } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Reply } from "../command.ts";
import { Refused } from "../refusals.ts";

export async function offerToForget(rt: Runtime, caller: Caller): Promise<Reply> {
  const erase = buttons({
    label: "Erase my data",
    click: writeClick({ do: "forget" }),
    style: "danger",
  });
  const warning = [
    "This erases your name and account from the bot here, and cannot be undone.",
    await whenOffDisk(rt),
    "Your results stay as those of “a former player”, so that others’ are whole.",
    ...(caller.place.platform === "web" ? [] : ["Messages already posted stay as they are."]),
  ];
  return { card: say(warning.join(" "), erase) };
}

export async function forget(rt: Runtime, caller: Caller): Promise<Reply> {
  const space = spaceOf(caller.place);
  const player = await rt.people.find(space, caller.user);
  const open = player === undefined ? [] : await openGames(rt, space);
  // Otherwise a finisher, who has seen every route, could join again as someone new.
  if (
    open.some((game) =>
      typeOf(game)
        .players?.(game)
        .includes(player ?? ""),
    )
  ) {
    throw new Refused(
      "still-racing",
      "You are in a race that is still open. Try again when it has closed, within a day.",
    );
  }
  await rt.people.erase(space, caller.user);
  await rt.erasures.note();
  return { card: say(`Your data here is erased. ${await whenOffDisk(rt)}`) };
}

async function whenOffDisk(rt: Runtime): Promise<string> {
  const when = (await rt.erasures.canClear())
    ? "within an hour"
    : "when the database’s host next rewrites its files";
  return `The last copy on the bot’s disk goes ${when}; any backups keep theirs.`;
}
