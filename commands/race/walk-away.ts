import type { RaceAction } from "../../core/games/race/actions.ts";
import type { Race } from "../../core/games/race/race.ts";
import { decideRace } from "../../core/games/race/rules.ts";
import { freePassOf } from "../../jobs/games/race/books.ts";
import { act } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { byRule } from "../refusals.ts";

/** How a Cancel or a Just watch went. "unconfirmed" means that nothing was done. */
export type WalkAway =
  | { readonly cost: "unconfirmed" }
  | { readonly cost: "nothing" | "free-pass" | "loss"; readonly race: Race };

/** Does what may be a pass. One that would cost a loss is done only if the player has confirmed it. */
export async function walkAway(
  rt: Runtime,
  loaded: Race,
  player: string,
  confirmed: boolean,
  action: (free: boolean) => RaceAction,
): Promise<WalkAway> {
  // Outages and deadlines are written first, so that the trial below sees what the referee will.
  const { game: race } = await act(rt, loaded, { do: "tick" });
  const now = rt.now();
  // What the rules would refuse, or let an admin do, is no pass.
  const ruling = decideRace(race, action(false), now);
  const isPass =
    typeof ruling !== "string" &&
    ruling.some((event) => event.type === "stopped" && event.why === "gave-up");
  const pass = freePassOf(race, player, now);
  const free = !isPass || (await rt.passes.spend(pass, race.id));
  if (!free && !confirmed) return { cost: "unconfirmed" };

  const { game, refusal } = await act(rt, race, action(isPass && free));
  if (!refusal) return { cost: isPass ? (free ? "free-pass" : "loss") : "nothing", race: game };
  // Another click of theirs may have been the one that used it.
  const used = game.leavers.includes(player) || game.closed?.outcome === "cancelled";
  if (isPass && free && !used) await rt.passes.refund(pass);
  throw byRule(refusal);
}

export const FREE_PASS_WORDS = "That was today’s free pass. Another would count as giving up.";
