import { type Handler, Parser } from "htmlparser2";
import { clip } from "../format.ts";
import {
  type Element,
  isHidden,
  isHiddenKey,
  newElement,
  type TreeBuilder,
  treeBuilder,
} from "../reading/html-tree.ts";
import { plainLine } from "../reading/plain-type.ts";
import { readText } from "../reading/read-text.ts";
import { type Container, containerOf, variantHtml } from "./containers.ts";
import { type Heading, pageLinks } from "./page-links.ts";
import type { Page } from "./wiki.ts";

type Attributes = Readonly<Record<string, string>>;

/** What depends on where a page's HTML came from. */
interface PageOrigin {
  ownTitle(): string | undefined;
  /** The article that an address leads to, if any. */
  titleOf(href: string): string | undefined;
  /** The id of the element that holds the body, where no class marks it. */
  readonly bodyId?: string;
  onHeadLink?(attributes: Attributes): void;
}

interface ArticleBody extends Omit<Page, "title"> {
  readonly isFound: boolean;
  /** Whether the HTML reached its closing tag. */
  readonly isWhole: boolean;
}

/** What holds for everything inside an element. */
interface Scope {
  readonly container: Container | "outside";
  /** Where text goes. "aside" is a table or caption, whose paragraphs are never the lead. */
  readonly text: "lead" | "heading" | "aside" | "none";
}

const OUTSIDE: Scope = { container: "outside", text: "none" };
const LEFT_OUT: Scope = { container: "left-out", text: "none" };
const ASIDES = new Set(["table", "aside", "figure", "blockquote", "annotation"]);
const SUBHEADINGS = new Set(["h3", "h4", "h5", "h6"]);
/** Several times the longest first paragraph. It is stored with every race that visits the page. */
const MAX_LEAD_LENGTH = 10_000;
const NOT_OFFERED = /(^| )(new|external|extiw)( |$)/;

const PARTS: Partial<Record<Scope["container"], Element["part"]>> = {
  hatnote: "hatnote",
  "screen-only": "hatnote",
  infobox: "infobox",
};

/**
 * Reads an article's lead and the links that it offers, in one pass. Given a tree, the same pass
 * grows the article's body in it, without the parts whose links are not offered.
 */
