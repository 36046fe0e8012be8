import type { Button, Card } from "../../core/cards/card.ts";
import type { MatchPage, ScoreRow } from "../../core/games/match/page.ts";
import type { Lane } from "../../core/games/race/lanes.ts";
import type { RacePage, ResultView } from "../../core/games/race/page.ts";
import type { ScreenRow, SharedScreen } from "../../core/games/race/screen.ts";
import type { Reply } from "../command.ts";

// What the page shows of a game. The browser's code imports these types, so nothing else is here.

export type { Lane, ResultView, ScoreRow, ScreenRow, SharedScreen };

/** What a game that has a host adds to its view. */
export interface Hosted {
  readonly guests?: GuestList | undefined;
  /** A link that shows only what the channel may see. */
  readonly sharedScreen?: string | undefined;
  /** For whoever has opened that link. */
  readonly screen?: SharedScreen | undefined;
}

export interface RaceView extends RacePage, Hosted {
  /** Grows with its log, so that of two views the newer can be told. */
  readonly version: number;
  /** Set while the viewer's run is on. */
  readonly hop?: HopView | undefined;
  /** What there is to say of their run once it is over. */
  readonly finish?: Card<string> | undefined;
  /** A line that tells their run, and spoils nothing. */
  readonly share?: string | undefined;
}

/** The hop that a player is to make. Its article is fetched apart, once. */
export interface HopView {
  /** Counted from 1. */
  readonly number: number;
  readonly limit: number;
  /** The page that they stand on. */
  readonly title: string;
  /** The click that follows a link, once it is given the link's number. */
  readonly pick: string;
  /** The click that says that they are still there. */
  readonly stay: string;
  /** The numbers of the links that lead to the target. */
  readonly toTarget: readonly number[];
  readonly warnings: Card<string>;
  /** Set while a pick's page is being fetched. */
  readonly loading?: Card<string> | undefined;
  readonly buttons: readonly Button<string>[];
  readonly smallPrint: string;
}

/** For a host who can invite, or has. */
export interface GuestList {
  /** Absent until they have pressed Invite. */
  readonly link?: string;
  /** Whether the shared screen shows the link as a QR code. */
  readonly isOnScreen?: boolean;
  readonly guests: readonly { readonly id: string; readonly name: string }[];
}

/** What an Invite link leads to. */
export interface Welcome {
  readonly title: string;
  readonly host: string;
}

/** Where Play again has taken the viewer, if it has. */
export interface NextGame {
  readonly address?: string | undefined;
}

export interface HuntView {
  readonly type: "hunt";
  readonly game: string;
  /** How the hunt stands, or its answer. */
  readonly board: Card<string> | undefined;
  readonly pages: readonly Card<string>[];
  readonly canCancel: boolean;
  readonly done: boolean;
}

export interface MatchView extends MatchPage, Hosted {
  /** The round that is running, or else the last one. */
  readonly round?: RaceView | undefined;
  /** The click that takes a member into the round that is running, until they are in it. */
  readonly play?: string | undefined;
  readonly done: boolean;
}

export type BrowserView =
  RaceView | MatchView | HuntView | { readonly type: "gone"; readonly done: true };

/** A request is answered with one reply a line, each taking the place of the last. */
export interface PageReply extends Pick<Reply<string>, "card" | "panel" | "game" | "refusal"> {
  /** Another reply follows this one. */
  readonly loading?: boolean;
  /** The panel is that of a run that is over, or has yet to begin. */
  readonly over?: boolean | undefined;
}

/** An open game on the start screen. */
export interface ListedGame {
  readonly game: string;
  readonly title: string;
  readonly runners: string;
  /** Whether the viewer is still running in it, or started it to watch. */
  readonly awaitsViewer: boolean;
  readonly join?: Button<string> | undefined;
}
