import { z } from "zod";
import type { Graph } from "../graph/graph.ts";
import type { TextDocument } from "../reading/document.ts";
import type { Text } from "../words/text.ts";
import { SECTION_WORDS } from "./words.ts";

/** MediaWiki's limit is 255 bytes. A pasted address may be longer, and is cut down to its title. */
export const MAX_TITLE_LENGTH = 255;

export const Licence = z.object({ name: z.string(), url: z.string().optional() });
export type Licence = z.infer<typeof Licence>;

export const Source = z.object({
  kind: z.enum(["wikipedia", "mediawiki", "pack", "practice"]),
  /** What games store and logs say: "Wikipedia", "the wikispeedia pack". Players get `sourceName`. */
  name: z.string(),
  /** What goes before an encoded title to make its address. A pack has none. */
  articleBase: z.string().optional(),
  /** The UUID of the Kiwix file that the pages come from. Its kind is "pack". */
  snapshot: z.string().optional(),
  /** The terms of its text, where it states them. */
  licence: Licence.optional(),
});
export type Source = z.infer<typeof Source>;

/** A section that is ours, since the page has no heading for it. A pack has only "links". */
export type SectionPart = Exclude<keyof typeof SECTION_WORDS, "screen">;

export interface Section {
  /** Its heading, or its part's name in English. Players get `sectionName`. */
  readonly name: string;
  readonly part?: SectionPart;
  /** Titles as the page names them, so some are redirects. Each appears once on a page. */
  readonly links: readonly string[];
}

export interface Page {
  /** The canonical title, with spaces. */
  readonly title: string;
  /** The first paragraph, as plain text. */
  readonly lead: string;
  /** The lead first, then the rest in reading order. None is empty. */
  readonly sections: readonly Section[];
  /** The links that the wiki marks as leading to disambiguation pages. */
  readonly ambiguous: readonly string[];
}

/** An article's whole text. The document's links are the page's, in the same order. */
export interface ArticleText {
  readonly page: Page;
  readonly document: TextDocument;
}

/** What a wiki can say of an article without reading its page. */
export interface Article {
  readonly title: string;
  /** One line. Empty when the wiki has none. */
  readonly description: string;
  readonly isDisambiguation: boolean;
  /** The titles that redirect to it. */
  readonly aliases: readonly string[];
}

/** A request's priority, highest first. It decides how much of the wiki's rate limit it may use. */
export type Priority = "racer" | "player" | "setup" | "spare";

/** One wiki in one language. Each call is one attempt, and fails with a `ServiceError`. */
export interface Wiki {
  readonly source: Source;
  readonly lang: string;
  /** Follows redirects. Undefined when there is no such article. */
  page(title: string, priority: Priority): Promise<Page | undefined>;
  text(title: string, priority: Priority): Promise<ArticleText | undefined>;
  /** The canonical title of each typed title, or undefined where it names no article. */
  canonical(typed: readonly string[]): Promise<readonly (string | undefined)[]>;
  /** Like `canonical`, with what a course needs to know of each article. */
  lookUp(typed: readonly string[]): Promise<readonly (Article | undefined)[]>;
  /** Whether any article links to this canonical title, directly or through a redirect. */
  isLinkedTo(title: string): Promise<boolean>;
  /** What may have been meant by a title that names no article, best first. */
  near(title: string): Promise<readonly string[]>;
  /** Titles to draw a course from, in random order. */
  wellKnown(random: () => number): Promise<readonly string[]>;
  /** Titles for a half-typed one. Never fails, and never waits for the allowance. */
  complete(typed: string): Promise<readonly string[]>;
  /** The articles that best match a question, best first. */
  search(words: string): Promise<readonly string[]>;
  /** How long until a priority, by default "setup", has room for another race. 0 means now. */
  roomInMs(priority?: Priority): Promise<number>;
  /** Only a wiki on disk knows all its links. */
  readonly graph?: Graph;
}

/** The configured wiki in a language. A pack has one language, and ignores the argument. */
export type Wikis = (lang: string) => Wiki;

export function ownSection(part: SectionPart, links: readonly string[]): Section {
  return { name: SECTION_WORDS[part].english, part, links };
}

export function sectionName({ name, part }: Pick<Section, "name" | "part">): Text {
  return part ? SECTION_WORDS[part] : name;
}

export function linksOf(page: Page): readonly string[] {
  // Every hop calls this, and flatMap takes twenty times as long on a big page.
  return Array.of<string>().concat(...page.sections.map((section) => section.links));
}

/** Parentheses and asterisks are encoded too, since chat markup gives them a meaning. */
export function articleUrl(source: Source, title: string): string | undefined {
  if (source.articleBase === undefined) return undefined;
  const path = encodeURIComponent(title.replaceAll(" ", "_").toWellFormed()).replace(
    /[()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return source.articleBase + path;
}
