import { dateAt } from "../../../core/calendar.ts";
import { clipped } from "../../../core/cards/pieces.ts";
import { searchFor } from "../../../core/fold-text.ts";
import { spaceOf } from "../../../core/place.ts";
import { outcomeText, subjectTitle } from "../../../core/standings/history.ts";
import type { PastGame } from "../../../core/standings/listing.ts";
import { voidsIn } from "../../../core/standings/moderation.ts";
import { dotted, inWords, type Text } from "../../../core/words/text.ts";
import type { Runtime } from "../../../jobs/runtime.ts";
import type { Caller } from "../../command.ts";
import { localeOf } from "../../locale.ts";
import type { Option, Suggestion } from "../../table/declaration.ts";

export type Deed = "void" | "restore";

/** An older game is found among its player's games, or by the address of its replay. */
const GAMES_SEARCHED = 500;

/** What Discord takes in a list of suggestions. */
const SUGGESTIONS = { most: 25, characters: 100 };

/** The games that a deed could be meant for, latest first, whose labels hold every typed word. */
export async function gamesLike(
  rt: Runtime,
  caller: Caller,
  deed: Deed,
  typed: string,
  player?: string,
): Promise<Suggestion[]> {
  const space = spaceOf(caller.place);
  const locale = await localeOf(rt, caller);
  const voids = voidsIn(await rt.moderation.actions(space));
  const voided = [...voids].flatMap(([id, { whole, players }]) =>
    whole || players.some((one) => one === (player ?? one)) ? id : [],
  );
  const games =
    deed === "restore"
      ? await rt.history.entries(space, voided.reverse())
      : (await rt.history.list(space, player, { from: 0, most: GAMES_SEARCHED })).filter(
          ({ game }) => !voids.get(game)?.whole,
        );
  const [names, { timeZone }] = await Promise.all([
    rt.people.names(space, [...new Set(games.flatMap(({ winners }) => winners))]),
    rt.spaces.settings(space),
  ]);
  const matches = searchFor(typed.replace(/-+>|[→·"“”]/g, " "));
  return games
    .map((game) => ({
      value: game.game,
      label: dotted(pastTitle(game, timeZone), outcomeText(game, { names })),
    }))
    .filter(({ label }) => matches(inWords(label, locale)));
}

/** A daily's title has its date already. */
export function pastTitle({ subject, at }: PastGame, timeZone: string): Text {
  const isDated = "day" in subject && subject.day !== undefined;
  return dotted(!isDated && dateAt(at, timeZone), subjectTitle(subject));
}

export function completeGame(deed: Deed): NonNullable<Option["complete"]> {
  return async (rt, caller, typed) => {
    const games = (await caller.isAdmin()) ? await gamesLike(rt, caller, deed, typed) : [];
    return games
      .slice(0, SUGGESTIONS.most)
      .map(({ value, label }) => ({ value, label: clipped(label, SUGGESTIONS.characters) }));
  };
}
