import type { Block, Button } from "../core/cards/card.ts";
import type { Click } from "../core/cards/click.ts";
import type { Refusal } from "../core/games/game-type.ts";
import type { Game } from "../core/games/index.ts";
import type { Runtime } from "../jobs/runtime.ts";
import type { Caller, Reply } from "./command.ts";
import type { BrowserView } from "./web/view.ts";
import type { Audience } from "./web/viewer.ts";

/** What a match adds under the panel of someone whose round is over, and what later takes its place. */
export interface Sequel {
  readonly blocks: readonly (Block | false)[];
  readonly later: Reply["later"];
  /** So many panels are waiting that theirs is next drawn by `later`, and not when the round closes. */
  readonly isCrowded?: boolean;
}

/** Asks the game that opened this one for its sequel. */
export type Onward = () => Promise<Sequel | undefined>;

export interface Press {
  readonly click: Click;
  /** What was typed into a picker's search. */
  readonly typed: string | undefined;
  readonly onward: Onward;
}

/** An open game, as the page's start screen lists it for one player. */
export interface OpenGame {
  readonly players: readonly string[];
  readonly racers: readonly { readonly name: string }[];
  readonly isOwn: boolean;
  /** Whether they are still running in it, or started it to watch. */
  readonly awaitsViewer: boolean;
  readonly join: Button | undefined;
}

/** How a game on the page takes guests. */
export interface Hosting<G extends Game> {
  host(game: G): string | undefined;
  guests(game: G): "invited" | "invitable" | "too-late";
  invite(rt: Runtime, game: G, by: string): Promise<Refusal | undefined>;
  admit(rt: Runtime, game: G, guest: string): Promise<Refusal | undefined>;
  /** Takes a guest out, so that they take no place. */
  remove(rt: Runtime, game: G, guest: string): Promise<void>;
  /** The game that Play again or Rematch opened after this one, and brought its guests along to. */
  next?(rt: Runtime, game: G): Promise<G | undefined>;
}

/** What people can do with one type of game. */
export interface GameCommands<G extends Game> {
  /** Undefined for a button that is not this game's. */
  press?(rt: Runtime, caller: Caller, game: G, press: Press): Promise<Reply | undefined>;
  /** For a game that opens others. */
  onward?(rt: Runtime, caller: Caller, game: G): Promise<Sequel | undefined>;
  page?(rt: Runtime, game: G, audience: Audience): BrowserView | Promise<BrowserView>;
  listed?(game: G, player: string): OpenGame | undefined;
  readonly hosting?: Hosting<G>;
  /** Ends the part of a player who is erasing their data. */
  withdraw?(rt: Runtime, caller: Caller, game: G, player: string): Promise<void>;
}
