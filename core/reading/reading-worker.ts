// The thread's side of off-loop.ts.

import { type Obstacle, type ObstacleValues, Unreadable } from "./unreadable.ts";

/** This much JSON is parsed in a few milliseconds. */
const PIECE_LENGTH = 200_000;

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
  const slices: string[][] = [];
  let room = 0;
  for (const item of value.map((each) => JSON.stringify(each))) {
    if (room <= 0) {
      slices.push([]);
      room = PIECE_LENGTH;
    }
    slices.at(-1)?.push(item);
    room -= item.length;
  }
  return slices.map((slice) => `{${JSON.stringify(key)}:[${slice.join(",")}]}`);
}
