import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";
import { foldText } from "../fold-text.ts";

/** Only these scripts need a dictionary to find their words, and it is many times slower. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** The segmenter's time grows with the square of its input, so a run is cut at 200 letters. */
const LETTER_RUN = /[\p{L}\p{N}\p{M}]{1,200}/gu;

const SEGMENTER = new Intl.Segmenter("en", { granularity: "word" });

/** Words that hold a sentence together, or make it a question, and say nothing of its subject. */
const STOP_WORDS = new Set(
  foldText(`a an and are as at be been by for from had has have in into is it its of on or s that
  the their there this to was were with what which who whom whose when where why how do does did can
  many much i my we you he she they his her them these those than about would could
  der die das den dem ein eine einer einen einem eines und oder ist sind war waren wird werden wurde
  wurden hat haben hatte hatten von vom im am auf aus bei mit nach zu zum zur für als sich er sie
  dass wann wer wen wem wessen wie wo warum welche welcher welches welchem welchen viele viel
  wofür womit wodurch woraus worauf wovon wozu woher wohin
  le la les un une de des du et est quel quelle qui que quand el los las es cual cuando donde
  в на и что кто где когда как какой сколько почему
  的 了 是 在 有 吗 呢 谁 几 什么 什麼 多少 哪 哪里 哪个 怎么 为什么 时候 什么时候 何 何時 誰
  哪些 哪一 哪种 哪位 哪年 如何 何时 为何 怎样 多久 和 与 被 把 对 为 中 个 一个 这 那 其 之
  กี่ โมง อะไร ที่ไหน เมื่อไร ใคร`).split(" "),
);

/** Japanese writes its particles, endings and question words in short runs of hiragana. */
const KANA_PARTICLE = /^\p{sc=Hiragana}{1,3}$/u;
const KOREAN_PARTICLE = /(?<=\p{sc=Hangul}{2})(?:에서|[은는이가을를의에])$/u;

/** The stemmer knows only English. In other alphabets a word's first letters stand for its stem. */
const STEM_LETTERS = /^\p{L}{5}/u;

export function splitWords(text: string): string[] {
  const runs = text.match(LETTER_RUN) ?? [];
  if (!UNSPACED.test(text)) return runs;
  return runs.flatMap((run) => Array.from(SEGMENTER.segment(run), ({ segment }) => segment));
}

/** Texts say the same few thousand words over and over, and stemming is the slow part. */
const terms = new LRUCache<string, string>({
  max: 100_000,
  memoMethod(word): string {
    const folded = foldText(word);
    if (STOP_WORDS.has(folded) || KANA_PARTICLE.test(word)) return "";
    if (/^[a-z\d]+$/.test(folded)) return stemmer(folded);
    const bare = folded.normalize().replace(KOREAN_PARTICLE, "");
    return STEM_LETTERS.exec(bare)?.[0] ?? bare;
  },
});

/** A word as a search compares it, without case, accents or ending. Empty for a stop word. */
export function termOf(word: string): string {
  return terms.memo(word);
}

export function termsOf(text: string): string[] {
  return splitWords(text).map(termOf).filter(Boolean);
}
