import type { Text } from "../../../words/text.ts";
import type { Instant } from "../../events.ts";
import type { Decision } from "../../game-type.ts";
import type { RaceAction } from "../actions.ts";
import type { Deadline } from "../deadlines.ts";
import type { ForFun, RaceEvent } from "../events.ts";
import type { Kind, ModeName, RaceRules } from "../kinds.ts";
import type { Race } from "../race.ts";
import type { SeenRace } from "../sealing.ts";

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

/** Lets all the players steer one run. A race with one has a `poll`. */
interface Chooser {
  /** The id of that run. Every voter's panel shows it. */
  readonly runner: string;
  /** Rules first on each action in an open race. Undefined leaves it to the usual rules. */
  decide(race: Race, action: RaceAction, at: Instant): Decision<RaceEvent> | undefined;
  deadlines(race: Race, now: Instant): Deadline[];
}
