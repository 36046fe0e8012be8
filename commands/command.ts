import pTimeout from "p-timeout";
import { type Card, wordCard } from "../core/cards/card.ts";
import type { Place } from "../core/place.ts";
import { inWords, type Locale, type Text } from "../core/words/text.ts";
import type { Person } from "../jobs/store/people.ts";
import type { MatchOptions } from "./match/commands.ts";
import type { CourseOptions } from "./race/commands.ts";
import type { Suggestion } from "./table/declaration.ts";
import type { Command } from "./table/table.ts";

export type { Command, CourseOptions, MatchOptions, Person };

export interface Caller extends Person {
  readonly place: Place;
  /** The channel that holds `place.channel`, when that is a thread. */
  readonly parentChannel?: string | undefined;
  /** The tag of their own language, where their chat or their browser gives one. */
  readonly locale?: string | undefined;
  /** Names a request that its sender may repeat, so that what it opens is opened once. */
  readonly request?: string | undefined;
  isAdmin(): Promise<boolean>;
  /** Whether they have any of these roles, which on Slack are user groups. The page has none. */
  hasRole?(roles: readonly string[]): Promise<boolean>;
  /** What to tell the caller if the bot cannot notify a role here. */
  whyCannotPing?(role: string): Text | undefined;
  /** What to tell the caller if the bot cannot post here. Asked before anything is queued. */
  whyCannotPost(): Promise<Text | undefined>;
}

/** What is wrong with one option, and what may have been meant. */
interface FieldProblem<T> {
  readonly field: string;
  readonly text: T;
  readonly offers: readonly string[];
}

/** A text file, for the caller alone. */
export interface ReplyFile {
  /** Of ASCII letters, digits, dots and hyphens, which every chat keeps as they are. */
  readonly name: string;
  readonly content: string;
}

/** Every reply is private to the caller. What the channel sees goes through delivery. */
export interface Reply<T = Text> {
  readonly card: Card<T>;
  readonly file?: ReplyFile | undefined;
  /** Whether the card is the caller's panel, which takes the place of the one that they clicked. */
  readonly panel?: boolean;
  /** The race or hunt that the command started, or that the panel belongs to. */
  readonly game?: string;
  /** Set when nothing was done. `field` names the option at fault, and `offers` what was meant. */
  readonly refusal?: {
    readonly code: string;
    readonly field?: string | undefined;
    readonly offers?: readonly string[] | undefined;
    /** The open game that is in the way. */
    readonly holder?: string | undefined;
    /** Each option at fault with its own words, where there can be several. */
    readonly problems?: readonly FieldProblem<T>[] | undefined;
  };
  /** Set when the card says "Loading": it gives the reply that takes its place, if any still should. */
  readonly next?: (() => Promise<Reply<T> | undefined>) | undefined;
  /**
   * Gives, perhaps minutes later, a panel that takes this one's place: a warning, or a new round.
   * `gone` aborts once the panel is closed, replaced or too old for its chat to redraw.
   */
  readonly later?: ((gone?: AbortSignal) => Promise<Reply<T> | undefined>) | undefined;
}

/** The whole bot, as an adapter sees it. No method throws: a failure is a reply that says so. */
export interface Commands {
  run(caller: Caller, command: Command): Promise<Reply<string>>;
  /** A button or a choice. `typed` goes with a picker's `search`. */
  click(caller: Caller, click: string, typed?: string): Promise<Reply<string>>;
  /** The language of an adapter's own words to this person, and of the replies that they get. */
  localeOf(caller: Caller): Promise<Locale>;
  /** Every language that the bot speaks. */
  readonly locales: readonly Locale[];
  /** Values for one half-typed option of a command. */
  suggest(caller: Caller, command: Command, option: string): Promise<readonly Suggestion<string>[]>;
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
  /** The bot was added to a space at `addedAt`, and may introduce itself in this channel. */
  added(place: Place, addedAt: number): Promise<void>;
  /** The bot was invited to one channel. */
  invited(place: Place): Promise<void>;
  /** These are all the platform's spaces that have the bot: any other removed it while it was away. */
  installedOnlyIn(platform: Place["platform"], spaces: readonly string[]): Promise<void>;
}

/** A reply, and each that follows it, in its reader's language. */
export function wordReply(first: Reply, locale: Locale): Reply<string> {
  const { card, refusal, next, later, ...rest } = first;
  const worded = (reply?: Reply): Reply<string> | undefined => reply && wordReply(reply, locale);
  return {
    ...rest,
    card: wordCard(card, locale),
    ...(refusal && {
      refusal: {
        ...refusal,
        problems: refusal.problems?.map((one) => ({ ...one, text: inWords(one.text, locale) })),
      },
    }),
    next: next && (() => next().then(worded)),
    later: later && ((gone) => later(gone).then(worded)),
  };
}

/** Where an adapter shows the replies to one command or click. */
interface Screen {
  show(reply: Reply<string>): Promise<void>;
  /** When, by `Date.now()`, the chat stops taking replies to that command or click. */
  readonly lapsesAt: number;
  /** Called at that time if this panel is still waiting for news, which it can then not show. */
  lapsed(panel: Reply<string>): Promise<void>;
}

/** Shows a reply, and then each that follows it. */
export async function showInTurn(first: Reply<string>, screen: Screen): Promise<void> {
  for (let reply: Reply<string> | undefined = first; reply; reply = await reply.next?.()) {
    await screen.show(reply);
    // Nobody waits for this, and it fails harmlessly if the panel has been closed meanwhile.
    showLater(reply, screen).catch(() => {});
  }
}

async function showLater(shown: Reply<string>, screen: Screen): Promise<void> {
  if (!shown.later) return;
  const gone = AbortSignal.timeout(Math.max(0, screen.lapsesAt - Date.now()));
  const later = await pTimeout(shown.later(gone), { milliseconds: Infinity, signal: gone }).catch(
    () => undefined,
  );
  if (later) await showInTurn(later, screen);
  else if (gone.aborted) await screen.lapsed(shown);
}
