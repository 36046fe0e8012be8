import type { Course, ReadPage } from "../course/course.ts";
import type { Decider } from "../models/decide.ts";
import type { Meter } from "../models/meter.ts";
import type { RaceState } from "../models/question.ts";
import type { LinkChoice } from "../models/ranking.ts";
import type { RacerChoice, Roster } from "./choice.ts";
import type { RacerId, Strategy } from "./hop.ts";

/** A target that the racer is told. */
export interface NamedGoal {
  readonly course: Course;
  /** The links of the current page that arrive. */
  readonly toTarget: readonly string[];
  /** Reads a page, with retries. */
  readonly read: ReadPage;
}

/** All that a racer has before it when it picks. */
export interface Position {
  /** In a riddle, only as much of the clue as has been given. */
  readonly goal: NamedGoal | { readonly clue: string };
  /** The title of the page that it stands on. */
  readonly current: string;
  /** The links worth taking, in reading order. There are at least two. */
  readonly links: readonly string[];
  /** The titles of the pages that it has stood on, this one last. */
  readonly route: readonly string[];
  /** Makes one model call, with retries, and puts its time and cost on the hop. */
  readonly think: Meter["think"];
}

/** What a model is told of a position, besides its links. */
export function stateOf({ goal, current }: Position): RaceState {
  return "clue" in goal ? { current, clue: goal.clue } : { current, target: goal.course.target };
}

export interface Racer {
  readonly id: RacerId;
  /** Its real name: "Jev", "Scout", or a model's id. */
  readonly name: string;
  /** Set for a chat model that was named, as "chat:MODEL". */
  readonly model?: string | undefined;
  readonly strategy: Strategy;
  /** A generous estimate of one hop's cost, for spending caps. */
  readonly reserveUsd: number;
  /** No price is listed for it, so the estimate is a guess. */
  readonly unpriced?: boolean;
  /** Undefined when its model gave no usable answer. */
  pick(position: Position): Promise<LinkChoice | undefined>;
}

export interface Racers extends Roster {
  readonly decider: Decider | undefined;
  /** Undefined when it is not set up. */
  racer(choice: RacerChoice, strategy: Strategy): Racer | undefined;
  /** Makes these racers' reserves follow their list prices. It asks once an hour, and never fails. */
  learnPrices(choices: readonly RacerChoice[]): Promise<void>;
}
