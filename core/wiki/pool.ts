import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const ENGLISH_POOL = createRequire(import.meta.url).resolve("#content/pool.txt");

/** The well-known, workplace-safe titles that courses are drawn from, by their Wikipedia's code. */
export type Pools = Readonly<Record<string, readonly string[]>>;

/** pool.txt is English, and pool.de.txt beside it is German. */
export async function readPools(): Promise<Pools> {
  const folder = dirname(ENGLISH_POOL);
  const pools: Record<string, readonly string[]> = { en: await readPool() };
  for (const file of await readdir(folder)) {
    const lang = /^pool\.([a-z-]+)\.txt$/.exec(file)?.[1];
    if (lang) pools[lang] = await readPool(join(folder, file));
  }
  return pools;
}

/** For a wiki on disk, which skips the titles that it lacks. */
export function poolFor(pools: Pools, lang: string): readonly string[] {
  return pools[lang === "simple" ? "en" : lang] ?? [];
}

export async function readPool(file = ENGLISH_POOL): Promise<readonly string[]> {
  return (await readFile(file, "utf8"))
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
