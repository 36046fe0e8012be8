import { type Block, type Button, buttons, type Card, note, text } from "../../../cards/card.ts";
import type { FrozenPage } from "../../../course/course.ts";
import { clip, duration } from "../../../format.ts";
import type { RaceArticle } from "../../../reading/document.ts";
import { linksOf } from "../../../wiki/wiki.ts";
import { bold } from "../../../words/text.ts";
import type { Instant } from "../../events.ts";
import { racerLines } from "../cards/board.ts";
import { clockLines } from "../cards/invitation.ts";
import {
  chain,
  countdown,
  dotted,
  TITLE_LENGTH,
  targetLine,
  terms,
  type ViewContext,
  waitingBlocks,
} from "../cards/pieces.ts";
import { IDLE_MS, timeLimitMs } from "../deadlines.ts";
import { mayJustWatch } from "../entries.ts";
import type { Bounce } from "../events.ts";
import { rulesOf } from "../kinds.ts";
import type { PresentedRace } from "../present.ts";
import { cameFrom, type Run } from "../race.ts";
import { passageView } from "./passage-view.ts";
import { type Looking, listView } from "./picker.ts";
import { panelClick, type Viewpoint } from "./viewpoint.ts";

/** A row holds five, and Discord adds Search. */
const ONE_ROW = 4;

const BOUNCE_WORDS: Readonly<Record<Exclude<Bounce, "unpicked">, string>> = {
  missing: "is no longer an article",
  "same-page": "only leads back to this page",
  banned: "leads to a banned article",
  unavailable: "would not load",
};

/** A player's private panel: a passage of the article if that is given, and its links if not. */
export function panel(
  viewpoint: Viewpoint,
  page: FrozenPage,
  looking: Looking,
  at: ViewContext,
  article?: RaceArticle,
): Card {
  const { race, run } = viewpoint;
  const title = clip(page.title, TITLE_LENGTH);
  const route = [race.course.start, ...run.hops.map((hop) => hop.to)];
  const rivals = race.runs.filter(({ racer }) => racer !== undefined);
  const arriving = linksOf(page).findIndex((link) => page.toTarget.includes(link));
  const { prose, caption, picker, turns } = article
    ? passageView(viewpoint, article, looking.passage ?? 0)
    : listView(viewpoint, page, looking);
  const moves = [...runButtons(viewpoint), ...(looking.exits ?? [])];
  const rows = turns.length + moves.length > ONE_ROW ? [turns, moves] : [[...turns, ...moves]];
  return {
    summary: `Hop ${run.hops.length + 1} from ${title}`,
    blocks: [
      ...warningBlocks(viewpoint, looking.idleAt),
      ...prose,
      text(
        targetLine(race),
        ["👣 ", bold("You"), ` · ${chain(route, 400)}`],
        ...rivals.flatMap((rival) => racerLines(race, rival, at)),
        ...clockLines(race),
      ),
      ...(arriving >= 0 ? pinned(viewpoint, arriving) : []),
      note(dotted(`Hop ${run.hops.length + 1} of ${race.course.hopLimit}`, caption)),
      picker,
      ...rows.map((row) => buttons(...row)),
      note(smallPrint(viewpoint)),
    ],
  };
}

export function warningBlocks(viewpoint: Viewpoint, idleAt: number | undefined): Block[] {
  return [...idleBlocks(viewpoint, idleAt), ...bounceBlocks(viewpoint.run)];
}

export function smallPrint({ race, run }: Viewpoint): string {
  return dotted(terms(race, run.practice), "Back costs a hop", ...limitWords(race));
}

export function runButtons(viewpoint: Viewpoint): Button[] {
  const { race, run } = viewpoint;
  const canGoBack = cameFrom(race.course.start, run.hops) !== undefined;
  return [
    ...(canGoBack ? [{ label: "Back", click: panelClick(viewpoint, "back") }] : []),
    { label: "Give up", click: panelClick(viewpoint, "quit") },
    ...(mayJustWatch(race, run)
      ? [{ label: "Just watch", click: panelClick(viewpoint, "watch") }]
      : []),
  ];
}

export function loadingPanel(viewpoint: Viewpoint): Card {
  const summary = `Loading ${clip(viewpoint.run.picked?.link ?? "the page", TITLE_LENGTH)}…`;
  return {
    summary,
    blocks: [
      text(
        [bold(summary)],
        "Your clock is stopped. Picking again costs no hop, and Back is there too.",
      ),
      ...waitingBlocks(viewpoint.race.waitingFor),
      buttons(
        { label: "Look again", click: panelClick(viewpoint, "stay") },
        { label: "Pick again", click: panelClick(viewpoint, "unpick") },
        { label: "Give up", click: panelClick(viewpoint, "quit") },
      ),
    ],
  };
}

/** Give up sits beside Back, and a slip of the thumb must not end a run. */
export function quitPanel(viewpoint: Viewpoint): Card {
  return {
    summary: "Give up?",
    blocks: [
      text([bold("Give up?"), " You finish behind everyone who arrives, and see every route."]),
      buttons(
        { label: "Keep going", click: panelClick(viewpoint, "stay"), style: "primary" },
        { label: "Give up", click: panelClick(viewpoint, "yield"), style: "danger" },
      ),
    ],
  };
}

/** A second pass in a day costs a loss, so it is asked for first. */
export function passPrompt(confirm: Button, ...others: readonly Button[]): Card {
  const words = " Walking away from this drawn course counts as giving up, and so as a rated loss.";
  return {
    summary: "You have used today’s free pass",
    blocks: [text([bold("You have used today’s free pass."), words]), buttons(...others, confirm)],
  };
}

function limitWords(race: PresentedRace): string[] {
  if (!rulesOf(race).realTime) return [];
  return [
    `${duration(IDLE_MS)} without a touch puts you out`,
    `${duration(timeLimitMs(race))} in all`,
  ];
}

function idleBlocks(viewpoint: Viewpoint, idleAt: Instant | undefined): Block[] {
  if (idleAt === undefined) return [];
  return [
    text([
      "⚠️ ",
      bold("Still there?"),
      " Unless you do something, you are out ",
      countdown(idleAt, "soon"),
      ".",
    ]),
    buttons({ label: "Still here", click: panelClick(viewpoint, "stay") }),
  ];
}

function pinned(viewpoint: Viewpoint, link: number): Block[] {
  const label = `🏁 ${clip(viewpoint.race.course.target, 60)}`;
  const button: Button = { label, click: panelClick(viewpoint, "win", link), style: "primary" };
  return [text([bold("The target is on this page.")]), buttons(button)];
}

function bounceBlocks({ bounced }: Run): Block[] {
  if (!bounced || bounced.why === "unpicked") return [];
  const link = clip(bounced.link ?? "That page", TITLE_LENGTH);
  return [text(`⚠️ ${link} ${BOUNCE_WORDS[bounced.why]}. That cost you no hop.`)];
}
