import { say } from "../../core/cards/card.ts";
import { duration } from "../../core/format.ts";
import { LAST_CALL_MS } from "../../core/games/race/deadlines.ts";
import { takesLatecomers } from "../../core/games/race/entries.ts";
import type { Race } from "../../core/games/race/race.ts";
import { spaceOf } from "../../core/place.ts";
import { entryOf } from "../../jobs/games/open-game.ts";
import { act } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Reply } from "../command.ts";
import { byRule, Refused } from "../refusals.ts";
import { panelOf } from "./panel.ts";
import { reopen } from "./play.ts";

/** The buttons on a race's board. */

/** Joins a race and opens the panel. For someone already in it, this brings it back. */
export async function pressJoin(
  rt: Runtime,
  caller: Caller,
  race: Race,
  unattended = false,
): Promise<Reply> {
  const space = spaceOf(race.place);
  const runner = await rt.people.enrol(space, caller);
  if (race.runs.has(runner)) return reopen(rt, race, runner);
  const { game, refusal } = await act(rt, race, {
    ...(await entryOf(rt, race, runner)),
    unattended,
  });
  if (refusal) throw byRule(refusal);
  return panelOf(rt, game, runner);
}

export async function pressMyPanel(rt: Runtime, caller: Caller, race: Race): Promise<Reply> {
  const runner = await rt.people.find(spaceOf(race.place), caller.user);
  if (runner !== undefined && race.runs.has(runner)) return reopen(rt, race, runner);
  if ((race.joinable || takesLatecomers(race)) && !race.closed) {
    throw new Refused("not-in-race", "You are not in this race yet. Press Join on its board.");
  }
  throw byRule("not-in-race");
}

export async function pressGo(rt: Runtime, caller: Caller, race: Race): Promise<Reply> {
  const runner = (await rt.people.find(spaceOf(race.place), caller.user)) ?? "";
  const { game, refusal } = await act(rt, race, { do: "go", runner });
  if (refusal === "joins-closed") throw new Refused(refusal, "That race has already begun.");
  if (refusal) throw byRule(refusal);
  return game.runs.has(runner) ? reopen(rt, game, runner) : { card: say("They are off.") };
}

export async function pressCallTime(rt: Runtime, caller: Caller, race: Race): Promise<Reply> {
  const by = (await rt.people.find(spaceOf(race.place), caller.user)) ?? "";
  const admin = await caller.isAdmin();
  const { refusal } = await act(rt, race, { do: "call-time", by, admin });
  if (refusal) throw byRule(refusal);
  return { card: say(`Time is called. Those still running have ${duration(LAST_CALL_MS)}.`) };
}

export async function pressDecline(rt: Runtime, caller: Caller, race: Race): Promise<Reply> {
  const runner = (await rt.people.find(spaceOf(race.place), caller.user)) ?? "";
  const { refusal } = await act(rt, race, { do: "decline", runner });
  if (refusal) throw byRule(refusal);
  return { card: say("You declined. It costs you nothing.") };
}
