import { tidy } from "./content.ts";
import type { DocumentBlock, DocumentSection, Phrase, RichText, TextDocument } from "./document.ts";

/** A word of a script that puts spaces between words, or any other one character. */
const TOKEN = /(?:(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+|./gu;
/** In lower case, these titles are mostly some other word: "US", "AIDS", "It", "May". */
const KEEPS_ITS_CASE = /^(?:\P{Ll}*|..?|May|Can|Who|One|The|Are|Not|Yes)$/u;
/** A few words that start with a capital or a digit, and are no sentence, label or equation. */
const HEADING = /^[\p{Lu}\p{Lo}\d](?:[^.=:;!。]|[.:](?= \S)){1,70}(?<![,"”])$/u;
const MAX_HEADING_WORDS = 9;
const PROSE = /[.!?:。؟।]["”')]*(?: |$)|。/;

/**
 * Plain paragraphs as a document. A link is marked where each paragraph first names its title.
 * What a dump has above the article's `lead` is its infobox and captions, run together.
 */
export function markTitles(
  paragraphs: readonly string[],
  links: readonly string[],
  lead = "",
  title = "",
): TextDocument {
  const mark = titleMarker(links, title);
  // Dumps put the article's title in place of a picture that has no name.
  const filled = paragraphs.map(tidy).filter((text) => text && (text !== title || text === lead));
  const opening = tidy(lead);
  const start = Math.max(
    0,
    filled.findIndex((paragraph) => paragraph.endsWith(opening)),
  );
  const rows = filled.slice(0, start).map((paragraph) => [{ text: mark(paragraph) }]);
  let blocks: DocumentBlock[] = start > 0 ? [{ type: "infobox", caption: [], rows }] : [];
  const sections: DocumentSection[] = [{ heading: [], level: 0, blocks }];
  const body = filled.slice(start);
  for (const [at, paragraph] of body.entries()) {
    const level = headingLevel(body, at);
    if (level === undefined) {
      blocks.push({ type: "paragraph", text: mark(paragraph) });
    } else {
      blocks = [];
      sections.push({ heading: [paragraph], level, blocks });
    }
  }
  return { sections, links };
}

/** A heading stands alone above prose, or over one subheading. A longer run of short lines is a list. */
function headingLevel(body: readonly string[], at: number): number | undefined {
  const isShort = (step: number): boolean => {
    const text = body[at + step] ?? "";
    return at + step > 0 && HEADING.test(text) && text.split(" ").length <= MAX_HEADING_WORDS;
  };
  if (!isShort(0)) return undefined;
  const first = isShort(-1) ? -1 : 0;
  const last = first === 0 && isShort(1) ? 1 : 0;
  const isAnnounced = body[at + first - 1]?.endsWith(":");
  if (isAnnounced || isShort(first - 1) || isShort(last + 1)) return undefined;
  return PROSE.test(body[at + last + 1] ?? "") ? 2 - first : undefined;
}

function titleMarker(links: readonly string[], own: string): (paragraph: string) => RichText {
  // The article's own title is matched too, and stays plain: "South Africa" is no link to Africa.
  const numbers = spellingsOf([...links, own]);
  const beginnings = new Set<string>();
  for (const spelling of numbers.keys()) {
    for (const { index } of spelling.matchAll(TOKEN)) beginnings.add(spelling.slice(0, index));
  }

  const singularOf = (words: string): number | undefined =>
    numbers.get(words.replace(/(?<=...)s$/, "")) ??
    numbers.get(words.replace(/(?<=..(?:[osx]|[cs]h))es$/, "").replace(/(?<=..)ies$/, "y"));

  /** The longest title, or plural of one, that starts at a token, and the token after it. */
  function titleAt(
    tokens: readonly string[],
    from: number,
  ): { link: number; to: number } | undefined {
    let longest: { link: number; to: number } | undefined;
    for (let to = from, words = ""; to < tokens.length && beginnings.has(words); ) {
      words += tokens[to++];
      const link = numbers.get(words) ?? (words.endsWith("s") ? singularOf(words) : undefined);
      if (link !== undefined) longest = { link, to };
    }
    return longest;
  }

  return (paragraph) => {
    const tokens = paragraph.match(TOKEN) ?? [];
    const phrases: Phrase[] = [];
    const marked = new Set<number>();
    let plainFrom = 0;
    for (let at = 0; at < tokens.length; ) {
      const { link, to = at + 1 } = titleAt(tokens, at) ?? {};
      if (link !== undefined && link < links.length && !marked.has(link)) {
        marked.add(link);
        phrases.push(tokens.slice(plainFrom, at).join(""), {
          text: tokens.slice(at, to).join(""),
          link,
        });
        plainFrom = to;
      }
      at = to;
    }
    return [...phrases, tokens.slice(plainFrom).join("")].filter((phrase) => phrase !== "");
  };
}

/** How running text may spell each title. A title as it is wins over another's variant. */
function spellingsOf(links: readonly string[]): ReadonlyMap<string, number> {
  const bare = links.map((title) => title.replace(/ \(.*\)$/, ""));
  const lower = bare.map((title) => (KEEPS_ITS_CASE.test(title) ? "" : title.toLowerCase()));
  const numbers = new Map<string, number>();
  for (const titles of [links, bare, lower]) {
    for (const [at, title] of titles.entries()) {
      if (title !== "" && !numbers.has(title)) numbers.set(title, at);
    }
  }
  return numbers;
}
