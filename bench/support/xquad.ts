import { XQUAD_LANGUAGES, xquadCounts } from "../../test/hunt/xquad.ts";
import { target } from "./figures.ts";

const FOUND_RIGHT_TARGET = 0.9;
const NOT_FOUND_TARGET = 0.8;

/** Scout beside plain BM25, on every nth question of one half of XQuAD's articles. */
export async function benchXquad(half: "tuned" | "held-out", everyNth: number): Promise<void> {
  const of = (part: number, whole: number): string =>
    `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
  for (const lang of XQUAD_LANGUAGES) {
    const counts = await xquadCounts(lang, half, everyNth);
    const { asked, scout, bm25, found, foundRight, askedWithout, notFoundWithout } = counts;
    console.log(`\nScout on XQuAD in ${lang}, the ${half} articles' questions`);
    console.log(`  the first passage holds the answer: ${of(scout, asked)}`);
    console.log(`  plain BM25's first paragraph does: ${of(bm25, asked)}`);
    console.log(`  reported as found: ${of(found, asked)}, and rightly: ${of(foundRight, found)}`);
    console.log(`  “Not found” with the article taken out: ${of(notFoundWithout, askedWithout)}`);
    target(`${lang}: the first passage is right as often as BM25's`, scout >= bm25);
    target(`${lang}: found is right 90% of the time`, foundRight >= FOUND_RIGHT_TARGET * found);
    target(
      `${lang}: 80% with no article are not found`,
      notFoundWithout >= NOT_FOUND_TARGET * askedWithout,
    );
  }
}
