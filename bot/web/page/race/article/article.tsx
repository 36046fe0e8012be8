import { type ComponentProps, type JSX, render } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  type Credit,
  type DocumentSection,
  type RaceArticle,
  unmarked,
} from "../../../../../core/reading/document.ts";
import { directionOf, Isolate } from "../../shared/isolate.tsx";
import { say, sayWith } from "../../shared/locale.ts";
import { type Batch, batchesOf, firstScreenOf } from "./batches.ts";
import { drawDocumentBlock } from "./blocks.tsx";
import { drawLink, drawText, type LinkTable, linkUnder } from "./rich-text.tsx";
import { ARTICLE_WORDS as WORDS } from "./words.ts";

/** What each pixel of a window's height holds of the widest column, less the bar above it. */
const CHARACTERS_PER_PIXEL = 2.5;

const HEADINGS = ["h3", "h4", "h5", "h6"] as const;

/** The rest waits this long, so that the first screen is painted before it takes the thread. */
const FIRST_PAINT_MS = 100;

interface ArticleProps {
  readonly article: RaceArticle;
  readonly toTarget: readonly number[];
  /** Whether to draw all of it before the first paint, which is slower. */
  readonly drawsAtOnce: boolean;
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
export function ArticleSections({
  article,
  toTarget,
  drawsAtOnce,
  onLink,
}: ArticleProps): JSX.Element {
  const { title, lang, credit } = article;
  const prose = useRef<HTMLDivElement>(null);
  const [isDrawn, setDrawn] = useState(drawsAtOnce);
  const links = useMemo(() => ({ titles: article.links, toTarget }), [article, toTarget]);
  // The text never changes, so each section is a tree of its own, which Preact never walks again.
  useLayoutEffect(() => {
    function draw(batch: Batch): void {
      for (const [at, section] of batch) drawSection(section, links, prose.current, at);
    }
    function drawInTurn([batch = [], ...rest]: Batch[]): void {
      draw(batch);
      if (rest.length === 0) setDrawn(true);
      else timer = setTimeout(() => drawInTurn(rest));
    }
    if (drawsAtOnce) return draw([...article.sections.entries()]);
    draw([...firstScreenOf(article.sections, innerHeight * CHARACTERS_PER_PIXEL).entries()]);
    let timer = setTimeout(() => drawInTurn(batchesOf(article.sections)), FIRST_PAINT_MS);
    return () => clearTimeout(timer);
  }, [article, links, drawsAtOnce]);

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
  return unplaced.length > 0 ? (
    <section class="other-links" id={sectionId(sections.length)} tabIndex={-1}>
      <h3>{say(WORDS.otherLinks)}</h3>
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
      {sayWith(WORDS.credit, {
        source: <Isolate words={credit.source} url={credit.url} />,
        licence: <Isolate words={credit.licence} url={credit.licenceUrl} />,
      })}
    </p>
  );
}
