import type { Channel, Person, Seen } from "../../support/platform.ts";

/** A message, a panel or a form, as its reader saw it at one moment. */
export interface Screen {
  /** What had last been typed or pressed. */
  readonly cause: string;
  /** A person's name, or "channel". */
  readonly reader: string;
  readonly text: string;
  /** The labels of its buttons, selects, options and fields, and a modal's title. */
  readonly controls: string[];
  readonly notification?: string;
}

/** Where either chat's payloads have words that people read, beyond a message's lines. */
const WORDED = ["placeholder", "label", "description", "title", "submit", "close"];

/** Keeps each version of all that these people and channels are shown. */
export function createAlbum(people: readonly Person[], channels: readonly Channel[]) {
  const latest = new Map<string, unknown>();
  const texts = new Set<string>();
  const album = {
    screens: [] as Screen[],
    cause: "The bot is added",
    note(reader: string, text: string, payload?: unknown, notification?: string) {
      texts.add(text);
      const controls = controlsIn(payload);
      album.screens.push({ cause: album.cause, reader, text, controls, notification });
    },
    add(reader: string, seen: Seen | undefined) {
      if (!seen || latest.get(seen.id) === seen.payload) return;
      latest.set(seen.id, seen.payload);
      // A version that came and went between two looks has left only its text.
      for (const text of seen.history) if (!texts.has(text)) album.note(reader, text);
      album.note(reader, seen.text, seen.payload, seen.notification);
      for (const { name, content } of seen.files) album.note(reader, `${name}\n${content}`);
    },
    look() {
      for (const person of people) album.add(person.name, person.screen());
      for (const message of channels.flatMap((one) => one.messages()))
        album.add("channel", message);
    },
  };
  return album;
}

function controlsIn(payload: unknown): string[] {
  const controls: unknown[] = [];
  JSON.stringify(payload, (field, value) => {
    if (WORDED.includes(field)) controls.push(value?.text ?? value);
    // Slack's buttons and options.
    else if (value?.text?.type === "plain_text") controls.push(value.text.text);
    return value;
  });
  return controls.filter((words) => typeof words === "string");
}
