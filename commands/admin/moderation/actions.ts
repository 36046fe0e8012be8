import { buttons, say, text } from "../../../core/cards/card.ts";
import { type AdminClick, writeClick } from "../../../core/cards/click.ts";
import { playerName } from "../../../core/cards/pieces.ts";
import { spaceOf } from "../../../core/place.ts";
import type { AdminAction } from "../../../core/standings/moderation.ts";
import { type Crowned, rowNames } from "../../../core/standings/season.ts";
import { monthText } from "../../../core/standings/span.ts";
import { sentences, type Text } from "../../../core/words/text.ts";
import { crownedSeasons } from "../../../jobs/games/notice/seasons.ts";
import { recount } from "../../../jobs/games/recount.ts";
import type { Runtime } from "../../../jobs/runtime.ts";
import type { Caller, Reply } from "../../command.ts";
import { ADMIN_LOG_WORDS as WORDS } from "./words.ts";

// What every admin's action has: it asks first, and is kept with who did it and when.

/** Barring someone who won for years changes many seasons, and the latest are named. */
const SEASONS_NAMED = 6;

export function question(words: Text, label: Text, click: Omit<AdminClick, "do">): Reply {
  const confirm = writeClick({ do: "confirm", ...click });
  const style = ["void", "bar"].includes(click.deed) ? "danger" : "primary";
  return { card: say(words, buttons({ label, click: confirm, style })) };
}

export async function doneBy(rt: Runtime, caller: Caller): Promise<Pick<AdminAction, "at" | "by">> {
  return { at: rt.now(), by: await rt.people.enrol(spaceOf(caller.place), caller) };
}

export async function nameOfPlayer(rt: Runtime, space: string, player = ""): Promise<Text> {
  return playerName(player, { names: await rt.people.names(space, [player]) });
}

/** Takes an action that bears on the standings, and says what became of them. */
export async function enforce(
  rt: Runtime,
  space: string,
  action: AdminAction,
  { said, trace }: { readonly said: Text; readonly trace?: string },
): Promise<Reply> {
  const before = await crownedSeasons(rt, space);
  await rt.moderation.record(space, action, trace);
  await recount(rt, space);
  const changes = changedSeasons(before, await crownedSeasons(rt, space)).slice(0, SEASONS_NAMED);
  const names = await rt.people.names(
    space,
    changes.flatMap(({ champions }) => champions.map(({ id }) => id)),
  );
  const lines = changes.map(({ from, champions }) =>
    WORDS.newChampion({
      count: champions.length,
      month: monthText(from),
      names: rowNames(champions, { names }),
    }),
  );
  return { card: say(sentences(said, WORDS.recounted), text(...lines)) };
}

function changedSeasons(before: readonly Crowned[], after: readonly Crowned[]): Crowned[] {
  const championsIn = (seasons: readonly Crowned[], month: string): Crowned["champions"] =>
    seasons.find(({ from }) => from === month)?.champions ?? [];
  const ids = (champions: Crowned["champions"]): string => champions.map(({ id }) => id).join();
  return [...new Set([...after, ...before].map(({ from }) => from))]
    .map((from) => ({ from, champions: championsIn(after, from) }))
    .filter(({ from, champions }) => ids(champions) !== ids(championsIn(before, from)));
}
