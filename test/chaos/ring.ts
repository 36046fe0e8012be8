import type { WikipediaOptions } from "../stand-ins/wikipedia.ts";

/** Large enough that the cache stays cold, so the wiki's faults are met to the end of a run. */
export const STOPS = 900;
const STRIDES = [1, 2, 5, 11, 23, 47, 97, 191, 307, 419, 563, 701];

export const stop = (n: number) => `Stop ${n % STOPS}`;
const numberOf = (title: string) => Number(title.split(" ")[1]);

/** A wiki in which every page links to those that lie certain strides further round a ring. */
export const RING: WikipediaOptions = {
  articles: Object.fromEntries(
    Array.from({ length: STOPS }, (_, n) => [stop(n), { links: STRIDES.map((s) => stop(n + s)) }]),
  ),
};

const hopsToCover = new Map([[0, 0]]);
for (const [gap, hops] of hopsToCover) {
  for (const further of STRIDES.map((stride) => (gap + stride) % STOPS)) {
    if (!hopsToCover.has(further)) hopsToCover.set(further, hops + 1);
  }
}

export function hopsBetween(from: string, to: string) {
  return hopsToCover.get((numberOf(to) - numberOf(from) + STOPS) % STOPS) ?? Infinity;
}

/** A course of three hops. */
export function courseFrom(n: number) {
  return { start: stop(n), target: stop(n + 5 + 23 + 97) };
}
