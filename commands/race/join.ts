import { buttons, text } from "../../core/cards/card.ts";
import type { Refusal } from "../../core/games/game-type.ts";
import { verdictText } from "../../core/games/race/cards/result.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import { raceButtons } from "../../core/games/race/offers.ts";
import { presentRace } from "../../core/games/race/present.ts";
import type { Race } from "../../core/games/race/race.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { entryOf, openPractice, practiceOf } from "../../jobs/games/race/open.ts";
import { act, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { signature } from "../browser-links.ts";
import type { Caller, Reply } from "../command.ts";
import type { Onward } from "../game-commands.ts";
import { byRule, Refused } from "../refusals.ts";
import { panelOf, reopen } from "./panel.ts";
import { RACE_REPLIES } from "./words.ts";

/**
 * Joins a race and opens the panel or, once it has shown a hop, opens a practice run. For someone
 * who is in either already, this brings their panel back.
 */
export async function joinRace(rt: Runtime, caller: Caller, race: Race): Promise<Reply> {
  const player = await rt.people.enrol(spaceOf(race.place), caller);
  const practice = await practiceOf(rt, race, player);
  if (practice) return reopen(rt, practice, { player });
  const entered = await enterRace(rt, caller, race, player);
  if ("card" in entered) return entered;
  if (entered.refusal !== "too-late")
    throw await refusedIn(rt, entered.race, player, entered.refusal);
  return panelOf(rt, await openPractice(rt, entered.race, player), { player });
}

/** A player's panel in a race that they may still enter, or why they may not. */
export async function enterRace(
  rt: Runtime,
  caller: Caller,
  race: Race,
  player: string,
  onward?: Onward,
): Promise<Reply | { readonly race: Race; readonly refusal: Refusal }> {
  if (runOf(race, player)) return reopen(rt, race, { player, onward });
  if (await rt.people.wasErasedFrom(spaceOf(race.place), race.id, await traceOf(rt, caller, race)))
    throw new Refused("run-over", RACE_REPLIES.ranAlready);
  const { game, refusal } = await act(rt, race, await entryOf(rt, race, player));
  return refusal ? { race: game, refusal } : panelOf(rt, game, { player, onward });
}

/** All that is kept of someone who erased their data after moving in a race, until that race closes. */
export function traceOf(rt: Runtime, { user }: Caller, race: Race): Promise<string> {
  return signature(rt, "erased", race.id, user);
}

/** A refusal that says where the race stands, and offers what can be done instead. */
export async function refusedIn(
  rt: Runtime,
  log: Race,
  player: string,
  refusal: Refusal,
): Promise<Refused> {
  const race = presentRace(log, player);
  const isIn = runOf(log, player) !== undefined;
  const offers = race.offers.filter(({ name, usable }) =>
    hasChannel(race) && (name === "myPanel" || name === "details")
      ? isIn || race.closed
      : usable && name !== "remind",
  );
  return byRule(
    refusal,
    text(verdictText(race, await viewContextOf(rt, log))),
    buttons(...raceButtons(race, offers)),
  );
}
