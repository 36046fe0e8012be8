import {
  type Block,
  type Button,
  buttons,
  type Card,
  card,
  heading,
  note,
  text,
} from "../../../cards/card.ts";
import { chain, countdown, nameOf, TITLE_LENGTH } from "../../../cards/pieces.ts";
import type { FrozenPage } from "../../../course/course.ts";
import { clip } from "../../../format.ts";
import type { RaceArticle } from "../../../reading/document.ts";
import { articleUrl, linksOf } from "../../../wiki/wiki.ts";
import { bold, dotted, sentences, type Text } from "../../../words/text.ts";
import { waitingBlock } from "../../causes.ts";
import type { Instant } from "../../events.ts";
import { numberToBeat } from "../cards/board.ts";
import { modeLine, targetLine, terms, titleOf, warningLine } from "../cards/course.ts";
import { buttonHints, clockLine, endsText, joinTimeText } from "../cards/invitation.ts";
import { progress, routeOf } from "../cards/runs.ts";
import { chooserOf } from "../modes/index.ts";
import { raceButtons } from "../offers.ts";
import type { PresentedRace } from "../present.ts";
import { canGoBack, hasMoved, isRunning, type Run } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import { passageView } from "./passage-view.ts";
import { type Looking, listView } from "./picker.ts";
import { panelButton, panelClick, type Viewpoint } from "./viewpoint.ts";
import { PANEL_WORDS as WORDS } from "./words.ts";

/** A row holds five, and Discord adds Search. */
const ONE_ROW = 4;

/** The hop limit is named again once so few hops are left. */
const FEW_HOPS = 3;

/** The characters that the routes share. */
const ROUTES_LENGTH = 900;

const OTHERS_SHOWN = 3;

/** A player's private panel: a passage of the article if that is given, and its links if not. */
export function panel(
  viewpoint: Viewpoint,
  page: FrozenPage,
  looking: Looking,
  article?: RaceArticle,
): Card {
  const { race, run } = viewpoint;
  const title = clip(page.title, TITLE_LENGTH);
  const [hop, limit] = [run.hops.length + 1, race.course.hopLimit];
  const isFirst = hop === 1;
  const when = endsText(race);
  const arriving = linksOf(page).findIndex((link) => page.toTarget.includes(link));
  const { prose, caption, picker, turns } = article
    ? passageView(viewpoint, article, looking.passage ?? 0)
    : listView(viewpoint, page, looking);
  const moves = [...runButtons(viewpoint), ...(looking.exits ?? [])];
  const rows = turns.length + moves.length > ONE_ROW ? [turns, moves] : [[...turns, ...moves]];
  return card(
    WORDS.summary({ hop, title }),
    ...warningBlocks(viewpoint, looking.idleAt),
    // A description is a sentence, which the page's title would seem to go on with.
    isFirst && text(targetLine(race), modeLine(race), warningLine(race)),
    text(
      !isFirst && targetLine(race, false),
      dotted(
        ["📍 ", { text: title, url: articleUrl(race.source, page.title), bold: true }],
        limit - hop < FEW_HOPS ? WORDS.hopOf({ hop, limit }) : WORDS.hop({ hop }),
        !isFirst && !!race.clue?.growsIn && WORDS.clueGrowsIn({ hops: race.clue.growsIn }),
        when && WORDS.ends({ when }),
      ),
    ),
    ...prose,
    !(isFirst && race.rules.realTime) && text(...routeLines(race), ...leaderLines(race, looking)),
    ...(chooserOf(race)?.ownBlocks(race) ?? []),
    ...(arriving >= 0 ? pinned(viewpoint, arriving) : []),
    !!caption && note(caption),
    picker,
    ...rows.map((row) => buttons(...row)),
    isFirst && note(smallPrint(race)),
  );
}

/** The viewer's own route, and each racer's as far as they may see it. */
export function routeLines(race: PresentedRace): Text[] {
  const own = race.runs.filter(
    ({ runner, moves, isShared }) => (isShared || runner === race.viewer) && moves > 0,
  );
  const runs = [...own, ...race.runs.filter(({ racer }) => racer !== undefined)];
  return runs.map((run) => {
    const name = bold(run.runner === race.viewer ? WORDS.you : nameOf(run, { names: new Map() }));
    const route =
      run.hops.length > 0 && chain(routeOf(race, run), ROUTES_LENGTH / Math.max(2, runs.length));
    return WORDS.routeOf({ name, route: dotted(route, run.racer && racerNews(race, run)) });
  });
}

