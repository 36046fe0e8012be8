import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Level } from "../../../core/course/level.ts";
import type { Strategy } from "../../../core/racers/hop.ts";
import { InputError } from "../../settings.ts";
import type { Mode } from "../arguments.ts";

export interface BenchOptions {
  readonly racer?: string | undefined;
  readonly strategy: readonly Strategy[];
  readonly mode: Mode;
  readonly pairs?: string;
  readonly courses?: number;
  readonly seed?: string;
  readonly level?: Level;
  readonly limit?: number;
  readonly jobs: number;
  readonly maxCost?: number;
  readonly out?: string;
  readonly report?: string;
  readonly json?: boolean;
}

export const DEFAULT_SEED = "1";

/** Refuses what would otherwise fail, or overwrite something, only after the races. */
export function checkBenchOptions({ pairs, courses, out, report }: BenchOptions): void {
  if (pairs === undefined && courses === undefined) {
    throw new InputError(
      "Say what to race: --courses 50 draws courses, and --pairs FILE reads them.",
    );
  }
  const files = [pairs, out, report].flatMap((path) => (path === undefined ? [] : resolve(path)));
  if (new Set(files).size < files.length) {
    throw new InputError("--pairs, --out and --report each need a file of their own.");
  }
  if (report !== undefined && !isWritable(resolve(report))) {
    throw new InputError(`No report can be written at ${report}. Check --report.`);
  }
}

function isWritable(path: string): boolean {
  try {
    const exists = existsSync(path);
    accessSync(exists ? path : `${dirname(path)}/.`, constants.W_OK);
    return !(exists && statSync(path).isDirectory());
  } catch {
    return false;
  }
}

/** The command that runs the same races, for a POSIX shell. */
export function commandFor(options: BenchOptions, racers: readonly string[]): string {
  const { pairs, courses, limit, level, jobs, strategy, maxCost, seed = DEFAULT_SEED } = options;
  const flags = {
    ...(pairs === undefined ? { courses, seed, level } : { pairs }),
    mode: options.mode === "classic" ? undefined : options.mode,
    limit,
    racer: racers.join(),
    strategy: strategy.join(),
    jobs,
    "max-cost": maxCost,
  };
  const quoted = (word: string): string =>
    /^[\w,./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const words = Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : `--${flag} ${quoted(String(value))}`,
  );
  return `wikirace bench ${words.join(" ")}`;
}
