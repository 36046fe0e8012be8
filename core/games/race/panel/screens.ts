import { SCREEN_SIZE } from "../../../cards/card.ts";
import { clip } from "../../../format.ts";
import type { Platform } from "../../../place.ts";
import { type Page, sectionName } from "../../../wiki/wiki.ts";
import { SECTION_WORDS } from "../../../wiki/words.ts";
import { listOf } from "../../../words/quantities.ts";
import { inWords, joined, type Text } from "../../../words/text.ts";

export interface ListedLink {
  readonly title: string;
  /** The links of one section share the very same text. */
  readonly section: Text;
  /** Its position on the page. */
  readonly index: number;
}

interface Screen {
  readonly label: Text;
  readonly links: readonly ListedLink[];
}

/** The most that one screen holds: so many links, and so many bytes of them. */
export interface ScreenLimit {
  readonly links: number;
  readonly bytes: number;
}

export const SCREEN_LIMITS: Readonly<Record<Platform, ScreenLimit>> = {
  /** Half of what a message may weigh, which is 100 English titles or about 60 Thai ones. */
  discord: { links: SCREEN_SIZE, bytes: 4500 },
  /** With their options around them, these fit the 20 KB that Socket Mode takes, and no title is cut. */
  slack: { links: SCREEN_SIZE, bytes: 9000 },
  /** A browser can list a whole page, and filters it as the player types. */
  web: { links: Infinity, bytes: Infinity },
};

/** What a link weighs in a Discord select, besides its title. */
const OPTION_BYTES = 14;

const NAME_LENGTH = 29;

/** A Discord select holds 25 options. */
export const MAX_JUMPS = 25;

export function listLinks(page: Page): ListedLink[] {
  // Every click calls this, and flatMap is slow on a big page.
  const listed: ListedLink[] = [];
  for (const section of page.sections) {
    const name = sectionName(section);
    for (const title of section.links) listed.push({ title, section: name, index: listed.length });
  }
  return listed;
}

/**
 * A page's links in screens. The first is full, since most picks are made from it. Each of the others
 * ends where a section does, unless that would leave it half empty or make too many screens.
 */
export function screensOf(links: readonly ListedLink[], limit: ScreenLimit): Screen[] {
  const bySection = cut(links, limit, true);
  const screens = bySection.length <= MAX_JUMPS ? bySection : cut(links, limit, false);
  return screens.map((screen) => ({ label: labelOf(screen), links: screen }));
}

/** As many links as one screen holds, starting at `from`. */
export function screenful(
  links: readonly ListedLink[],
  limit: ScreenLimit,
  from = 0,
): ListedLink[] {
  const screen = links.slice(from, from + limit.links);
  let bytes = 0;
  const over = screen.findIndex(({ title }) => {
    bytes += OPTION_BYTES + Buffer.byteLength(title);
    return bytes > limit.bytes;
  });
  return over < 0 ? screen : screen.slice(0, Math.max(1, over));
}

/** The screens that the jump select offers: all, or on a vast page both ends and those nearby. */
export function jumpsFrom(current: number, total: number): number[] {
  const all = Array.from({ length: total }, (_, i) => i);
  const distance = (i: number): number => (i === 0 || i === total - 1 ? 0 : Math.abs(i - current));
  const near = all.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_JUMPS);
  return total > 1 ? near.sort((a, b) => a - b) : [];
}

function cut(
  links: readonly ListedLink[],
  limit: ScreenLimit,
  atSections: boolean,
): ListedLink[][] {
  const screens: ListedLink[][] = [];
  for (let from = 0; from < links.length; ) {
    const screen = screenful(links, limit, from);
    const split = links[from + screen.length]?.section;
    const whole = screen.findLastIndex(({ section }) => section !== split) + 1;
    const length = atSections && from > 0 && whole >= screen.length / 2 ? whole : screen.length;
    screens.push(screen.slice(0, length));
    from += length;
  }
  return screens;
}

function labelOf(screen: readonly ListedLink[]): Text {
  const names = [...new Set(screen.map(({ section }) => section))].map(
    (name): Text =>
      (locale) =>
        clip(inWords(name, locale), NAME_LENGTH),
  );
  const sections =
    names.length > 2 ? joined(" … ", [names[0], names.at(-1)]) : listOf(names, "narrow");
  const first = (screen[0]?.index ?? 0) + 1;
  return SECTION_WORDS.screen({ sections, first, last: first + screen.length - 1 });
}
