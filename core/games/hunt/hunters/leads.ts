import { unescape as percentDecode } from "node:querystring";
import { foldText } from "../../../fold-text.ts";
import { type Link, label } from "../../../reading/content.ts";
import type { Quest, Read } from "../hunt.ts";
import { mostRelevant } from "./relevance.ts";

/** What a hunter makes of one page. Its leads are best first. */
export type Judgement = Pick<Read, "warmth" | "answerScore" | "answer" | "passages" | "leads">;

/** A link as a hunter sees it. On a site the path often says more than the words do. */
export function describeLink(quest: Quest, link: Link): string {
  if (quest.on === "wiki") return link.title;
  const path = shortAddress(quest, link.address);
  return link.title === path ? path : `${link.title} (${path})`;
}

/** Up to `max` distinct links, those that share words with the question first. */
export function shortlist(quest: Quest, links: readonly Link[], max: number): Promise<Link[]> {
  const titles = new Map<string, string>();
  for (const { address, title } of links) {
    // A page is often linked twice, once as "Next" and once by its name.
    if (title.length >= (titles.get(address)?.length ?? 0)) titles.set(address, title);
  }
  const distinct = [...titles].map(([address, title]) => ({
    address,
    title: title || shortAddress(quest, address),
  }));
  const isCalendar = calendarTest(quest);
  const topical = distinct.filter(({ title }) => !isCalendar(title));
  const offered = topical.length > 0 ? topical : distinct;
  return mostRelevant(quest.question, offered, (link) => describeLink(quest, link), max);
}

/** An address in short: its path, after its host if that is not the start's. */
function shortAddress(quest: Quest, address: string): string {
  const { host, pathname, search } = new URL(address);
  const path = percentDecode(pathname + search);
  return label(host === new URL(quest.start).host ? path : host + path);
}

/**
 * "What year…" makes years and days look promising, but they link to everything and lead nowhere.
 * One counts as a lead only when the question names its number.
 */
function calendarTest({ question, lang }: Quest): (title: string) => boolean {
  // Some of Wikipedia's codes, such as zh-min-nan, are not locales until they are cut short.
  const locales = [lang.replace(/-.*/, ""), "en"];
  const format = new Intl.DateTimeFormat(locales, { month: "long", timeZone: "UTC" });
  const months = Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2001, month)));
  const month = `(?:${foldText(months.join("|"))})`;
  const calendar = new RegExp(
    String.raw`^(?:(?:ad )?\d{3,4}s?|\d+s? (?:bce?|ad)|\d+(?:st|nd|rd|th) (?:century|millennium)(?: bce?)?|\d{4} in .+|${month} \d+|\d+\.? ${month})$`,
  );
  const named = new Set(question.match(/\d+/g));
  return (title) => {
    const number = /\d+/.exec(title)?.[0];
    return number !== undefined && !named.has(number) && calendar.test(foldText(title));
  };
}
