// The thread's side of off-loop.ts.

import { type Obstacle, type ObstacleValues, Unreadable } from "./unreadable.ts";

/** So many of a page's blocks or links are parsed in a few milliseconds. */
const ITEMS_PER_PIECE = 500;

export interface ReadingTask {
  readonly module: string;
  readonly name: string;
  readonly args: readonly unknown[];
}

/** An error loses its class between threads, so an obstacle goes back as a value. */
export type ReadingResult =
  | { readonly pieces: readonly string[] }
  | { readonly obstacle: Obstacle; readonly values: ObstacleValues };

export default async function read({ module, name, args }: ReadingTask): Promise<ReadingResult> {
  const readers = await import(module);
  try {
    return { pieces: Object.entries(readers[name](...args) ?? {}).flatMap(piecesOf) };
  } catch (error) {
    if (error instanceof Unreadable) return { obstacle: error.obstacle, values: error.values };
    throw error;
  }
}

/** One field as JSON objects. A long list makes several, each with a slice of it. */
function piecesOf([key, value]: [string, unknown]): string[] {
  if (!Array.isArray(value) || value.length === 0) return [JSON.stringify({ [key]: value })];
  return Array.from({ length: Math.ceil(value.length / ITEMS_PER_PIECE) }, (_, at) =>
    JSON.stringify({ [key]: value.slice(at * ITEMS_PER_PIECE, (at + 1) * ITEMS_PER_PIECE) }),
  );
}
