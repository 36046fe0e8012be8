import { buttons, say } from "../core/cards/card.ts";
import { writeClick } from "../core/cards/click.ts";
import { decide, type Game, gameView, typeOf } from "../core/games/index.ts";
import { spaceOf } from "../core/place.ts";
import { act, openGames } from "../jobs/games/referee.ts";
import type { Runtime } from "../jobs/runtime.ts";
import type { Caller, Reply } from "./command.ts";
import { byRule, Refused } from "./refusals.ts";
import { REPLY_WORDS as WORDS } from "./words.ts";

/** Cancels what is running in the channel or, with nothing running, its newest challenge or daily. */
export async function cancel(rt: Runtime, caller: Caller): Promise<Reply> {
  const action = await cancelBy(rt, caller);
  const isRunning = (game: Game): number => Number(typeOf(game).holds(game).channel === true);
  const here = (await openGames(rt, spaceOf(caller.place)))
    .filter((game) => game.place.channel === caller.place.channel && !typeOf(game).partOf?.(game))
    .sort((a, b) => isRunning(b) - isRunning(a) || b.at - a.at);
  if (here.length === 0) throw new Refused("nothing-open", WORDS.nothingOpen);
  const game = here.find((one) => {
    const ruling = decide(one, action, rt.now(), []);
    return ruling !== "not-starter" && ruling !== "not-host";
  });
  if (!game) throw new Refused("not-starter", WORDS.notYoursToCancel);
  return cancelGame(rt, caller, game, false);
}

/** Unless it is `confirmed`, a game that is anyone else's too is only asked about. */
export async function cancelGame(
  rt: Runtime,
  caller: Caller,
  game: Game,
  confirmed: boolean,
): Promise<Reply> {
  const action = await cancelBy(rt, caller);
  const title = gameView(game).title(game);
  const people = [game.starter, ...(typeOf(game).players?.(game) ?? [])];
  const isAllowed = typeof decide(game, action, rt.now(), []) !== "string";
  if (!confirmed && isAllowed && people.some((player) => player !== action.by)) {
    const click = writeClick({ do: "cancel", game: game.id });
    return {
      card: say(
        WORDS.askToCancel({ title }),
        buttons({ label: WORDS.cancelIt, click, style: "danger" }),
      ),
    };
  }
  const { game: after, refusal } = await act(rt, game, action);
  if (refusal) throw byRule(refusal);
  return { card: say(after.closed ? WORDS.cancelled({ title }) : WORDS.endsAfterRound) };
}

async function cancelBy(
  rt: Runtime,
  caller: Caller,
): Promise<{ do: "cancel"; by: string; admin: boolean }> {
  const [by = "", admin] = await Promise.all([
    rt.people.find(spaceOf(caller.place), caller.user),
    caller.isAdmin(),
  ]);
  return { do: "cancel", by, admin };
}
