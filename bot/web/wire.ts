import type { Suggestion } from "../../commands/table/declaration.ts";
import type { PageAction } from "../../commands/web/play.ts";
import type { BrowserView, ListedGame } from "../../commands/web/view.ts";
import type { Mode } from "../../core/games/race/modes/mode.ts";

// The JSON between the server and the page.

export type * from "../../commands/web/view.ts";

/** What the page may ask for. The server checks it in requests.ts. */
export type PageRequest = PageAction;

/** A click on the page that a player stands on. `link` makes a pick one of that link. */
export interface MoveRequest {
  readonly click: string;
  readonly link?: number | undefined;
}

export interface MoveReply {
  /** The race after it. */
  readonly view: BrowserView;
  /** Why nothing was done. */
  readonly refused?: string | undefined;
}

/** The body of any status but 200. */
export interface ErrorBody {
  readonly error: string;
}

export interface Choice extends Suggestion<string> {
  /** Shown while it is chosen. */
  readonly pitch?: string | undefined;
}

export interface ModeChoice extends Choice, Pick<Mode, "kinds" | "options"> {}

export interface HomeView {
  readonly admitted: true;
  readonly name: string;
  /** Whether the visitor chose that name. */
  readonly isNamed: boolean;
  readonly wiki: string;
  readonly racers: readonly { readonly id: string; readonly name: string }[];
  readonly examples: readonly (readonly [start: string, target: string])[];
  /** Whether courses can be drawn by level, and in another language. */
  readonly hasLevels: boolean;
  readonly hasLanguages: boolean;
  /** What the forms offer to choose among, as the commands declare it. The first is the default. */
  readonly formats: readonly Choice[];
  readonly raceModes: readonly ModeChoice[];
  readonly matchModes: readonly ModeChoice[];
  readonly sites: boolean;
  readonly isPractice: boolean;
  readonly hasJev: boolean;
  readonly hasDiscord: boolean;
  readonly hasSlack: boolean;
  readonly open: readonly ListedGame[];
}

export interface SignInView {
  readonly admitted: false;
  /** Whether there is a token that would let this browser in. */
  readonly byToken: boolean;
}

/** Holds the tag of the language that was chosen with the page's switch. */
export const LOCALE_COOKIE = "wikirace-locale";
