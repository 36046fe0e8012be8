import { type Button, note, text } from "../../../cards/card.ts";
import { foldText } from "../../../fold-text.ts";
import { clip } from "../../../format.ts";
import type { RaceArticle } from "../../../reading/document.ts";
import { bold, dotted, type Phrase, sentences, type Text } from "../../../words/text.ts";
import type { ArticleLine } from "./article-lines.ts";
import { creditText, type PageView } from "./page-view.ts";
import { type ChatPassage, type ContentsEntry, cutArticle } from "./passages.ts";
import { jumpsFrom, MAX_JUMPS } from "./screens.ts";
import { panelButton, panelClick, type Viewpoint } from "./viewpoint.ts";
import { PANEL_WORDS as WORDS } from "./words.ts";

const LINK_WORDS_LENGTH = 30;

/** One passage with its links in bold, and a picker of just those links. */
export function passageView(viewpoint: Viewpoint, article: RaceArticle, wanted: number): PageView {
  const { passages, contents } = cutArticle(article);
  const at = wanted < passages.length ? wanted : 0;
  const { section, lines }: ChatPassage = passages[at] ?? { section: "", lines: [] };
  const links = [...wordsOfLinks(lines)].map(([link, words]) => ({
    label: labelOf(article.links[link] ?? "", words),
    section,
    click: panelClick(viewpoint, "pick", link),
  }));
  const screens = jumpsIn(contents, at).map(({ label, passage, current }) => ({
    label,
    current,
    click: panelClick(viewpoint, "section", passage),
  }));
  const turn = (label: "earlier" | "next" | "tryAgain", to: number): Button[] =>
    passages[to] ? [panelButton(viewpoint, label, "read", to)] : [];
  return {
    prose: [
      text(...lines.map(shown)),
      note(sentences(!article.isWhole && WORDS.restIsLate, creditText(viewpoint.race.source))),
    ],
    caption: dotted(
      passages.length > 1 && WORDS.passage({ section, number: at + 1, total: passages.length }),
      article.links.length > 0 ? WORDS.linksInBold({ links: links.length }) : WORDS.noLinks,
    ),
    picker: { type: "picker", links, screens, search: panelClick(viewpoint, "scan", at) },
    turns: [
      ...turn("earlier", at - 1),
      ...turn("next", at + 1),
      ...(article.isWhole ? [] : turn("tryAgain", at)),
      panelButton(viewpoint, "links", "list"),
    ],
  };
}

function shown(line: Phrase | ArticleLine): Text {
  if (typeof line === "function") return bold(["§ ", line]);
  return line.map(({ text: words, link }) => (link === undefined ? words : bold(words)));
}

/** Each link, with the words that it first has. */
function wordsOfLinks(lines: ChatPassage["lines"]): Map<number, string> {
  const found = new Map<number, string>();
  for (const { text: words, link } of lines.flatMap((line) =>
    typeof line === "function" ? [] : line,
  )) {
    if (link !== undefined && !found.has(link)) found.set(link, words);
  }
  return found;
}

/** A reader looks for the words in bold, which may be nothing like the title. */
function labelOf(title: string, words: string): string {
  const [named, read] = [foldText(title), foldText(words)];
  const isPlain = named.startsWith(read) || read.includes(named);
  return isPlain ? title : `${title} · “${clip(words, LINK_WORDS_LENGTH)}”`;
}

/** Every section if they fit. If not, only the one being read shows its subsections. */
function jumpsIn(
  contents: readonly ContentsEntry[],
  at: number,
): { label: Text; passage: number; current: boolean }[] {
  const main = contents.filter(({ isSubsection }) => !isSubsection);
  const from = main.findLast(({ passage }) => passage <= at)?.passage ?? 0;
  const to = main.find(({ passage }) => passage > at)?.passage ?? Infinity;
  const near = contents.filter(
    ({ isSubsection, passage }) => !isSubsection || (passage >= from && passage < to),
  );
  const labels = new Map<number, Text>();
  for (const { name, isSubsection, passage } of contents.length > MAX_JUMPS ? near : contents) {
    const earlier = labels.get(passage);
    if (earlier === undefined) labels.set(passage, isSubsection ? ["› ", name] : name);
    else if (!isSubsection) labels.set(passage, [earlier, ", ", name]);
  }
  const entries = [...labels];
  const current = entries.findLastIndex(([passage]) => passage <= at);
  const offered = new Set(jumpsFrom(current, entries.length));
  return entries
    .map(([passage, label], place) => ({ label, passage, current: place === current }))
    .filter((_, place) => offered.has(place));
}
