/** Text that stays text: a renderer escapes it, whoever wrote it. */
export type Span =
  | string
  | {
      readonly text: string;
      readonly url?: string | undefined;
      readonly bold?: boolean;
      /** A channel's id, which a chat shows by name in place of the text. */
      readonly channel?: string;
      /** A platform's user, who is notified when the message is posted. The text is their name. */
      readonly mention?: string | undefined;
      /**
       * A moment, which a surface shows in place of the text where it can: a "countdown" as
       * "in 12 seconds", and a "date" as its day and time in the reader's own zone.
       */
      readonly time?: { readonly at: number; readonly as: "countdown" | "date" };
    };

export type Line = readonly Span[];

export interface Bar {
  readonly title: string;
  readonly url?: string | undefined;
  /** From 0 to 1. */
  readonly value: number;
  /** The value as it is written: "59%" for a probability, "0.59" for a score. */
  readonly label: string;
  readonly picked: boolean;
}

/** A button. `click` is an opaque id of at most 80 safe characters, distinct within its card. */
export type Button =
  | { readonly label: string; readonly click: string; readonly style?: "primary" | "danger" }
  | { readonly label: string; readonly url: string };

export interface Choice {
  readonly label: string;
  readonly click: string;
}

/** The most links that a picker holds at once in a chat: four Discord selects, or one of Slack's. */
export const SCREEN_SIZE = 100;

export interface Picker {
  readonly type: "picker";
  /** One screen of links, or a search's matches, in reading order. Labels may be long. */
  readonly links: readonly (Choice & { readonly section: string })[];
  /** At most 25 screens to jump to. Empty when one screen holds every link. */
  readonly screens: readonly (Choice & { readonly current: boolean })[];
  /** Sent with typed text, this click filters the page's links. With none, it shows this screen. */
  readonly search: string;
}

export type Block =
  | { readonly type: "heading"; readonly text: string }
  | { readonly type: "text"; readonly lines: readonly Line[] }
  /** Small print, without links. */
  | { readonly type: "note"; readonly text: string }
  | { readonly type: "bars"; readonly bars: readonly Bar[] }
  /** At most five. */
  | { readonly type: "buttons"; readonly buttons: readonly Button[] }
  | Picker;

/** A message, or a private reply, that no platform has shaped yet. */
export interface Card {
  /** For notifications and screen readers. */
  readonly summary: string;
  readonly blocks: readonly Block[];
}

export function text(...lines: readonly (Line | string)[]): Block {
  return { type: "text", lines: lines.map((line) => (typeof line === "string" ? [line] : line)) };
}

export function heading(words: string): Block {
  return { type: "heading", text: words };
}

export function note(words: string): Block {
  return { type: "note", text: words };
}

export function buttons(...row: readonly Button[]): Block {
  return { type: "buttons", buttons: row };
}

export function bold(words: string): Span {
  return { text: words, bold: true };
}

/** A card that says one thing. */
export function say(words: string, ...more: readonly Block[]): Card {
  return { summary: words, blocks: [text(words), ...more] };
}

export function plain(line: Line): string {
  return line.map((span) => (typeof span === "string" ? span : span.text)).join("");
}