export function readArticleBody(html: string, origin: PageOrigin, tree?: TreeBuilder): ArticleBody {
  const links = pageLinks();
  const ambiguous = new Set<string>();
  const parents: { scope: Scope; onClose: (() => void) | undefined }[] = [];
  let scope = OUTSIDE;
  let onClose: (() => void) | undefined;
  let element: Element | undefined;
  let heading: Heading = "lead";
  let hasLead = false;
  /** The paragraph that may be the lead. It takes what is inside it while `leadDepth` is set. */
  let leadTree = treeBuilder(0);
  let leadDepth: number | undefined;
  let isFooterNext = false;
  let textNodes = 0;
  let isFound = false;
  let isWhole = false;

  function readAnchor({ href = "", class: classes = "", rel }: Attributes): void {
    const { container } = scope;
    if (container === "outside" || container === "left-out" || container === "notice") return;
    const isOffered = !NOT_OFFERED.test(classes) && !rel?.includes("Interwiki");
    const title = isOffered ? origin.titleOf(href) : undefined;
    if (title === undefined ? classes.includes("selflink") : title === origin.ownTitle()) {
      if (!href.includes("#")) links.saw("own-page");
    } else if (title !== undefined) {
      const box = container === "infobox" ? "infobox" : "hatnotes";
      onClose = links.add(title, container === "body" ? heading : box);
      if (element) element.link = title;
      if (classes.includes("mw-disambig")) ambiguous.add(title);
    } else if (container === "body" && !href.startsWith("#") && !classes.includes("new")) {
      onClose = links.watchCode();
    }
  }

  function enter(tag: string, attributes: Attributes): Scope {
    if (scope.container === "left-out") return scope;
    if (isHiddenKey(tag, attributes)) return LEFT_OUT;
    const container = containerOf(tag, attributes);
    if (container === "left-out") {
      if (/references|reflist/.test(attributes.class ?? "")) links.saw("references");
      return LEFT_OUT;
    }
    if (container === "screen-only" && scope.container !== container) {
      if (tag !== "div" || scope.container !== "body") return LEFT_OUT;
      onClose = links.watch(container, element);
      return { container, text: "none" };
    }
    if (scope.container === "outside") {
      if (container === "notice") return LEFT_OUT;
      const { bodyId } = origin;
      if (container !== "body" && !(bodyId && attributes.id === bodyId)) return scope;
      isFound = true;
      return { container: "body", text: "none" };
    }
    if (container === "notice" || (container === "hatnote" && scope.container === "notice")) {
      return { container, text: "none" };
    }
    if (tag === "tr" || tag === "li") links.saw("row");
    if (scope.container !== "body") return scope;
    if (container === "hatnote" || container === "infobox") return { container, text: "none" };
    return enterInBody(tag, attributes);
  }

  function enterInBody(tag: string, attributes: Attributes): Scope {
    if (tag === "h2" || SUBHEADINGS.has(tag)) links.saw("heading");
    if (tag === "h2") {
      heading = { name: "" };
      return { ...scope, text: "heading" };
    }
    const isFrame = attributes.class?.includes("NavFrame");
    const isBox = tag === "table" || tag === "aside" || isFrame;
    const isAboveLead = (isBox || tag === "p") && heading === "lead" && !hasLead;
    if (isBox && scope.text !== "aside") {
      if (isAboveLead) onClose = links.watch("top", element);
      else if (isFrame) onClose = links.watch("frame", element);
      else if (!attributes.class?.includes("wikitable")) onClose = links.watch("table", element);
    }
    if (isBox || ASIDES.has(tag) || (scope.text !== "none" && isHidden(attributes))) {
      return { ...scope, text: "aside" };
    }
    if (!isAboveLead || scope.text !== "none") return scope;
    leadTree = treeBuilder(0);
    leadDepth = parents.length;
    return { ...scope, text: "lead" };
  }

  function readVariant(attribute: string): void {
    const before = textNodes;
    onClose = () => {
      if (textNodes === before) new Parser(handler).end(variantHtml(attribute));
    };
  }

  function isInLead(): boolean {
    return leadDepth !== undefined && scope.container === "body";
  }

  function ontext(text: string): void {
    textNodes++;
    if (scope.container === "left-out") return;
    if (scope.text === "lead") hasLead ||= text.trim() !== "";
    else if (scope.text === "heading" && typeof heading !== "string") heading.name += text;
    links.sawText(text);
    if (!isInBody(scope) || scope.container === "notice") return;
    tree?.text(text);
    if (isInLead()) leadTree.text(text);
  }

  const handler: Partial<Handler> = {
    ontext,
    oncomment(text) {
      // In older Kiwix files, nothing else marks the footer.
      isFooterNext = text === "htdig_noindex";
    },
    onopentag(tag, attributes) {
      parents.push({ scope, onClose });
      onClose = undefined;
      element = tree && newElement(tag, attributes);
      const outer = scope.container;
      scope = isFooterNext ? LEFT_OUT : enter(tag, attributes);
      isFooterNext = false;
      if (isInLead()) leadTree.open(newElement(tag, attributes));
      if (element && isInBody(scope)) {
        if (scope.container !== outer) element.part = PARTS[scope.container];
        tree?.open(element);
      }
      const variant = attributes["data-mw-variant"];
      if (tag === "a" || tag === "area") readAnchor(attributes);
      else if (tag === "link") origin.onHeadLink?.(attributes);
      else if (tag === "br") ontext(" ");
      else if (variant && tag !== "meta" && !onClose) readVariant(variant);
    },
    onclosetag(tag, isImplied) {
      onClose?.();
      if (tree && isInBody(scope)) tree.close();
      if (isInLead()) leadTree.close();
      if (parents.length === leadDepth) leadDepth = undefined;
      ({ scope, onClose } = parents.pop() ?? { scope: OUTSIDE, onClose: undefined });
      if (tag === "html" && !isImplied) isWhole = true;
    },
  };
  new Parser(handler).end(html);

  const lead = hasLead
    ? clip(plainLine(readText(leadTree.root.children, new Map())), MAX_LEAD_LENGTH)
    : "";
  const sections = links.sections(hasLead);
  const offered = sections.flatMap((section) =>
    section.links.filter((link) => ambiguous.has(link)),
  );
  return { lead, sections, ambiguous: offered, isFound, isWhole };
}

function isInBody({ container }: Scope): boolean {
  return container !== "outside" && container !== "left-out";
}
