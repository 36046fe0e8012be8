import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { ENGLISH, type Locale } from "./text.ts";

const CONTENT = dirname(createRequire(import.meta.url).resolve("#content/pool.txt"));

/** A line that is not text counts as missing. */
const Messages = z.record(z.string(), z.string().catch(""));

/** English, and then each translation: a flat JSON file of ICU messages, named for its tag. */
export async function readLocales(folder = join(CONTENT, "languages")): Promise<readonly Locale[]> {
  const files = (await readdir(folder)).filter((file) => /(?<!^en)\.json$/.test(file)).sort();
  return [ENGLISH, ...(await Promise.all(files.map((file) => readLocale(join(folder, file)))))];
}

async function readLocale(path: string): Promise<Locale> {
  try {
    const text = await readFile(path, "utf8");
    const tag = new Intl.Locale(basename(path, ".json").replace("_", "-")).toString();
    return { tag, messages: Messages.parse(JSON.parse(text.replace(/^\uFEFF/, ""))) };
  } catch (cause) {
    const where = cause instanceof SyntaxError ? ` ${cause.message}.` : "";
    const rule = "must be one JSON object, in a file named as de.json or pt-BR.json";
    throw new Error(`${path} ${rule}.${where}`, { cause });
  }
}

/** The nearest that we have to a tag, if we speak its language: pt-BR for pt-PT. */
export function spokenLocale(locales: readonly Locale[], wanted = ""): Locale | undefined {
  return (
    locales.find(({ tag }) => tag.toLowerCase() === wanted.toLowerCase()) ??
    locales.find(({ tag }) => languageOfTag(tag) === languageOfTag(wanted))
  );
}

/** For the first of these tags whose language we speak. With none, English. */
export function nearestLocale(
  locales: readonly Locale[],
  ...wanted: readonly (string | undefined)[]
): Locale {
  return wanted.map((tag) => spokenLocale(locales, tag)).find(Boolean) ?? ENGLISH;
}

/** "pt" for pt-BR. Wikipedia's "simple" is English. */
export function languageOfTag(tag: string): string {
  return tag
    .toLowerCase()
    .replace(/[-_].*/s, "")
    .replace(/^simple$/, "en");
}
