import { type Button, type Picker, text } from "../../../cards/card.ts";
import type { FrozenPage } from "../../../course/course.ts";
import { foldText, searchFor } from "../../../fold-text.ts";
import { clip } from "../../../format.ts";
import { opening } from "../../../wiki/first-sentence.ts";
import { sentences, type Text } from "../../../words/text.ts";
import { creditText, type PageView } from "./page-view.ts";
import {
  jumpsFrom,
  type ListedLink,
  listLinks,
  SCREEN_LIMITS,
  type ScreenLimit,
  screenful,
  screensOf,
} from "./screens.ts";
import { panelButton, panelClick, type Viewpoint } from "./viewpoint.ts";
import { PANEL_WORDS as WORDS } from "./words.ts";

/** Much more would push the links off a phone's screen. */
const LEAD_LENGTH = 220;

export interface Looking {
  /** Whether to show a passage in place of the list. By default, as the player last chose. */
  readonly reads?: boolean | undefined;
  readonly passage?: number | undefined;
  readonly screen?: number | undefined;
  readonly search?: string | undefined;
  /** When the player will be put out for idling, if that is near. */
  readonly idleAt?: number | undefined;
  /** The other players' names, where the panel shows any. */
  readonly names?: ReadonlyMap<string, string> | undefined;
  /** The ways to go on with this run somewhere else. */
  readonly exits?: readonly Button[] | undefined;
}

/** A page's lead, over one screen of its links or a search's matches. */
export function listView(viewpoint: Viewpoint, page: FrozenPage, looking: Looking): PageView {
  const { platform } = viewpoint.race.place;
  const { source } = viewpoint.race;
  const lead = page.lead && sentences(opening(page.lead, LEAD_LENGTH), creditText(source));
  return {
    prose: lead ? [text(lead)] : [],
    ...pickerOf(viewpoint, page, SCREEN_LIMITS[platform], looking),
    // A browser shows the article by itself.
    turns: platform === "web" ? [] : [panelButton(viewpoint, "read", "read", looking.passage)],
  };
}

function pickerOf(
  viewpoint: Viewpoint,
  page: FrozenPage,
  limit: ScreenLimit,
  looking: Looking,
): Pick<PageView, "picker" | "caption"> {
  const all = listLinks(page);
  const screens = screensOf(all, limit);
  const current = screens[looking.screen ?? 0] ? (looking.screen ?? 0) : 0;
  const { search = "" } = looking;
  const isMatch = searchFor(search);
  const matches = foldText(search) ? all.filter(({ title }) => isMatch(title)) : undefined;
  const listed = matches ? screenful(matches, limit) : (screens[current]?.links ?? []);
  // After a search there must be a way back to the whole page, even if it is one screen.
  const jumps = matches && screens.length === 1 ? [0] : jumpsFrom(current, screens.length);
  const picker: Picker = {
    type: "picker",
    links: listed.map(({ title, section, index }) => ({
      label: title,
      section,
      click: panelClick(viewpoint, "pick", index),
    })),
    screens: jumps.map((i) => ({
      label: screens[i]?.label ?? "",
      click: panelClick(viewpoint, "jump", i),
      current: !matches && i === current,
    })),
    search: panelClick(viewpoint, "search", current),
  };
  return { picker, caption: captionOf(all.length, listed.length, matches, search) };
}

function captionOf(
  total: number,
  listed: number,
  matches: readonly ListedLink[] | undefined,
  search: string,
): Text | undefined {
  if (total === 0) return WORDS.noLinks;
  if (!matches) return listed < total ? WORDS.someLinks({ listed, total }) : undefined;
  const found = { matches: matches.length, total, listed, search: clip(search.trim(), 60) };
  return matches.length > listed ? WORDS.firstMatches(found) : WORDS.matches(found);
}
