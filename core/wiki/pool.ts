import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

/** The well-known, workplace-safe titles of the English Wikipedia that courses are drawn from. */
export async function readPool(): Promise<readonly string[]> {
  const text = await readFile(createRequire(import.meta.url).resolve("#content/pool.txt"), "utf8");
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

export function shuffled(titles: readonly string[], random: () => number): readonly string[] {
  return titles
    .map((title) => ({ title, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ title }) => title);
}
