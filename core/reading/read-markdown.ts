import { Marked, type MarkedToken, type Token } from "marked";
import { type Content, tooMuchMarkup } from "./content.ts";
import { parseHtml } from "./html-tree.ts";
import { readTree } from "./read-html.ts";

/** Lines and marks. Each takes several times as long to read as a tag of HTML does. */
const MAX_MARKS = 100_000;

/** Settings for a site generator, which would read as a rule and a heading. */
const FRONT_MATTER = /^---\r?\n\w+:.{0,5000}?\n---(?=\r?\n)/s;

/** Anything else in angle brackets is more likely text, such as <your-key> or List<String>. */
const HTML_TAG =
  /^\s*<(!--|\/?(a|abbr|b|br|center|code|d[dlt]|del|details|div|em|h[1-6r]|i|img|ins|kbd|li|mark|[ou]l|p|pre|r[pt]|ruby|script|small|span|strike|strong|style|su[bp]|summary|t[dhr]|table|tbody|tfoot|thead)[\s/>])/i;
/** In capitals, these are more likely the types of List<S> and List<U>. */
const SMALL_HTML_TAG = /^<\/?[su]>/;

const markdown = new Marked({
  renderer: {
    html: ({ text }) =>
      HTML_TAG.test(text) || SMALL_HTML_TAG.test(text) ? text : text.replaceAll("<", "&lt;"),
  },
  // False leaves the mark to marked, and undefined makes it text.
  tokenizer: {
    // One tilde is a range or a subscript, as in "5~10 or 20~30" and "H~2~O".
    del: (source) => (source.startsWith("~~") ? false : undefined),
    // 2*3*4 is a product.
    emStrong: (source, _, before = "") =>
      /^\d\*\d/.test(before + source.slice(0, 2)) ? undefined : false,
    // "[^1]: Net." is a footnote, and no link's address.
    def: (source) => (source.startsWith("[^") ? undefined : false),
  },
});

/** Markdown or plain text, which is what llms.txt is and often points to. */
export function readMarkdown(text: string, url: string): Content {
  if (text.split(/[\n`*|[]/, MAX_MARKS).length === MAX_MARKS) throw tooMuchMarkup();
  return readTree(parseHtml(toHtml(text.replace(FRONT_MATTER, ""))).root, url);
}

function toHtml(text: string): string {
  try {
    const tokens = markdown.lexer(text);
    titleLinks(tokens);
    return markdown.parser(tokens);
  } catch (error) {
    // Quotes or lists nested by the thousand overflow the stack.
    throw error instanceof RangeError ? tooMuchMarkup() : error;
  }
}

/** Makes a link's title of the note that llms.txt puts after it: `[Plans](/plans): What we charge`. */
function titleLinks(tokens: readonly Token[]): void {
  // With no extensions, every token is one of marked's own.
  for (const [at, token] of (tokens as readonly MarkedToken[]).entries()) {
    if (token.type === "list") titleLinks(token.items);
    else if (token.type !== "link") titleLinks(("tokens" in token && token.tokens) || []);
    else if (tokens[at + 1]?.raw.startsWith(": ")) {
      const note = tokens.slice(at + 1, at + 10).map(({ raw }) => raw);
      token.title = token.text + note.join("").replace(/[\n[].*/s, "");
    }
  }
}
