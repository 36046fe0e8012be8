import type { Hop } from "../../racers/hop.ts";
import type { Service } from "../../service-error.ts";
import type { CourseOpening } from "../../standings/result.ts";
import type { Page } from "../../wiki/wiki.ts";
import type { Cause } from "../cause.ts";
import type { CommonAction } from "../game-type.ts";
import type { Bounce, Stop } from "./events.ts";

/** A runner's turn. `hop` counts from 1, so an action for any other hop is stale. */
export interface Turn {
  readonly runner: string;
  readonly hop: number;
}

/** What a worker found. For a player, `pick` counts their picks, since one may be taken back. */
export type Report = Turn & { readonly pick?: number } & (
    | { readonly do: "wait"; readonly service: Service }
    | { readonly do: "land"; readonly made: Hop; readonly oneAway: boolean }
    | { readonly do: "bounce"; readonly why: Bounce }
    | { readonly do: "stop"; readonly why: Stop; readonly costUsd: number }
    /** A racer's model or pages failed for good. */
    | { readonly do: "fail"; readonly cause: Cause; readonly costUsd: number }
  );

export interface Join {
  readonly do: "join";
  readonly runner: string;
  /** Whether they have run this course before, or been shown some of it. */
  readonly attempted: boolean;
  /** Whether they opened another of the day's dailies first. */
  readonly secondDaily?: boolean;
  readonly opening?: CourseOpening | undefined;
}

export type RaceAction =
  | CommonAction
  | Report
  | Join
  | {
      readonly do: "go" | "touch" | "give-up" | "leave" | "decline" | "practise" | "remove";
      readonly runner: string;
    }
  | { readonly do: "call-time"; readonly by: string; readonly admin: boolean }
  | { readonly do: "invite"; readonly by: string }
  | (Turn & { readonly do: "back" })
  /** Takes back a pick whose page has not loaded. */
  | (Turn & { readonly do: "unpick" })
  /** `link` is a position among the links of `page`, the frozen page that the player stands on. */
  | (Turn & { readonly do: "pick"; readonly page: Page; readonly link: number });
