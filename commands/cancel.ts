import type { Game } from "../core/game.ts";
import { spaceOf } from "../core/place.ts";
import { lastsADay } from "../core/race/race.ts";
import { say } from "../core/view/card.ts";
import { step } from "../core/view/words.ts";
import { act, loadGame } from "../jobs/referee.ts";
import type { Runtime } from "../jobs/runtime.ts";
import type { Caller, Reply } from "./command.ts";
import { byRule, Refused } from "./refusals.ts";

/** Cancels what is running in the channel or, with nothing running, its newest challenge or daily. */
export async function cancel(rt: Runtime, caller: Caller): Promise<Reply> {
  const space = spaceOf(caller.place);
  const [by = "", admin, open] = await Promise.all([
    rt.people.find(space, caller.user),
    caller.isAdmin(),
    openGames(rt, space),
  ]);
  const waits = (game: Game): number => Number(game.type === "race" && lastsADay(game));
  const here = open
    .filter(({ place }) => place.channel === caller.place.channel)
    .sort((a, b) => waits(a) - waits(b) || b.at - a.at);
  const game = here.find(({ starter }) => admin || starter === by);
  if (here.length === 0) throw new Refused("nothing-open", "Nothing is running in this channel.");
  if (!game)
    throw new Refused("not-starter", "Only the person who started it, or an admin, can cancel it.");
  const { refusal } = await act(rt, game, { do: "cancel", by, admin });
  if (refusal) throw byRule(refusal);
  const name = game.type === "race" ? step(game.course.start, game.course.target) : "the hunt";
  return { card: say(`Cancelled ${name}.`) };
}

export async function openGames(rt: Runtime, space: string): Promise<Game[]> {
  const games = await Promise.all((await rt.claims.openGames(space)).map((id) => loadGame(rt, id)));
  return games.flatMap((game) => (game && !game.closed ? [game] : []));
}
