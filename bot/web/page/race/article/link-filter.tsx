import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { foldText, searchFor } from "../../../../../core/fold-text.ts";
import { type RaceArticle, textsIn } from "../../../../../core/reading/document.ts";
import type { Text } from "../../../../../core/words/text.ts";
import { PlainButton } from "../../shared/basics.tsx";
import { useCombobox } from "../../shared/combobox.tsx";
import { say } from "../../shared/locale.ts";
import { ARTICLE_WORDS as WORDS } from "./words.ts";

/** More would not be read, and one more letter narrows them. */
const MATCHES_SHOWN = 60;

interface FilterProps {
  readonly article: RaceArticle;
  onLink(link: number): void;
}

/** Finds a link by its title, or by its words in the text. Typing anywhere on the page goes here. */
export function LinkFilter({ article, onLink }: FilterProps): JSX.Element {
  const ref = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const matches = useMemo(() => matching(article, typed), [article, typed]);
  const shown = matches.slice(0, MATCHES_SHOWN);
  const box = useCombobox(say(WORDS.links), shown.length, (at) => onLink(shown[at] ?? 0));
  // An ordinary effect would lose a letter that is typed in the first frame.
  useLayoutEffect(() => {
    function typeAhead({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
      const isTaken = target instanceof Element && target.closest("input, dialog");
      if (/^\S$/u.test(key) && !ctrlKey && !metaKey && !altKey && !isTaken) {
        ref.current?.focus({ preventScroll: true });
      }
    }
    addEventListener("keydown", typeAhead);
    return () => removeEventListener("keydown", typeAhead);
  }, []);

  function filter(value: string): void {
    setTyped(value);
    box.point(0);
  }
  const isFiltering = typed.trim() !== "";
  return (
    <div class="filter">
      <input
        {...box.input}
        ref={ref}
        dir="auto"
        placeholder={say(WORDS.filter)}
        aria-label={say(WORDS.filter)}
        value={typed}
        onKeyUp={({ key }) => key === "Escape" && filter("")}
        onInput={(event) => filter(event.currentTarget.value)}
      />
      <div class={isFiltering ? "matches" : "unseen"}>
        {isFiltering && (
          <PlainButton look="close" label={say(WORDS.clearFilter)} onPress={() => filter("")}>
            ×
          </PlainButton>
        )}
        <p class="note" role="status">
          {isFiltering && say(tallyOf(matches.length))}
        </p>
        <div {...box.list}>
          {shown.map((link, at) => box.option(at, article.links[link] ?? ""))}
        </div>
      </div>
    </div>
  );
}

function tallyOf(count: number): Text {
  if (count === 0) return WORDS.noMatch;
  return count > MATCHES_SHOWN
    ? WORDS.firstMatches({ count, shown: MATCHES_SHOWN })
    : WORDS.matches({ count });
}

/** The likeliest first: the title that was typed, titles that begin so, and then reading order. */
function matching(article: RaceArticle, typed: string): number[] {
  const wanted = foldText(typed);
  if (wanted === "") return [];
  const isMatch = searchFor(typed);
  const words = wordsOfLinks(article);
  const ranked = article.links.flatMap((title, link) => {
    if (!isMatch(title)) return isMatch(words[link] ?? "") ? [{ link, rank: 3 }] : [];
    const folded = foldText(title);
    return [{ link, rank: folded === wanted ? 0 : folded.startsWith(wanted) ? 1 : 2 }];
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ link }) => link);
}

/** All the words that carry each link, by its number. */
function wordsOfLinks({ sections }: RaceArticle): string[] {
  const words: string[] = [];
  for (const phrase of sections.flatMap(({ blocks }) => blocks.flatMap(textsIn)).flat()) {
    if (typeof phrase === "string" || phrase.link === undefined) continue;
    words[phrase.link] = `${words[phrase.link] ?? ""} ${phrase.text}`;
  }
  return words;
}
