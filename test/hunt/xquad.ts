// Scout on XQuAD (Artetxe, Ruder and Yogatama): people's questions about paragraphs of Wikipedia,
// with professional translations. Each language's articles make a pack.

import { readFileSync } from "node:fs";
import { closestPassages, outcome } from "../../core/games/hunt/progress.ts";
import { packWiki } from "../../core/wiki/pack/pack.ts";
import { sharedData } from "../support/needs.ts";
import { scoutHunts } from "./scout-hunts.ts";

export const XQUAD_LANGUAGES = ["en", "de", "zh"];

export function xquadArticles(lang: string) {
  const { data } = JSON.parse(readFileSync(sharedData(`xquad/xquad.${lang}.json`), "utf8"));
  return data.map(({ title, paragraphs }, at) => ({
    title: decodeURIComponent(title).replaceAll("_", " "),
    /** Every other article's questions are never tuned on. */
    half: at % 2 === 0 ? "tuned" : "held-out",
    paragraphs: paragraphs.map(({ context }) => context),
    questions: paragraphs.flatMap(({ qas }) =>
      qas.map(({ question, answers }) => ({ question, answer: answers[0].text })),
    ),
  }));
}

/** Each article links to the next, so a hunt that finds nothing reads on to the end of its budget. */
export function packOf(articles, lang: string) {
  const next = (at: number) => articles[(at + 1) % articles.length].title;
  const pack = {
    links: new Map(articles.map(({ title }, at) => [title, [next(at)]])),
    redirects: new Map(),
    texts: new Map(articles.map(({ title, paragraphs }) => [title, paragraphs])),
  };
  return packWiki(pack, { lang, pool: [], source: { kind: "pack", name: "XQuAD" } });
}

export function holds(passage: string, answer: string): boolean {
  const bare = (text: string) => text.replace(/[\s\u200B\u00AD]+/g, "");
  return bare(passage).includes(bare(answer));
}

/** Okapi BM25 over whole paragraphs, with k1 = 1.2 and b = 0.75. It gives the best paragraph. */
export function plainBm25(paragraphs: string[], lang: string) {
  const segmenter = new Intl.Segmenter(lang, { granularity: "word" });
  const wordsOf = (text: string) =>
    [...segmenter.segment(text.toLowerCase())].flatMap((s) => (s.isWordLike ? s.segment : []));
  const texts = paragraphs.map(wordsOf);
  const counts = texts.map((words) =>
    words.reduce((count, word) => count.set(word, 1 + (count.get(word) ?? 0)), new Map()),
  );
  const meanLength = texts.flat().length / texts.length;
  return (question: string): string => {
    const scores = texts.map(() => 0);
    for (const word of wordsOf(question)) {
      const holders = counts.filter((count) => count.has(word)).length;
      const idf = Math.log(1 + (texts.length - holders + 0.5) / (holders + 0.5));
      for (const [at, { length }] of texts.entries()) {
        const tf = counts[at].get(word) ?? 0;
        scores[at] += (idf * tf * 2.2) / (tf + 1.2 * (0.25 + (0.75 * length) / meanLength));
      }
    }
    return paragraphs[scores.indexOf(Math.max(...scores))];
  };
}

/** Asks one half's questions of the whole pack, and every third of the pack without its article. */
export async function xquadCounts(lang: string, half: string, everyNth = 1) {
  const articles = xquadArticles(lang);
  const whole = packOf(articles, lang);
  const bm25 = plainBm25(
    articles.flatMap(({ paragraphs }) => paragraphs),
    lang,
  );
  const counts = {
    asked: 0,
    scout: 0,
    bm25: 0,
    found: 0,
    foundRight: 0,
    askedWithout: 0,
    notFoundWithout: 0,
  };
  for (const article of articles.filter((one) => one.half === half)) {
    const others = articles.filter((one) => one !== article);
    const without = packOf(others, lang);
    for (const { question, answer } of article.questions.filter((_, at) => at % everyNth === 0)) {
      const { readings } = await scoutHunts({ question }, whole);
      const isRight = holds(closestPassages(readings)[0]?.passage ?? "", answer);
      const found = outcome(readings).answer !== undefined;
      counts.asked++;
      counts.scout += Number(isRight);
      counts.bm25 += Number(holds(bm25(question), answer));
      counts.found += Number(found);
      counts.foundRight += Number(found && isRight);
      // These hunts read their whole budget, so a third of them take as long as all the others.
      if (counts.asked % 3 !== 1) continue;
      const blind = await scoutHunts({ question }, without);
      counts.askedWithout++;
      counts.notFoundWithout += Number(!outcome(blind.readings).answer);
    }
  }
  return counts;
}
