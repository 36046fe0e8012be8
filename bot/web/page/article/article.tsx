import { type ComponentProps, type JSX, render } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  type Credit,
  type DocumentSection,
  type RaceArticle,
  unmarked,
} from "../../../../core/reading/document.ts";
import { firstScreenOf } from "../../../../core/reading/first-screen.ts";
import { directionOf, Isolate } from "../parts/words.tsx";
import { drawDocumentBlock } from "./blocks.tsx";
import { FIRST_PAINT_MS, type Lot, lotsOf } from "./lots.ts";
import { drawLink, drawText, type LinkTable, linkUnder } from "./rich-text.tsx";

/** What each pixel of a window's height holds of the widest column, less the bar above it. */
const CHARACTERS_PER_PIXEL = 2.5;

const HEADINGS = ["h3", "h4", "h5", "h6"] as const;

export const OTHER_LINKS = "Other links";

interface ArticleProps {
  readonly article: RaceArticle;
  readonly toTarget: readonly number[];
  onLink(link: number): void;
}

/** The id of a section, by its position. The one after the last holds the other links. */
export function sectionId(at: number): string {
  return `section-${at}`;
}

export function directionOfArticle({ title, sections }: RaceArticle): "ltr" | "rtl" {
  const lead = sections[0]?.blocks.flatMap((block) => ("text" in block ? [block.text] : [])) ?? [];
  return directionOf(title + lead.map(unmarked).join("").slice(0, 2000));
}

/** An article to be read, in which each link is a move. Give it a new key for a new article. */
export function ArticleSections({ article, toTarget, onLink }: ArticleProps): JSX.Element {
  const { title, lang, credit } = article;
  const prose = useRef<HTMLDivElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  const links = useMemo(() => ({ titles: article.links, toTarget }), [article, toTarget]);
  // The text never changes, so each section is a tree of its own, which Preact never walks again.
  useLayoutEffect(() => {
    function draw(lot: Lot): void {
      for (const [at, section] of lot) drawSection(section, links, prose.current, at);
    }
    function drawLots([lot = [], ...rest]: Lot[]): void {
      draw(lot);
      if (rest.length === 0) setDrawn(true);
      else timer = setTimeout(() => drawLots(rest));
    }
    const followsExcerpt = prose.current?.hasChildNodes();
    if (!followsExcerpt) {
      draw([...firstScreenOf(article.sections, innerHeight * CHARACTERS_PER_PIXEL).entries()]);
    }
    if (article.isExcerpt) return;
    const waitMs = followsExcerpt ? 0 : FIRST_PAINT_MS;
    let timer = setTimeout(() => drawLots(lotsOf(article.sections)), waitMs);
    return () => clearTimeout(timer);
  }, [article, links]);

  function follow(event: MouseEvent | KeyboardEvent): void {
    const link = linkUnder(event);
    // A key that is held down would follow a link on every page that came.
    const pressed = !("key" in event) || (event.key === "Enter" && !event.repeat);
    if (link !== undefined && pressed) onLink(link);
  }
  const dir = useMemo(() => directionOfArticle(article), [article]);
  const others = useMemo(
    () => <OtherLinks article={article} links={links} dir={dir} />,
    [article, links, dir],
  );
  const heard: ComponentProps<"div"> = {
    onClick: follow,
    onKeyDown: follow,
    onMouseDown: keepSelection,
  };
  return (
    <div class="article" {...heard}>
      <div lang={lang} dir={dir}>
        <h2>{title}</h2>
        <div class="prose" ref={prose} />
      </div>
      {article.isExcerpt && <p class="note">The rest is on its way…</p>}
      {isDrawn && others}
      <CreditLine credit={credit} />
    </div>
  );
}

/** As on any link, a press starts no selection. Moving the caret in a long text takes a while. */
function keepSelection(press: MouseEvent): void {
  if (linkUnder(press) !== undefined) press.preventDefault();
}

/** Adds a section to the prose, or completes one of which the first screen had a part. */
function drawSection(
  { heading, level, blocks }: DocumentSection,
  links: LinkTable,
  prose: HTMLElement | null,
  at: number,
): void {
  const Heading = HEADINGS[Math.max(0, level - 2)] ?? "h6";
  const element =
    prose?.children[at] ??
    Object.assign(document.createElement("section"), { id: sectionId(at), tabIndex: -1 });
  render(
    <>
      {heading.length > 0 && <Heading>{drawText(heading, links)}</Heading>}
      {blocks.map((block) => drawDocumentBlock(block, links))}
    </>,
    element,
  );
  if (!element.isConnected) prose?.append(element);
}

/** The links that the text lacks, as in a pack, which knows no link's place. */
function OtherLinks(props: {
  article: RaceArticle;
  links: LinkTable;
  dir: "ltr" | "rtl";
}): JSX.Element | null {
  const { unplaced, sections, lang } = props.article;
  if (props.links.titles.length === 0)
    return <p class="notice">This page has no links. Go back.</p>;
  return unplaced.length > 0 ? (
    <section class="other-links" id={sectionId(sections.length)} tabIndex={-1}>
      <h3>{OTHER_LINKS}</h3>
      <ul lang={lang} dir={props.dir}>
        {unplaced.map((link) => (
          <li key={link}>{drawLink(link, props.links.titles[link], props.links)}</li>
        ))}
      </ul>
    </section>
  ) : null;
}

function CreditLine({ credit }: { credit: Credit }): JSX.Element {
  return (
    <p class="note credit">
      From <Isolate words={credit.source} url={credit.url} /> ·{" "}
      <Isolate words={credit.licence} url={credit.licenceUrl} />
    </p>
  );
}
