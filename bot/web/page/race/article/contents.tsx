import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type RaceArticle, unmarked } from "../../../../../core/reading/document.ts";
import { say } from "../../shared/locale.ts";
import { directionOfArticle, sectionId } from "./article.tsx";
import { ARTICLE_WORDS as WORDS } from "./words.ts";

/** Deeper headings would make the list longer than a screen. */
const DEEPEST_LEVEL = 3;

interface OutlineEntry {
  readonly id: string;
  readonly words: string;
  readonly isMinor: boolean;
}

/** Nothing, for an article that has only its lead. */
function outlineOf({ title, sections, unplaced }: RaceArticle): OutlineEntry[] {
  const entries = sections.flatMap(({ heading, level }, at) =>
    level > DEEPEST_LEVEL
      ? []
      : { id: sectionId(at), words: unmarked(heading) || title, isMinor: level === DEEPEST_LEVEL },
  );
  const others = { id: sectionId(sections.length), words: say(WORDS.otherLinks), isMinor: false };
  return entries.length > 1 ? [...entries, ...(unplaced.length > 0 ? [others] : [])] : [];
}

/** A wide screen always shows the list. A narrow one has a button that opens it. */
export function Contents({ article }: { article: RaceArticle }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => (isOpen ? onDismissal(() => setOpen(false)) : undefined), [isOpen]);
  const list = useMemo(() => {
    function goTo(id: string): void {
      setOpen(false);
      const section = document.getElementById(id);
      section?.scrollIntoView();
      section?.focus({ preventScroll: true });
    }
    const entries = outlineOf(article);
    return (
      entries.length > 0 && (
        <ol lang={article.lang} dir={directionOfArticle(article)}>
          {entries.map(({ id, words, isMinor }) => (
            <li key={id} class={isMinor ? "minor" : undefined}>
              <button type="button" onClick={() => goTo(id)}>
                {words}
              </button>
            </li>
          ))}
        </ol>
      )
    );
  }, [article]);
  const label = say(WORDS.contents);
  return list ? (
    <>
      <button
        type="button"
        class="button menu"
        aria-label={label}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        ☰
      </button>
      <nav class={isOpen ? "contents open" : "contents"} aria-label={label}>
        <p class="label">{label}</p>
        {list}
      </nav>
    </>
  ) : null;
}

/** Calls `close` at Esc, or at a tap outside the menu. Gives the way to stop. */
function onDismissal(close: () => void): () => void {
  const stopped = new AbortController();
  const options = { signal: stopped.signal, capture: true };
  function onClick(click: MouseEvent): void {
    if (!(click.target instanceof Element) || click.target.closest(".contents, .menu")) return;
    // A tap that closes the menu must not cost a hop.
    if (click.target.closest(".article")) click.stopPropagation();
    close();
  }
  addEventListener("click", onClick, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && close(), options);
  return () => stopped.abort();
}
