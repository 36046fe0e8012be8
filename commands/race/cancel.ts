import { buttons, say } from "../../core/cards/card.ts";
import { writeClick } from "../../core/cards/click.ts";
import { decide, type Game, typeOf } from "../../core/games/index.ts";
import { titleOf } from "../../core/games/race/cards/board.ts";
import { rulesOf } from "../../core/games/race/kinds.ts";
import { passPrompt } from "../../core/games/race/panel/panel.ts";
import { type Race, someoneMoved } from "../../core/games/race/race.ts";
import { gameView } from "../../core/games/views.ts";
import { spaceOf } from "../../core/place.ts";
import { english } from "../../core/words/text.ts";
import { act, isOfType, loadGame, openGames } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Reply } from "../command.ts";
import { byRule, Refused } from "../refusals.ts";
import { FREE_PASS_WORDS, walkAway } from "./walk-away.ts";

/** Cancels what is running in the channel or, with nothing running, its newest challenge or daily. */
export async function cancel(rt: Runtime, caller: Caller): Promise<Reply> {
  const [by, admin] = await standingOf(rt, caller);
  const here = (await openGames(rt, spaceOf(caller.place)))
    .filter((game) => game.place.channel === caller.place.channel && !typeOf(game).partOf?.(game))
    .sort((a, b) => Number(lastsADay(a)) - Number(lastsADay(b)) || b.at - a.at);
  if (here.length === 0) throw new Refused("nothing-open", "Nothing is running in this channel.");
  const game = here.find((one) => {
    const ruling = decide(one, { do: "cancel", by, admin }, rt.now(), []);
    return ruling !== "not-starter" && ruling !== "not-host";
  });
  if (!game) {
    throw new Refused("not-starter", "Only the person who started it, or an admin, can cancel it.");
  }
  // A second /cancel, or one that comes just after the live race has ended, must not void the daily.
  if (admin && lastsADay(game) && (game.daily || someoneMoved(game))) {
    const click = writeClick({ do: "cancel", game: game.id });
    const question = `Cancel ${titleOf(game)}? Its results will not count.`;
    return { card: say(question, buttons({ label: "Cancel it", click, style: "danger" })) };
  }
  return cancelGame(rt, caller, game);
}

export async function cancelById(rt: Runtime, caller: Caller, id: string): Promise<Reply> {
  const game = await loadGame(rt, id);
  if (!game || spaceOf(game.place) !== spaceOf(caller.place)) {
    throw new Refused("no-such-race", "That is no longer here.");
  }
  return cancelGame(rt, caller, game);
}

/** `confirmed` says that the caller knows that it may cost them a loss. */
export async function cancelGame(
  rt: Runtime,
  caller: Caller,
  game: Game,
  confirmed = false,
): Promise<Reply> {
  const [by, admin] = await standingOf(rt, caller);
  const done = `Cancelled ${english(gameView(game).title(game))}.`;
  if (!isOfType("race")(game)) {
    const { game: after, refusal } = await act(rt, game, { do: "cancel", by, admin });
    if (refusal) throw byRule(refusal);
    return { card: say(after.closed ? done : "It ends after this round.") };
  }
  const { cost } = await walkAway(rt, game, by, confirmed, (free) => ({
    do: "cancel",
    by,
    admin,
    free,
  }));
  if (cost === "unconfirmed") {
    return {
      card: passPrompt({
        label: "Give up",
        click: writeClick({ do: "forfeit", game: game.id }),
        style: "danger",
      }),
    };
  }
  if (cost === "loss") return { card: say(`You gave up ${titleOf(game)}.`) };
  return { card: say(cost === "free-pass" ? `${done} ${FREE_PASS_WORDS}` : done) };
}

async function standingOf(rt: Runtime, caller: Caller): Promise<[player: string, admin: boolean]> {
  const [player = "", admin] = await Promise.all([
    rt.people.find(spaceOf(caller.place), caller.user),
    caller.isAdmin(),
  ]);
  return [player, admin];
}

function lastsADay(game: Game): game is Race {
  return isOfType("race")(game) && !rulesOf(game).realTime;
}
