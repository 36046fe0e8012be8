import { label } from "../reading/content.ts";
import { addText, type Box, isFoldedLinks, isHatnote, isNavbox, openBox } from "./boxes.ts";
import { ownSection, type Section, type SectionPart } from "./wiki.ts";

/** What a link stands under. Two headings with the same words are two sections. */
export type Heading = SectionPart | { name: string };

/** A citation's "ISBN 0-521-27522-9" or "doi:10.1000/1" is a link, a gap and a linked code. */
const GAP = /^[ \u00a0:：]+$/;
const GAP_AND_CODE = /^[\s:：]+(?=\S*\d)\S{5,}$/;
const MAX_CODE_LENGTH = 100;
/** Over ten times a very long article's. Every hop copies a page's links, on the event loop. */
const MAX_LINKS = 20_000;

/** A page's links as they are read. What follows a link can still move it, or take it back. */
interface PageLinks {
  /** This and the two below are called as an element opens, and give what to call as it closes. */
  add(title: string, heading: Heading): () => void;
  /** For a link to no article. If that is a code, the link before it only names the identifier. */
  watchCode(): (() => void) | undefined;
  /** A box inside another of its kind is not watched. */
  watch(kind: Box["kind"], element: Box["element"]): (() => void) | undefined;
  sawText(text: string): void;
  saw(sign: "heading" | "references" | "row" | "own-page"): void;
  /** Each link goes to the lead if it is there at all, and otherwise to where it first appears. */
  sections(hasLead: boolean): readonly Section[];
}

export function pageLinks(): PageLinks {
  const links: { readonly title: string; heading: Heading | undefined }[] = [];
  const open: Box[] = [];
  const top: Box[] = [];
  let underLastHeading: Box[] = [];
  let followsReferences = false;
  let isInLink = false;
  /** The text since the last link, while it is short enough to be a gap and a code. */
  let afterLink: string | undefined;

  function leaveOut({ from, to, element }: Box): void {
    for (const link of links.slice(from, to)) link.heading = undefined;
    if (element) element.part = "left-out";
  }

  return {
    add(title, heading) {
      links.push({ title, heading });
      for (const box of open) box.to = links.length;
      afterLink = undefined;
      isInLink = true;
      return () => {
        isInLink = false;
        afterLink = "";
      };
    },
    watchCode() {
      const last = links.at(-1);
      if (!last || !GAP.test(afterLink ?? "")) return undefined;
      return () => {
        if (GAP_AND_CODE.test(afterLink ?? "")) last.heading = undefined;
      };
    },
    watch(kind, element) {
      if (open.some((box) => box.kind === kind)) return undefined;
      const box = openBox({ kind, element, from: links.length, followsReferences });
      open.push(box);
      if (kind === "top") top.push(box);
      if (kind === "table" || kind === "frame") underLastHeading.push(box);
      return () => {
        open.pop();
        if (kind === "screen-only" ? !isHatnote(box) : isFoldedLinks(box)) leaveOut(box);
      };
    },
    sawText(text) {
      for (const box of open) addText(box, text, isInLink);
      if (afterLink === undefined) return;
      afterLink = afterLink.length < MAX_CODE_LENGTH ? afterLink + text : undefined;
    },
    saw(sign) {
      if (sign === "heading") underLastHeading = [];
      if (sign === "heading" || sign === "references") followsReferences = sign === "references";
      for (const box of open) {
        box.hasRows ||= sign === "row";
        box.linksToOwnPage ||= sign === "own-page";
      }
    },
    sections(hasLead) {
      for (const box of underLastHeading.filter(isNavbox)) leaveOut(box);
      // With no paragraph after it, a table at the top is the article itself.
      for (const { from, to, element } of hasLead ? top : []) {
        if (element) element.part = "infobox";
        for (const link of links.slice(from, to))
          if (link.heading === "lead") link.heading = "infobox";
      }
      const placed = new Set<string>();
      const sections = new Map<Heading, string[]>();
      const inLead = links.filter((link) => link.heading === "lead");
      for (const { heading, title } of [...inLead, ...links]) {
        if (!heading || placed.has(title)) continue;
        if (placed.size === MAX_LINKS) break;
        placed.add(title);
        if (!sections.get(heading)?.push(title)) sections.set(heading, [title]);
      }
      return [...sections].map(([heading, titles]) => sectionOf(heading, titles));
    },
  };
}

function sectionOf(heading: Heading, links: readonly string[]): Section {
  if (typeof heading === "string") return ownSection(heading, links);
  const name = label(heading.name);
  return name ? { name, links } : ownSection("untitled", links);
}
