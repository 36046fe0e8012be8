import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { html } from "hono/html";
import { getMimeType } from "hono/utils/mime";
import { inWords, type Locale } from "../../core/words/text.ts";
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
  if (!ASSET.test(path)) fail(404, WORDS.notFound);
  const body = await readFile(join(BUILT, path), "utf8").catch(() => fail(404, WORDS.notFound));
  return c.body(body, 200, {
    "content-type": getMimeType(path) ?? "",
    "cache-control": "no-cache",
  });
}

/** `root` leads from this address to the page's own, since a proxy may serve it in a folder. */
export async function servePage(
  c: RequestContext,
  locales: readonly Locale[],
  root: string,
  status: 200 | 404 = 200,
): Promise<Response> {
  const { locale } = c.var;
  const shown = Object.entries(locale.messages).filter(([id]) => id.startsWith(PAGE_CATALOGUES));
  const handed = JSON.stringify({ tag: locale.tag, messages: Object.fromEntries(shown) });
  const page = await html`<!doctype html>
    <html lang="${locale.tag}" data-locale="${handed}" data-tags="${locales.map(({ tag }) => tag).join(" ")}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <base href="${root}" />
        <title>wikirace</title>
        <link rel="icon" href="assets/icon.svg" />
        <link rel="stylesheet" href="assets/main.css" />
        <script type="module" src="assets/main.js"></script>
      </head>
      <body>
        <noscript>${inWords(WORDS.needsScript, locale)}</noscript>
        <div id="app"></div>
      </body>
    </html>`;
  return c.html(page, status);
}
