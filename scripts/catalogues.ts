import { readdirSync } from "node:fs";
import type { Entry } from "../core/words/catalogue.ts";

const LAYERS = ["core", "jobs", "commands", "bot"];

/** Every message of every `words.ts`, the page's too, as English by id. */
export async function englishMessages(): Promise<Record<string, string>> {
  const files = LAYERS.flatMap((layer) => {
    const folder = new URL(`../${layer}/`, import.meta.url);
    return readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /(^|\/)words\.ts$/.test(file))
      .sort()
      .map((file) => new URL(file, folder).href);
  });
  const modules: Record<string, Record<string, Entry>>[] = await Promise.all(
    files.map((file) => import(file)),
  );
  const messages: Record<string, string> = {};
  for (const { id, english } of modules.flatMap(Object.values).flatMap(Object.values)) {
    if (id in messages) throw new Error(`Two messages have the id ${id}.`);
    messages[id] = english;
  }
  return messages;
}
