import { foldText } from "../../fold-text.ts";
import type { WikiIndex } from "./wiki-index.ts";

/** With fewer of the pool's titles than this, draws would keep repeating. */
const ENOUGH_WELL_KNOWN = 30;
/** About as many as the pool has. */
const BEST_LINKED = 1200;

/** Years, dates, lists and the identifiers that citations link to: well linked, and dull. */
const DULL = new RegExp(
  [
    String.raw`^(?:ad )?\d{1,4}(?:s|er|年| bc| год)?$|^\d{1,2}\.? (?:de )?\p{L}+$|^\d+月\d+日$`,
    String.raw`^(?:\p{L}+uary|march|april|may|june|july|august|\p{L}+ber) \d{1,2}$`,
    "^(?:lists?|liste|lista|lijst|anexo|список)[ :]",
    String.raw`\b(?:isbn|issn|doi|identifi\p{L}+|identifikator|normdatei|standardbuchnummer|standard (?:book|serial)|wayback)\b`,
  ].join("|"),
  "u",
);

/** Sex, atrocity, drugs and self-harm, by the stems that the larger Wikipedias' languages use. */
const UNFIT = new RegExp(
  [
    String.raw`(?<!\p{L})(?:se(?:x|ks|ss[ou])(?!t|ag)|anal\b|anus\b|penis|rape\b|viol\b|nazi(?!on)|ss\b|heroin[ae]?\b)`,
    "sexual|sexuel|sessual|porn|erotic|erotik|erotis|prostitu|masturb|vagina|genital|orgasm|incest|inzest",
    "p(?:a?e|a)dophil|pedofil|vergewalt|violacion|stupro|holocaust|olocausto|shoah|hitler|nationalsozial",
    "genocid|volkermord|massacre|massaker|masacre|concentration camp|konzentrationslager|auschwitz",
    "terroris|torture|folter|tortura|suicid|suizid|murder|cocain|kokain|slavery|sklaverei|esclav",
    "секс|порн|проститу|нацизм|гитлер|холокост|геноцид|террор|самоубии|色情|性交|性行|ポルノ|自殺|自杀|虐殺|屠杀",
  ].join("|"),
  "u",
);

/** The titles that courses are drawn from: the pool's if the wiki has them, or its best linked. */
export function wellKnownIn(index: WikiIndex, pool: readonly string[]): string[] {
  const isPlain = (article: number): boolean => !index.isDisambiguation(article);
  const inPool = [...new Set(pool.flatMap((title) => index.articleNamed(title) ?? []))];
  const best = [...Array(Math.min(index.articles, BEST_LINKED)).keys()];
  if (inPool.length >= ENOUGH_WELL_KNOWN) return inPool.filter(isPlain).map(index.titleOf);
  const fit = best
    .filter(isPlain)
    .map(index.titleOf)
    .filter((title) => !UNFIT.test(foldText(title)));
  const lively = fit.filter((title) => !DULL.test(foldText(title)));
  return lively.length >= ENOUGH_WELL_KNOWN ? lively : fit;
}
