import { buttons, say } from "../core/cards/card.ts";
import { writeClick } from "../core/cards/click.ts";
import { decide, type Game, gameView, typeOf } from "../core/games/index.ts";
import { spaceOf } from "../core/place.ts";
import { listOf } from "../core/words/quantities.ts";
import { act, openGames } from "../jobs/games/referee.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { canHost, hostNames } from "./admin/hosts.ts";
import type { Caller, Reply } from "./command.ts";
import { scheduleBlocks } from "./night/buttons.ts";
import { byRule, Refused } from "./refusals.ts";
import { REPLY_WORDS as WORDS } from "./words.ts";

/**
 * Cancels what is running in the channel or, with nothing running, its newest challenge or daily.
 * The reply lists the space's scheduled nights, which only their own buttons cancel.
 */
export async function cancel(rt: Runtime, caller: Caller): Promise<Reply> {
  const action = await cancelBy(rt, caller);
  const schedule = await scheduleBlocks(rt, caller, action);
  const isRunning = (game: Game): number => Number(typeOf(game).holds(game).channel === true);
  const here = (await openGames(rt, spaceOf(caller.place)))
    .filter((game) => game.place.channel === caller.place.channel)
    .filter((game) => !typeOf(game).partOf?.(game) && !typeOf(game).isSchedule)
    .sort((a, b) => isRunning(b) - isRunning(a) || b.at - a.at);
  if (here.length === 0) throw new Refused("nothing-open", WORDS.nothingOpen, { blocks: schedule });
  const game = here.find((one) => {
    const ruling = decide(one, action, rt.now(), []);
    return ruling !== "not-starter" && ruling !== "not-host";
  });
  if (!game) {
    const named = hostNames((await rt.spaces.settings(spaceOf(caller.place))).hosts);
    const words =
      named.length > 0 ? WORDS.notYoursNorHosts({ hosts: listOf(named) }) : WORDS.notYoursToCancel;
    throw new Refused("not-starter", words, { blocks: schedule });
  }
  const { card } = await cancelGame(rt, caller, game, false);
  return { card: { ...card, blocks: [...card.blocks, ...schedule] } };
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
    canHost(rt, caller),
  ]);
  return { do: "cancel", by, admin };
}
