import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type RaceArticle, unmarked } from "../../../../core/reading/document.ts";
import { directionOfArticle, OTHER_LINKS, sectionId } from "./article.tsx";

/** Deeper headings would make the list longer than a screen. */
const DEEPEST_LEVEL = 3;

export interface OutlineEntry {
  readonly id: string;
  readonly words: string;
  readonly isMinor: boolean;
}

/** Nothing, for an article that has only its lead. */
export function outlineOf({ title, sections, unplaced }: RaceArticle): OutlineEntry[] {
  const entries = sections.flatMap(({ heading, level }, at) =>
    level > DEEPEST_LEVEL
      ? []
      : { id: sectionId(at), words: unmarked(heading) || title, isMinor: level === DEEPEST_LEVEL },
  );
  const others = { id: sectionId(sections.length), words: OTHER_LINKS, isMinor: false };
  return entries.length > 1 ? [...entries, ...(unplaced.length > 0 ? [others] : [])] : [];
}

interface ContentsProps {
  readonly article: RaceArticle;
  readonly entries: readonly OutlineEntry[];
  /** Only a narrow screen hides it. */
  readonly isOpen: boolean;
  onOpen(isOpen: boolean): void;
}

export function ContentsNav({ article, entries, isOpen, onOpen }: ContentsProps): JSX.Element {
  const list = useMemo(() => {
    // An excerpt has no sections to go to.
    if (article.isExcerpt) return undefined;
    function goTo(id: string): void {
      onOpen(false);
      const section = document.getElementById(id);
      section?.scrollIntoView();
      section?.focus({ preventScroll: true });
    }
    return (
      <ol lang={article.lang} dir={directionOfArticle(article)}>
        {entries.map(({ id, words, isMinor }) => (
          <li key={id} class={isMinor ? "minor" : undefined}>
            <button type="button" onClick={() => goTo(id)}>
              {words}
            </button>
          </li>
        ))}
      </ol>
    );
  }, [article, entries, onOpen]);
  return (
    <nav class={isOpen ? "contents open" : "contents"} aria-label="Contents">
      <p class="label">Contents</p>
      {list}
    </nav>
  );
}
