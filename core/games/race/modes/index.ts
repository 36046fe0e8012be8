import { KINDS, type Kind, type ModeName, type RaceRules } from "../kinds.ts";
import type { Race, Run } from "../race.ts";
import type { Chooser } from "./chooser.ts";
import type { Mode, ModeWish } from "./mode.ts";
import { RIDDLE } from "./riddle/mode.ts";
import { SPEED } from "./speed/mode.ts";
import { TOGETHER } from "./together/mode.ts";

/** The one table of modes. */
export const MODES: Readonly<Record<ModeName, Mode>> = {
  speed: SPEED,
  riddle: RIDDLE,
  together: TOGETHER,
};

/** Undefined for the classic one. */
export function modeOf({ mode }: { readonly mode?: ModeName | undefined }): Mode | undefined {
  return mode && MODES[mode];
}

export function rulesFor(kind: Kind, wish: ModeWish = {}): RaceRules {
  const rules = modeOf(wish)?.rules(KINDS[kind], wish);
  return rules ? { ...rules, mode: wish.mode, pointsOnly: true } : KINDS[kind];
}

/** Undefined where each player chooses their own moves. */
export function chooserOf({ rules }: { readonly rules: RaceRules }): Chooser | undefined {
  return modeOf(rules)?.chooser;
}

/** The run that a player's panel shows. */
export function runOf(race: Race, player: string): Run | undefined {
  const shared = race.poll?.voters.has(player) ? chooserOf(race)?.runner : undefined;
  return race.runs.get(shared ?? player);
}
