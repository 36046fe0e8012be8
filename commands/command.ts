import { type Card, wordCard } from "../core/cards/card.ts";
import type { Place } from "../core/place.ts";
import type { Locale, Text } from "../core/words/text.ts";
import type { Person } from "../jobs/store/people.ts";

export type { Person };

export interface Caller extends Person {
  readonly place: Place;
  /** The channel that holds `place.channel`, when that is a thread. */
  readonly parentChannel?: string | undefined;
  /** Names a request that its sender may repeat, so that what it opens is opened once. */
  readonly request?: string | undefined;
  isAdmin(): Promise<boolean>;
  /** What to tell the caller if the bot cannot post here. Asked before anything is queued. */
  whyCannotPost(): Promise<string | undefined>;
}

/** Each setting, with the line that explains it. Channels are typed as `<#id>` or `<#id|name>`. */
export const SETTING_HELP = {
  language: "The wiki's language, such as English, Deutsch or fr",
  rival: "The default rival: jev, chat, scout or all",
  channels: "The channels where the bot plays, or all",
  ban: "An article that no runner may use",
  unban: "An article to allow again, or all",
  "hop-limit": "The most hops a run may take, from 2 to 20",
  cards: "Where hop cards go: channel, thread or board",
  "daily-channel": "The channel for the daily's morning post, or off",
  "daily-hour": "The hour at which the daily changes, from 0 to 23",
  "time-zone": "A time zone, such as Europe/Paris, CET or UTC+2",
  sites: "Whether /ask may read sites other than the wiki: on or off",
} as const;
export type SettingName = keyof typeof SETTING_HELP;

/** All text is as the person typed it. Commands check it. */
export interface CourseOptions {
  readonly start?: string | undefined;
  readonly target?: string | undefined;
  /** easy, medium or hard. */
  readonly level?: string | undefined;
  /** jev, chat, scout, all, several with commas, or none. */
  readonly rival?: string | undefined;
  readonly lang?: string | undefined;
}

export interface MatchOptions extends Omit<CourseOptions, "start" | "target"> {
  readonly rounds?: string | undefined;
  readonly minutes?: string | undefined;
  readonly teams?: string | undefined;
  /** "Coffee -> Moon; Tea -> Mars". */
  readonly courses?: string | undefined;
}

export type Command =
  | ({ readonly name: "match" } & MatchOptions)
  | ({ readonly name: "race"; readonly watch?: boolean | undefined } & CourseOptions)
  | ({ readonly name: "challenge"; readonly opponent?: Person | undefined } & CourseOptions)
  | { readonly name: "daily" }
  | { readonly name: "leaderboard"; readonly period?: string | undefined }
  | { readonly name: "stats"; readonly of?: Person | undefined }
  | {
      readonly name: "ask";
      readonly question: string;
      readonly site?: string | undefined;
      /** jev or scout. */
      readonly rival?: string | undefined;
    }
  | { readonly name: "settings"; readonly changes: Readonly<Partial<Record<SettingName, string>>> }
  | { readonly name: "cancel" }
  | { readonly name: "forget" }
  | { readonly name: "help" };

/** Every reply is private to the caller. What the channel sees goes through delivery. */
export interface Reply<T = Text> {
  readonly card: Card<T>;
  /** Whether the card is the caller's panel, which takes the place of the one that they clicked. */
  readonly panel?: boolean;
  /** The race or hunt that the command started, or that the panel belongs to. */
  readonly game?: string;
  /** Set when nothing was done. `field` names the option at fault, and `offers` what was meant. */
  readonly refusal?: {
    readonly code: string;
    readonly field?: string | undefined;
    readonly offers?: readonly string[] | undefined;
  };
  /** To be called once the card is on screen: it starts the player's thinking time. */
  readonly delivered?: () => Promise<void>;
  /** Set when the card says "Loading": it gives the reply that takes its place, if any still should. */
  readonly next?: (() => Promise<Reply<T> | undefined>) | undefined;
  /**
   * Gives, perhaps minutes later, a panel that takes this one's place: a warning, or a new round.
   * `gone` aborts once the panel is closed or replaced, where a chat can tell.
   */
  readonly later?: ((gone?: AbortSignal) => Promise<Reply<T> | undefined>) | undefined;
}

/** The whole bot, as an adapter sees it. No method throws: a failure is a reply that says so. */
export interface Commands {
  run(caller: Caller, command: Command): Promise<Reply<string>>;
  /** A button or a choice. `typed` goes with a picker's `search`. */
  click(caller: Caller, click: string, typed?: string): Promise<Reply<string>>;
  /** At most 25 titles for a half-typed one. */
  complete(place: Place, typed: string, lang?: string): Promise<readonly string[]>;
  /** Which of these typed titles name articles. Undefined when the wiki cannot be asked. */
  areArticles(
    place: Place,
    typed: readonly string[],
    lang?: string,
  ): Promise<readonly boolean[] | undefined>;
  /** The bot was added to a space, or removed from it, which starts the count to erasing its data. */
  installed(space: Pick<Place, "platform" | "space">, present: boolean): Promise<void>;
  /** These are all the platform's spaces that have the bot: any other removed it while it was away. */
  installedOnlyIn(platform: Place["platform"], spaces: readonly string[]): Promise<void>;
}

/** A reply, and each that follows it, in its reader's language. */
export function wordReply({ card, next, later, ...rest }: Reply, locale: Locale): Reply<string> {
  const worded = (reply?: Reply): Reply<string> | undefined => reply && wordReply(reply, locale);
  return {
    ...rest,
    card: wordCard(card, locale),
    next: next && (() => next().then(worded)),
    later: later && ((gone) => later(gone).then(worded)),
  };
}

/** Shows a reply, and then each that follows it, through the adapter's `show`. */
export async function present(
  first: Reply<string>,
  show: (reply: Reply<string>) => Promise<void>,
): Promise<void> {
  for (let reply: Reply<string> | undefined = first; reply; reply = await reply.next?.()) {
    await show(reply);
    await reply.delivered?.();
    // Nobody waits for this, and it fails harmlessly if the panel has been closed meanwhile.
    reply
      .later?.()
      .then((later) => later && present(later, show))
      .catch(() => {});
  }
}