/** In a race against the clock, a panel may hide the board, so it says how the leading others stand. */
function leaderLines(race: PresentedRace, { names = new Map() }: Looking): Text[] {
  if (!race.rules.byArrival) return [];
  return race.ranked
    .filter(({ racer, runner }) => racer === undefined && runner !== race.viewer)
    .toSorted((a, b) => a.place - b.place || b.moves - a.moves)
    .slice(0, OTHERS_SHOWN)
    .map((run) => WORDS.routeOf({ name: bold(nameOf(run, { names })), route: progress(run) }));
}

function racerNews(race: PresentedRace, run: SeenRun): Text | false {
  const isSeenWhole = !isRunning(run) && run.status !== "sealed" && run.hops.length === run.moves;
  if (isSeenWhole || race.rules.byArrival) return progress(run);
  return race.rules.realTime ? run.hops.length === 0 && "🔒" : numberToBeat(run);
}

/** Said once, under the first panel. */
export function smallPrint(race: PresentedRace): Text {
  return dotted(terms(race), WORDS.backCostsAHop);
}

export function warningBlocks(viewpoint: Viewpoint, idleAt: Instant | undefined): Block[] {
  const { race, run } = viewpoint;
  const { why } = race.ends ?? {};
  const hurry =
    why === "last-call"
      ? ["⏱️ ", bold(WORDS.lastCall)]
      : why === "time-called" && clockLine(race, { names: new Map() });
  return [
    ...(idleAt === undefined ? [] : idleBlocks(viewpoint, idleAt)),
    ...(hurry ? [text(hurry)] : []),
    ...bounceBlocks(run),
  ];
}

/** Before a first move there is nothing to give up, and a shared run is nobody's to give up. */
export function runButtons(viewpoint: Viewpoint): Button[] {
  const { race, run } = viewpoint;
  return [
    canGoBack(race, run) && panelButton(viewpoint, "back", "back"),
    !run.isShared &&
      (hasMoved(run)
        ? panelButton(viewpoint, "giveUp", "quit")
        : race.rules.realTime && panelButton(viewpoint, "justWatch", "watch")),
  ].filter((button) => button !== false);
}

/** What a player sees until the course appears. Play is for a chat that could not redraw it. */
export function countdownPanel(viewpoint: Viewpoint): Card {
  const { race } = viewpoint;
  const go = race.offers.filter(({ name, usable }) => name === "go" && usable);
  return card(
    titleOf(race),
    heading(titleOf(race)),
    text(modeLine(race), joinTimeText(race), ...buttonHints(go)),
    buttons(
      panelButton(viewpoint, "play", "stay"),
      ...raceButtons(race, go),
      ...runButtons(viewpoint),
    ),
    note(terms(race)),
  );
}

export function loadingPanel(viewpoint: Viewpoint): Card {
  const { race, run } = viewpoint;
  const link = run.picked?.link;
  const summary = link ? WORDS.loading({ title: clip(link, TITLE_LENGTH) }) : WORDS.loadingBack;
  return card(
    summary,
    text(bold(summary), chooserOf(race)?.status(race, { names: new Map() }) ?? WORDS.pickingAgain),
    waitingBlock(race.waitingFor),
    buttons(
      panelButton(viewpoint, "lookAgain", "stay"),
      !run.isShared && panelButton(viewpoint, "pickAgain", "unpick"),
      !run.isShared && panelButton(viewpoint, "giveUp", "quit"),
    ),
  );
}

/** Give up sits beside Back, and a slip of the thumb must not end a run. */
export function giveUpQuestion(viewpoint: Viewpoint): Card {
  return card(
    WORDS.giveUp,
    text(sentences(bold(WORDS.giveUp), WORDS.givingUp)),
    buttons(
      { ...panelButton(viewpoint, "keepGoing", "stay"), style: "primary" },
      { ...panelButton(viewpoint, "giveUp", "yield"), style: "danger" },
    ),
  );
}

function idleBlocks(viewpoint: Viewpoint, idleAt: Instant): Block[] {
  const when = countdown(idleAt, WORDS.soon);
  return [
    text(sentences("⚠️", bold(WORDS.stillThere), WORDS.outSoon({ when }))),
    buttons(panelButton(viewpoint, "stillHere", "stay")),
  ];
}

function pinned(viewpoint: Viewpoint, link: number): Block[] {
  const label = `🏁 ${clip(viewpoint.race.course.target, 60)}`;
  const button: Button = { label, click: panelClick(viewpoint, "win", link), style: "primary" };
  return [text(bold(WORDS.targetIsHere)), buttons(button)];
}

function bounceBlocks({ bounced }: Run): Block[] {
  if (!bounced || bounced.why === "unpicked") return [];
  const link = bounced.link === undefined ? WORDS.thatPage : clip(bounced.link, TITLE_LENGTH);
  return [text(sentences("⚠️", WORDS[bounced.why]({ link }), WORDS.costNoHop))];
}
