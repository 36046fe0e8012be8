import { appendFileSync, readFileSync, truncateSync } from "node:fs";
import { lockSync } from "proper-lockfile";
import { z } from "zod";
import type { Wiki } from "../../../core/wiki/wiki.ts";
import { InputError } from "../../settings.ts";
import { printableJson, tell } from "../../terminal.ts";
import { RunRecord } from "../record.ts";

/** What must be the same for two runs to belong in one file. A pairs file has no seed. */
const Terms = z.object({
  wiki: z.string(),
  mode: RunRecord.shape.mode,
  seed: z.string().optional(),
  level: z.string().optional(),
});
export type BenchTerms = z.infer<typeof Terms>;

export const OutLine = RunRecord.extend({
  ...Terms.shape,
  course: z.int().positive(),
  version: z.string(),
  /** The host that answered, if the operator set one. */
  server: z.string().optional(),
  /** For Jev's lane: the id that was asked for, and `JEV_MAX_OPTIONS`. Version 0.1 kept neither. */
  jevModel: z.string().optional(),
  maxOptions: z.int().optional(),
});
export type OutLine = z.infer<typeof OutLine>;

export interface OutFile {
  readonly lines: readonly OutLine[];
  /** Written at once, so that a kill loses no finished race. */
  add(line: OutLine): void;
  /** Lets another run have the file. */
  close(): void;
}

/** Tells one wiki from another, as far as its name and address can. */
export function wikiIdOf({ source, lang }: Wiki): string {
  return `${source.snapshot ?? source.articleBase ?? source.name} (${lang})`;
}

/** How long after a run is killed its lock on the file lapses. */
const LOCK_LAPSES_MS = 10_000;

/** Takes the file for this run alone, and reads what earlier runs left. */
export function openOutFile(path: string, wiki: Wiki, terms: BenchTerms): OutFile {
  const close = using(path, () => {
    appendFileSync(path, "");
    const onCompromised = (): void =>
      tell(`The lock on ${path} was lost. Start no other run on it.`);
    return lockSync(path, { stale: LOCK_LAPSES_MS, onCompromised });
  });
  try {
    const add = (line: OutLine): void =>
      using(path, () => appendFileSync(path, `${printableJson(line)}\n`));
    return { lines: readLines(path, wiki, terms), add, close };
  } catch (error) {
    close();
    throw error;
  }
}

function using<T>(path: string, act: () => T): T {
  try {
    return act();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(
      code === "ELOCKED"
        ? `Another run is using ${path}. Wait for it, or give --out another file. If that run was killed, wait ${LOCK_LAPSES_MS / 1000} s.`
        : `Results cannot be kept in ${path} (${code}). Check --out.`,
    );
  }
}

/** A file that is anything but this run's results is refused, and not touched. */
function readLines(path: string, wiki: Wiki, terms: BenchTerms): OutLine[] {
  const bytes = using(path, () => readFileSync(path));
  const rows = bytes.toString().split("\n");
  const last = rows.at(-1) ?? "";
  const isCut = last.startsWith('{"start":') && !parseLine(last);
  const lines = (isCut ? rows.slice(0, -1) : rows).flatMap((row, at) => {
    if (row.trim() === "") return [];
    const line = parseLine(row);
    if (line) return line;
    throw new InputError(
      `${path}, line ${at + 1}: this is not a result of bench. Give --out another file.`,
    );
  });
  const difference = firstDifference(lines, wiki, terms);
  if (difference) throw new InputError(`${path} is from ${difference}. Give --out another file.`);

  if (isCut) {
    tell(`The last line of ${path} was cut short, so that race is run again.`);
    using(path, () => truncateSync(path, bytes.lastIndexOf("\n") + 1));
  }
  using(path, () => appendFileSync(path, last === "" || isCut ? "" : "\n"));
  return lines;
}

function parseLine(row: string): OutLine | undefined {
  try {
    return OutLine.parse(JSON.parse(row.trim()));
  } catch {
    return undefined;
  }
}

function firstDifference(
  lines: readonly OutLine[],
  { graph, source }: Wiki,
  terms: BenchTerms,
): string | undefined {
  const checked = new Set<string>();
  for (const line of lines) {
    const { start, target } = line;
    if (line.wiki !== terms.wiki) return `another wiki: ${line.wiki}, and this is ${terms.wiki}`;
    if (line.mode !== terms.mode)
      return `--mode ${line.mode}, and this run is --mode ${terms.mode}`;
    if (line.seed !== terms.seed || line.level !== terms.level) {
      return `${coursesOf(line)}, and this run is from ${coursesOf(terms)}`;
    }
    if (!graph || checked.has(`${start}\n${target}`)) continue;
    checked.add(`${start}\n${target}`);
    // Two packs can have one name.
    const route = graph.route(start, target, []);
    if (line.par !== (route ? route.length - 1 : null)) {
      return `another wiki than ${source.name} as it is now: ${start} → ${target} had another par`;
    }
  }
  return undefined;
}

function coursesOf({ seed, level }: BenchTerms): string {
  if (seed === undefined) return "a pairs file";
  return `seed ${seed}${level ? ` at level ${level}` : ""}`;
}
