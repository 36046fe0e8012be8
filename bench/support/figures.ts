export function percentile(values: readonly number[], p: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * p))] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function rounded(value: number, digits = 0): number {
  return Number(value.toFixed(digits));
}

export async function timed(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export function times<T>(n: number, make: (i: number) => T): T[] {
  return Array.from({ length: n }, (_, i) => make(i));
}

/** Prints whether a target was met. A miss makes the benchmark exit with 1. */
export function target(what: string, met: boolean): void {
  console.log(`${met ? "met   " : "MISSED"}  ${what}`);
  if (!met) process.exitCode = 1;
}

/** The first number on the command line, for a quick run at a smaller size. */
export function sizeAsked(full: number): number {
  return Number(process.argv.find((word) => /^\d+$/.test(word)) ?? full);
}

/** Those of the choices that the command line names or, if it names none, all. */
export function chosen<const T extends string>(...choices: T[]): T[] {
  const named = choices.filter((choice) => process.argv.includes(choice));
  return named.length > 0 ? named : choices;
}
