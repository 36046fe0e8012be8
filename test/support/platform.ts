/** What a scenario needs of a chat platform's stand-in, so that it is written once for both. */
export interface Platform {
  readonly name: "discord" | "slack";
  /** The settings that point the bot at this stand-in. */
  readonly env: Record<string, string>;
  /** The bot's HTTP address, set once it listens. Slack installs and posts there; Discord ignores it. */
  botUrl?: string | undefined;
  /** A new server or workspace, with the bot in it. */
  space(): Promise<Space>;
  /** One to which people have just added the bot, and the channel in which they expect to meet it. */
  newcomer(): Promise<{ space: Space; channel: Channel }>;
  /** Every request refused as malformed, and every stray ping or preview. A scenario ends with none. */
  readonly violations: string[];
  /** Every post, edit and removal asked for, with the status that it got. */
  readonly calls: { kind: CallKind; space: string; channel: string; status: number; at: number }[];
  /** How long each command and click waited for its acknowledgement. */
  readonly acknowledgementsMs: number[];
  /** Asked before each such call, and each read of history. "lost" does the work and then drops the connection. */
  fault: ((kind: CallKind | "history", channel: string) => Fault | undefined) | undefined;
  /** Resolves once a bot is listening. */
  connected(): Promise<void>;
  dropSockets(): void;
  close(): Promise<void>;
}

export interface PlatformOptions {
  /** Whether to answer 429 past the platform's rates. Off by default. */
  rates?: boolean;
  /** Off only for load benchmarks, where checking every body would be what is measured. */
  validate?: boolean;
  /** The stand-in's clock, by which tokens and triggers expire. */
  now?: () => number;
}

export type CallKind = "post" | "edit" | "remove";
export type Fault = "429" | "500" | "nonsense" | "silence" | "lost" | "rejected";

export interface Space {
  readonly id: string;
  channel(): Channel;
  person(name: string, options?: PersonOptions): Person;
  /** A role, or on Slack a user group. Only Discord has roles that not everyone may mention. */
  role(name: string, options?: { mentionable?: boolean }): Role;
  /** Removes the bot from the space. */
  removeBot(): Promise<void>;
}

export interface PersonOptions {
  admin?: boolean;
  locale?: string;
  roles?: Role[];
}

export interface Role {
  readonly id: string;
  /** What a person types to name it in an option. */
  readonly mention: string;
}

export interface Channel {
  readonly id: string;
  /** The bot's messages as they stand, oldest first, threads included. */
  messages(): Seen[];
  delete(message: Seen): void;
  /** Takes away the bot's right to post here. */
  shutOut(): void;
  /** Takes away its right to post in this channel's threads. It may still create them. */
  refuseThreads(): void;
}

/** A message, a private reply or a panel, as a person reads it: markup and escapes are gone. */
export interface Seen {
  readonly id: string;
  /** Its lines, notification text excluded. */
  readonly text: string;
  readonly notification: string;
  readonly urls: string[];
  /** Label to click id. */
  readonly buttons: Record<string, string>;
  /** The ids of the users and roles that it notified when it was posted. An edit notifies nobody. */
  readonly pinged: string[];
  readonly inThread: boolean;
  /** The files that came with a private reply: on Slack, in a direct message. */
  readonly files: { name: string; content: string }[];
  /** Each earlier `text`, oldest first. */
  readonly history: string[];
  readonly payload: unknown;
}

/** Discord's option names. Slack's stand-in types the same as text. */
export type Options = Record<string, string | number | boolean | Person>;

/**
 * Each action resolves with the first private thing that it puts on the person's screen: a reply,
 * or the panel. It rejects if the bot does not acknowledge in time.
 */
export interface Person {
  readonly id: string;
  readonly name: string;
  /** race, challenge, daily, leaderboard, stats, ask, settings, cancel, forget or help. */
  command(channel: Channel, name: string, options?: Options): Promise<Seen>;
  /** Presses a button of a channel message, a private reply or a panel, however old or whoever's. */
  press(on: Seen, label: string): Promise<Seen>;
  /** Sends any click id as if from a button of `on`. */
  forge(on: Seen, click: string): Promise<Seen>;
  /** The labels of the links that a panel lists at once. */
  links(panel: Seen): Promise<string[]>;
  /** Picks a listed link, by its label or its position in `links`. */
  pick(panel: Seen, link: string | number): Promise<Seen>;
  /** The labels of the panel's section select. */
  screens(panel: Seen): string[];
  jump(panel: Seen, screen: string): Promise<Seen>;
  /** Types into the panel's search. `links` and `pick` on the result work on the matches. */
  search(panel: Seen, typed: string): Promise<Seen>;
  /** The last private thing shown to this person, as it stands now. */
  screen(): Seen | undefined;
  /** Something that they were shown, as it stands now. */
  reread(seen: Seen): Seen;
}
