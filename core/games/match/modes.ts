import type { ModeName } from "../race/kinds.ts";
import type { MatchTerms } from "./events.ts";

const MIX: readonly (ModeName | undefined)[] = [undefined, "speed", "riddle"];

/** How a round is played, by its number from 1. Undefined for the classic way. */
export function modeOfRound(
  { mode }: Pick<MatchTerms, "mode">,
  round: number,
): ModeName | undefined {
  return mode === "mix" ? MIX[(round - 1) % MIX.length] : mode;
}
