import { type Content, MAX_BLOCKS, passageOf } from "../reading/content.ts";
import { htmlContent, markdownContent } from "../reading/hunt-pages.ts";
import { type HtmlContent, readRefresh } from "../reading/read-html.ts";
import { Unreadable } from "../reading/unreadable.ts";
import { siteOf } from "../reading/web-address.ts";
import { MAX_REDIRECTS } from "./download.ts";
import type { WebPage } from "./fetcher.ts";

/** For one page, with the frames inside its frames. Old manuals have three or four. */
const MAX_FRAMES = 8;

/** A page with less text than this is only a notice that it has moved. */
const NOTICE_LENGTH = 400;

interface WholePage extends Content {
  /** After redirects and refreshes. */
  readonly url: string;
}

/** Runs a download, so that the caller can time it. */
type Timed = (fetching: () => Promise<WebPage>) => Promise<WebPage>;

/** What a browser would show for a page: where its refreshes lead, with its frames filled in. */
export function wholePage(first: WebPage, timed: Timed): Promise<WholePage> {
  const opened = new Set([first.url]);
  let framesLeft = MAX_FRAMES;

  async function read(page: WebPage, refreshes: number): Promise<WholePage> {
    const content: HtmlContent = page.isHtml
      ? await htmlContent(page.text, page.url)
      : { ...(await markdownContent(page.text, page.url)), frames: [], refresh: undefined };
    const refresh = readRefresh(page.refresh, page.url) ?? content.refresh;
    const whole = (): Promise<WholePage> => withFrames(page, content);
    if (!refresh) return whole();

    const { address, delaySeconds } = refresh;
    const isNotice = content.blocks.map(passageOf).join("").length < NOTICE_LENGTH;
    // A page that reloads itself keeps its news fresh, or else checks that its cookie comes back.
    if (address === page.url && !(isNotice && page.hasCookies && refreshes === 0)) return whole();
    if (!isNotice && delaySeconds > 0) {
      return withFrames(page, { ...content, links: [...content.links, { address, title: "" }] });
    }
    if (refreshes === MAX_REDIRECTS) {
      throw new Unreadable("too-many-redirects", { limit: MAX_REDIRECTS });
    }
    return read(await timed(() => page.follow(address)), refreshes + 1);
  }

  /** A frame that cannot be read is left out, unless the page has nothing else to show. */
  async function withFrames(page: WebPage, content: HtmlContent): Promise<WholePage> {
    const isOwn = (address: string): boolean => siteOf(address) === siteOf(page.url);
    const own = [...new Set(content.frames)].filter((frame) => isOwn(frame) && !opened.has(frame));
    const frames = own.slice(0, framesLeft);
    framesLeft -= frames.length;
    for (const frame of frames) opened.add(frame);
    const results = await Promise.allSettled(
      frames.map(async (frame) => read(await timed(() => page.follow(frame)), 0)),
    );
    const failures = results.flatMap((each) => (each.status === "rejected" ? [each.reason] : []));
    for (const failure of failures) if (!(failure instanceof Unreadable)) throw failure;
    const parts = [content, ...results.flatMap((each) => ("value" in each ? [each.value] : []))];
    const blocks = parts.flatMap((part) => part.blocks).slice(0, MAX_BLOCKS);
    const links = parts.flatMap((part) => part.links);
    if (blocks.length + links.length === 0) {
      const foreign = content.frames.find((frame) => !isOwn(frame));
      if (failures[0]) throw failures[0];
      if (foreign) throw new Unreadable("off-site", { host: new URL(foreign).host });
    }
    return { url: page.url, title: parts.find(({ title }) => title)?.title ?? "", blocks, links };
  }

  return read(first, 0);
}
