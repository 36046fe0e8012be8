import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { html } from "hono/html";
import { getMimeType } from "hono/utils/mime";
import { inWords } from "../../core/words/text.ts";
import { fail, type RequestContext } from "./context.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

const BUILT = join(
  dirname(createRequire(import.meta.url).resolve("#package.json")),
  "dist/bot/web/page",
);

/** How the names of the front end's catalogues begin. It is sent no other words. */
const PAGE_CATALOGUES = "page";

const ASSET = /^[a-z-]+\.(js|css|svg)$/;

export async function serveAsset(c: RequestContext, path: string): Promise<Response> {
  const body = ASSET.test(path) ? await read(path) : undefined;
  if (body === undefined) fail(404, WORDS.notFound);
  return c.body(body, 200, {
    "content-type": getMimeType(path) ?? "",
    "cache-control": "no-cache",
  });
}

/** `root` leads from this address to the page's own, since a proxy may serve it in a folder. */
export async function servePage(
  c: RequestContext,
  root: string,
  status: 200 | 404 = 200,
): Promise<Response> {
  const template = await read("index.html");
  if (template === undefined) fail(503, WORDS.notBuilt);
  const { locale } = c.var;
  const shown = Object.entries(locale.messages).filter(([id]) => id.startsWith(PAGE_CATALOGUES));
  const blanks: Record<string, string> = {
    root,
    lang: locale.tag,
    locale: JSON.stringify({ tag: locale.tag, messages: Object.fromEntries(shown) }),
    needsScript: inWords(WORDS.needsScript, locale),
  };
  const fill = (_: string, name: string): string => String(html`${blanks[name]}`);
  return c.html(template.replace(/%(\w+)%/g, fill), status);
}

function read(path: string): Promise<string | undefined> {
  return readFile(join(BUILT, path), "utf8").catch(() => undefined);
}
