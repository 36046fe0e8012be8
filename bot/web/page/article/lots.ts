import type { DocumentSection } from "../../../../core/reading/document.ts";
import { charactersIn } from "../../../../core/reading/first-screen.ts";

// A long article takes a phone a second to lay out, so after its first screen it is drawn in lots.

/** The rest waits this long, so that the first screen is painted before it takes the thread. */
export const FIRST_PAINT_MS = 100;

const CHARACTERS_IN_LOT = 12_000;

/** Sections, each with its position in the article. */
export type Lot = [at: number, section: DocumentSection][];

/** Every section, in lots of about equal work. */
export function lotsOf(sections: readonly DocumentSection[]): Lot[] {
  const lots: Lot[] = [];
  let room = 0;
  for (const [at, section] of sections.entries()) {
    if (room <= 0) {
      lots.push([]);
      room = CHARACTERS_IN_LOT;
    }
    lots.at(-1)?.push([at, section]);
    for (const block of section.blocks) room -= charactersIn(block);
  }
  return lots;
}
