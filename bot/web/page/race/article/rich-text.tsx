import type { ComponentChildren, ComponentProps, JSX } from "preact";
import type { Phrase, PhraseStyle, RichText } from "../../../../../core/reading/document.ts";

/** What drawing a link needs: every link's title, and which of them lead to the target. */
export interface LinkTable {
  readonly titles: readonly string[];
  readonly toTarget: readonly number[];
}

const TAGS = { bold: "b", italic: "i", code: "code", sup: "sup", sub: "sub", struck: "s" } as const;

/** Phrases in a row that carry one number become one link. */
export function drawText(text: RichText, links: LinkTable): ComponentChildren {
  const drawn: ComponentChildren[] = [];
  let words: ComponentChildren[] = [];
  for (const [i, phrase] of text.entries()) {
    const link = linkOf(phrase);
    const styled = typeof phrase === "string" ? phrase : drawStyled(phrase.text, phrase.style);
    (link === undefined ? drawn : words).push(styled);
    if (link === undefined || link === linkOf(text[i + 1])) continue;
    drawn.push(drawLink(link, words, links));
    words = [];
  }
  return drawn;
}

/** A link is a move and has no address, so that no new tab can look ahead. The article hears it. */
export function drawLink(link: number, words: ComponentChildren, links: LinkTable): JSX.Element {
  const props: ComponentProps<"span"> = {
    role: "link",
    tabIndex: 0,
    title: links.titles[link],
    class: links.toTarget.includes(link) ? "target" : undefined,
  };
  return (
    <span {...props} data-link={link}>
      {words}
    </span>
  );
}

/** The number of the link that an event happened in. */
export function linkUnder({ target }: Event): number | undefined {
  const link = target instanceof Element && target.closest("[data-link]");
  return link ? Number(link.getAttribute("data-link")) : undefined;
}

function linkOf(phrase: Phrase | undefined): number | undefined {
  return typeof phrase === "object" ? phrase.link : undefined;
}

function drawStyled(text: string, style: PhraseStyle | undefined): ComponentChildren {
  if (style === undefined || style === "term") return text;
  if (style === "formula") return <var dir="ltr">{text}</var>;
  const Tag = TAGS[style];
  return <Tag>{text}</Tag>;
}
