import { Parser } from "htmlparser2";
import { type Container, containerOf } from "./containers.ts";
import { isArticle, type Site, splitHref, titleAt } from "./site.ts";
import type { Page, Section } from "./wiki.ts";

export type Reading = { readonly page: Page } | { readonly redirect: string };

type Attributes = Readonly<Record<string, string>>;

/** A section while it is read. Sections are told apart by identity: a heading can be "Lead" too. */
interface Heading {
  name: string;
}

/** What holds for everything inside an element. */
interface Scope {
  readonly container: Container | "outside";
  /** Where text goes. "aside" is a table or caption, whose paragraphs are never the lead. */
  readonly text: "lead" | "heading" | "aside" | "none";
}

const OUTSIDE: Scope = { container: "outside", text: "none" };
const ASIDES = new Set(["table", "figure", "blockquote", "annotation"]);
const NOT_OFFERED = /(^| )(new|external|extiw)( |$)/;

/** Reads Parsoid's HTML or a whole web page, in one pass. Undefined when it is neither. */
export function readPage(html: string, site: Site): Reading | undefined {
  const lead: Heading = { name: "Lead" };
  const boxes = { hatnote: { name: "Hatnotes" }, infobox: { name: "Infobox" } };
  const links: { heading: Heading; title: string }[] = [];
  const ambiguous = new Set<string>();
  const scopes: Scope[] = [];
  let scope = OUTSIDE;
  let heading = lead;
  let leadText = "";
  let own: { host: string | undefined; title: string | undefined } | undefined;
  let redirect: string | undefined;
  let isWhole = false;

  function readHeadLink({ rel, href = "" }: Attributes): void {
    const { host, path } = splitHref(href);
    // <title> is no use: it may hold a display title, such as "iPod", or the site's name.
    if (rel === "dc:isVersionOf" || rel === "canonical") own = { host, title: titleAt(site, path) };
    if (rel === "mw:PageProp/redirect") redirect = titleAt(site, path) ?? "";
  }

  function readAnchor({ href = "", class: classes = "", rel }: Attributes): void {
    const { container } = scope;
    if (container === "outside" || container === "left-out") return;
    if (NOT_OFFERED.test(classes) || rel?.includes("Interwiki")) return;
    const { host, path } = splitHref(href);
    const title = host === undefined || host === own?.host ? titleAt(site, path) : undefined;
    if (title === undefined || title === own?.title || !isArticle(site, title)) return;
    links.push({ heading: container === "body" ? heading : boxes[container], title });
    if (classes.includes("mw-disambig")) ambiguous.add(title);
  }

  function enter(tag: string, attributes: Attributes): Scope {
    if (scope.container === "left-out") return scope;
    const container = containerOf(tag, attributes);
    if (container === "left-out") return { container, text: "none" };
    if (scope.container === "outside") {
      return container === "body" ? { ...scope, container } : scope;
    }
    if (scope.container !== "body") return scope;
    if (container === "hatnote" || container === "infobox") return { container, text: "none" };
    if (tag === "h2") {
      heading = { name: "" };
      return { ...scope, text: "heading" };
    }
    if (ASIDES.has(tag) || (scope.text !== "none" && isHidden(attributes))) {
      return { ...scope, text: "aside" };
    }
    const opensLead = tag === "p" && scope.text === "none" && heading === lead && !leadText.trim();
    return opensLead ? { ...scope, text: "lead" } : scope;
  }

  function ontext(text: string): void {
    if (scope.text === "lead") leadText += text;
    else if (scope.text === "heading") heading.name += text;
  }

  new Parser({
    ontext,
    onopentag(tag, attributes) {
      scopes.push(scope);
      scope = enter(tag, attributes);
      if (tag === "a") readAnchor(attributes);
      else if (tag === "link") readHeadLink(attributes);
      else if (tag === "br") ontext(" ");
    },
    onclosetag(tag, isImplied) {
      scope = scopes.pop() ?? OUTSIDE;
      if (tag === "html" && !isImplied) isWhole = true;
    },
  }).end(html);

  if (!isWhole || own?.title === undefined) return undefined;
  if (redirect !== undefined) return { redirect };
  const sections = sectionsOf(links, lead);
  return {
    page: { title: own.title, lead: spaced(leadText), sections, ambiguous: [...ambiguous] },
  };
}

/** Each link goes to the lead if it is there at all, and otherwise to where it first appears. */
function sectionsOf(
  links: readonly { heading: Heading; title: string }[],
  lead: Heading,
): readonly Section[] {
  const placed = new Set<string>();
  const sections = new Map<Heading, string[]>();
  for (const { heading, title } of [...links.filter((link) => link.heading === lead), ...links]) {
    if (placed.has(title)) continue;
    placed.add(title);
    const titles = sections.get(heading);
    if (titles) titles.push(title);
    else sections.set(heading, [title]);
  }
  return [...sections].map(([{ name }, titles]) => ({
    name: spaced(name) || "Untitled",
    links: titles,
  }));
}

function isHidden({ style }: Attributes): boolean {
  return style !== undefined && /display:\s*none/.test(style);
}

function spaced(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
