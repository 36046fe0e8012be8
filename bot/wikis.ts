import { createRequire } from "node:module";
import { basename, dirname, resolve } from "node:path";
import type { Redis } from "ioredis";
import { packWiki } from "../core/wiki/pack.ts";
import { PackError, readPack } from "../core/wiki/pack-files.ts";
import { readPool } from "../core/wiki/pool.ts";
import type { Source, Wiki, Wikis } from "../core/wiki/wiki.ts";
import { InputError, type Settings } from "./settings.ts";

export interface Shared {
  readonly redis: Redis;
  readonly count?: ((what: "hit" | "miss" | "limited") => void) | undefined;
}

export interface OpenWikis {
  readonly wikis: Wikis;
  close(): Promise<void>;
}

export async function openWikis(settings: Settings, _shared?: Shared): Promise<OpenWikis> {
  const wiki = await openPack(settings, await readPool());
  return { wikis: () => wiki, close: async () => {} };
}

async function openPack(settings: Settings, pool: readonly string[]): Promise<Wiki> {
  const given = settings.WIKI_PACK && resolve(settings.WIKI_PACK);
  const folder =
    given ?? dirname(createRequire(import.meta.url).resolve("#content/practice-wiki/links.tsv"));
  const source: Source = given
    ? { kind: "pack", name: `the ${basename(given)} pack` }
    : { kind: "practice", name: "the practice wiki" };
  const pack = await readPack(folder).catch((error: unknown) => {
    throw error instanceof PackError ? new InputError(`WIKI_PACK: ${error.message}`) : error;
  });
  return packWiki(pack, { source, lang: given ? settings.WIKI_LANG : "en", pool });
}
