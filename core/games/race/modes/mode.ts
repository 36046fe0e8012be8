import type { Text } from "../../../words/text.ts";
import type { ForFun } from "../events.ts";
import type { Kind, ModeName, RaceRules } from "../kinds.ts";
import type { SeenRace } from "../sealing.ts";
import type { Chooser } from "./chooser.ts";

/** What someone asked of a mode. */
export interface ModeWish {
  readonly mode?: ModeName | undefined;
  readonly paceMs?: number | undefined;
  /** A riddle of their own. */
  readonly question?: string | undefined;
  /** Whether the race's starter chose its target. */
  readonly knowsTarget?: boolean | undefined;
}

/** A way to play. It is a change to a race's rules, with the words that explain it. */
export interface Mode {
  readonly name: Text;
  /** One sentence, for someone who is choosing. */
  readonly pitch: Text;
  /** How it is played, for someone who is about to. */
  intro(race: SeenRace): Text;
  readonly kinds: readonly Kind[];
  /** The options that mean something only in this mode. */
  readonly options: readonly ("pace" | "question")[];
  rules(usual: RaceRules, wish: ModeWish): RaceRules;
  forFun?(wish: ModeWish): ForFun | undefined;
  /** Who chooses a move, where each player does not choose their own. */
  readonly chooser?: Chooser;
}
