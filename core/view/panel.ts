import { foldText } from "../fold-text.ts";
import type { Bounce } from "../race/events.ts";
import { cameFrom, type Run } from "../race/race.ts";
import type { SeenRace } from "../race/sealing.ts";
import type { FrozenPage } from "../wiki/course.ts";
import { opening } from "../wiki/first-sentence.ts";
import { racerLines } from "./board.ts";
import {
  type Block,
  type Button,
  bold,
  buttons,
  type Card,
  heading,
  note,
  type Picker,
  SCREEN_SIZE,
  text,
} from "./card.ts";
import { type PanelClick, writeClick } from "./click.ts";
import { clip, count } from "./format.ts";
import { jumpsFrom, type ListedLink, listLinks, screensOf } from "./screens.ts";
import {
  chain,
  dotted,
  type Setting,
  TITLE_LENGTH,
  targetLine,
  terms,
  waitingBlocks,
} from "./words.ts";

/** A player's own run, with the race as they may see it. */
export interface Seat {
  readonly race: SeenRace;
  readonly run: Run;
}

export interface Looking {
  readonly screen?: number | undefined;
  readonly search?: string | undefined;
}

/** Much more would push the links off a phone's screen. */
const LEAD_LENGTH = 300;

const BOUNCE_WORDS: Readonly<Record<Bounce, string>> = {
  missing: "is no longer an article",
  "same-page": "only leads back to this page",
  banned: "leads to a banned article",
  unavailable: "would not load",
};

export function panelClick({ race, run }: Seat, verb: PanelClick["do"], n = 0): string {
  return writeClick({ do: verb, game: race.id, player: run.runner, hop: run.hops.length + 1, n });
}

/** A player's private link picker. */
export function panel(seat: Seat, page: FrozenPage, looking: Looking, at: Setting): Card {
  const { race, run } = seat;
  const all = listLinks(page);
  const title = clip(page.title, TITLE_LENGTH);
  const route = [race.course.start, ...run.hops.map((hop) => hop.to)];
  const rivals = race.runs.filter(({ racer }) => racer !== undefined);
  const arriving = all.find((link) => page.toTarget.includes(link.title));
  const { picker, caption } = pickerOf(seat, page, all, looking);
  const canGoBack = cameFrom(race.course.start, run.hops) !== undefined;
  return {
    summary: `Hop ${run.hops.length + 1} from ${title}`,
    blocks: [
      ...bounceBlocks(run),
      heading(title),
      ...(page.lead ? [text(opening(page.lead, LEAD_LENGTH))] : []),
      text(
        targetLine(race),
        ["👣 ", bold("You"), ` · ${chain(route, 400)}`],
        ...rivals.flatMap((rival) => racerLines(race, rival, at)),
      ),
      ...(arriving ? pinned(seat, arriving) : []),
      note(dotted(`Hop ${run.hops.length + 1} of ${race.course.hopLimit}`, caption)),
      picker,
      buttons(...(canGoBack ? [{ label: "Back", click: panelClick(seat, "back") }] : []), {
        label: "Give up",
        click: panelClick(seat, "quit"),
      }),
      note(terms(race, run.practice)),
    ],
  };
}

export function loadingPanel(seat: Seat): Card {
  const summary = `Loading ${clip(seat.run.picked?.link ?? "the page", TITLE_LENGTH)}…`;
  return {
    summary,
    blocks: [
      text([bold(summary)], "Your clock is stopped."),
      ...waitingBlocks(seat.race.waitingFor),
      buttons({ label: "Look again", click: panelClick(seat, "stay") }),
    ],
  };
}

/** Give up sits beside Back, and a slip of the thumb must not end a run. */
export function quitPanel(seat: Seat): Card {
  return {
    summary: "Give up?",
    blocks: [
      text([bold("Give up?"), " You finish behind everyone who arrives, and see every route."]),
      buttons(
        { label: "Keep going", click: panelClick(seat, "stay"), style: "primary" },
        { label: "Give up", click: panelClick(seat, "yield"), style: "danger" },
      ),
    ],
  };
}

function pinned(seat: Seat, link: ListedLink): Block[] {
  const label = `🏁 ${clip(seat.race.course.target, 60)}`;
  const button: Button = { label, click: panelClick(seat, "win", link.index), style: "primary" };
  return [text([bold("The target is on this page.")]), buttons(button)];
}

function bounceBlocks({ bounced }: Run): Block[] {
  if (!bounced) return [];
  const link = clip(bounced.link ?? "That page", TITLE_LENGTH);
  return [text(`⚠️ ${link} ${BOUNCE_WORDS[bounced.why]}. That cost you no hop.`)];
}

function pickerOf(
  seat: Seat,
  page: FrozenPage,
  all: readonly ListedLink[],
  looking: Looking,
): { picker: Picker; caption: string } {
  // A browser can list a whole page, and filters it as the player types.
  const size = seat.race.place.platform === "web" ? Infinity : SCREEN_SIZE;
  const screens = screensOf(page, size);
  const current = screens[looking.screen ?? 0] ? (looking.screen ?? 0) : 0;
  const words = foldText(looking.search ?? "")
    .split(" ")
    .filter(Boolean);
  const matches =
    words.length > 0
      ? all.filter(({ title }) => words.every((word) => foldText(title).includes(word)))
      : undefined;
  const listed = matches?.slice(0, size) ?? screens[current]?.links ?? [];
  // After a search there must be a way back to the whole page, even if it is one screen.
  const jumps = matches && screens.length === 1 ? [0] : jumpsFrom(current, screens.length);
  const picker: Picker = {
    type: "picker",
    links: listed.map(({ title, section, index }) => ({
      label: title,
      section,
      click: panelClick(seat, "pick", index),
    })),
    screens: jumps.map((i) => ({
      label: screens[i]?.label ?? "",
      click: panelClick(seat, "jump", i),
      current: !matches && i === current,
    })),
    search: panelClick(seat, "search", current),
  };
  return { picker, caption: captionOf(all.length, picker.links.length, matches, looking) };
}

function captionOf(
  total: number,
  listed: number,
  matches: readonly ListedLink[] | undefined,
  { search = "" }: Looking,
): string {
  if (total === 0) return "This page has no links. Go back.";
  if (!matches) {
    return listed < total ? `${listed} of ${count(total, "link")}` : count(total, "link");
  }
  const more = matches.length > listed ? `; these are the first ${listed}` : "";
  return `${matches.length} of ${count(total, "link")} with “${clip(search.trim(), 60)}”${more}`;
}
