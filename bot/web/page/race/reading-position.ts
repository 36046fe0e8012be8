import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { HopView, RaceView } from "../../wire.ts";

interface Position {
  readonly hop: number;
  /** How far the article's top is above the window's. What is over the article changes in height. */
  readonly px: number;
}

/**
 * Opens an article at its top or, after Back or a reload, where it was left. Gives whether it does
 * the second, for which the whole article must be drawn at once.
 */
export function useReadingPosition(
  panel: RefObject<HTMLElement | null>,
  { game, lanes }: RaceView,
  { number, title }: HopView,
): boolean {
  const key = `wikirace-position ${game} ${title}`;
  const [resumePx] = useState(() => {
    const saved: Position | null = JSON.parse(sessionStorage.getItem(key) ?? "null");
    const cameBack = lanes.find(({ who }) => who === "you")?.visits[number - 1]?.back;
    return saved && (cameBack || saved.hop === number) ? saved.px : 0;
  });
  useLayoutEffect(() => {
    const scrolledPx = (): number => -(panel.current?.getBoundingClientRect().top ?? 0);
    function save(): void {
      const position: Position = { hop: number, px: scrolledPx() };
      sessionStorage.setItem(key, JSON.stringify(position));
    }
    scrollTo(0, resumePx > 0 ? scrollY - scrolledPx() + resumePx : 0);
    // A position from an earlier visit is no longer where the article was left.
    if (resumePx > 0) save();
    else sessionStorage.removeItem(key);
    addEventListener("scroll", save, { passive: true });
    return () => removeEventListener("scroll", save);
  }, [panel, key, number, resumePx]);
  return resumePx > 0;
}
