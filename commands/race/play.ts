import { say, text } from "../../core/cards/card.ts";
import type { PanelClick } from "../../core/cards/click.ts";
import type { Refusal } from "../../core/games/game-type.ts";
import type { RaceAction } from "../../core/games/race/actions.ts";
import { PANEL_LABEL } from "../../core/games/race/cards/pieces.ts";
import { lookPanel } from "../../core/games/race/panel/finish-panel.ts";
import { passPrompt, quitPanel } from "../../core/games/race/panel/panel.ts";
import type { Looking } from "../../core/games/race/panel/picker.ts";
import type { Viewpoint } from "../../core/games/race/panel/viewpoint.ts";
import { panelClick } from "../../core/games/race/panel/viewpoint.ts";
import { isRunning, type Race } from "../../core/games/race/race.ts";
import { spaceOf } from "../../core/place.ts";
import { act, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Reply } from "../command.ts";
import { Refused, RULE_WORDS } from "../refusals.ts";
import { analysisFor, pageOf, panelAfterPick, panelOf, viewpointOf } from "./panel.ts";
import { FREE_PASS_WORDS, walkAway } from "./walk-away.ts";

/** A search matches titles, so a longer one can match nothing. */
const MAX_SEARCH_LENGTH = 255;

/** The buttons that choose between reading and the list, for this page and those after it. */
const CHOICES: Partial<Record<PanelClick["do"], boolean>> = { read: true, list: false };

/** A click on a panel. Whatever it claims, the log and the frozen page decide. */
export async function usePanel(
  rt: Runtime,
  clicker: string | undefined,
  race: Race,
  click: PanelClick,
  typed?: string,
): Promise<Reply> {
  if (clicker !== click.player) {
    throw new Refused(
      "not-your-panel",
      `That is someone else’s panel. Press ${PANEL_LABEL} for your own.`,
    );
  }
  const runner = clicker;
  const reads = await rt.people.reads(spaceOf(race.place), runner);
  const usual: Looking = { reads };
  const play = (action: RaceAction): Promise<Reply> => move(rt, race, runner, action, usual);
  const viewpoint = viewpointOf(race, runner);
  const { hop, n } = click;
  const playing = isRunning(viewpoint.run) && !race.closed;
  switch (click.do) {
    case "pick":
    case "win": {
      if (!playing) return refused(rt, race, runner, race.closed ? "race-over" : "run-over", usual);
      const page = await pageOf(rt, race, viewpoint.run);
      return play({ do: "pick", runner, hop, page, link: n });
    }
    case "back":
      return play({ do: "back", runner, hop });
    case "unpick":
      return play({ do: "unpick", runner, hop });
    case "yield":
      return play({ do: "give-up", runner });
    case "quit":
      return playing
        ? { card: quitPanel(viewpoint), panel: true, game: race.id }
        : reopen(rt, race, runner);
    case "watch":
    case "pass":
      return justWatch(rt, viewpoint, race, click.do === "pass");
    case "look": {
      const [context, analysis] = await Promise.all([
        viewContextOf(rt, race),
        analysisFor(rt, race, viewpoint),
      ]);
      return { card: lookPanel(viewpoint, n, context, analysis), panel: true, game: race.id };
    }
    default: {
      const looking = lookingAfter(click, viewpoint, reads, typed?.slice(0, MAX_SEARCH_LENGTH));
      const chosen = CHOICES[click.do] ?? reads;
      if (chosen !== reads) await rt.people.setReads(spaceOf(race.place), runner, chosen);
      return reopen(rt, race, runner, looking);
    }
  }
}

/** What a click that makes no move asks to see. Its number means nothing on any other page. */
function lookingAfter(
  click: PanelClick,
  { run }: Viewpoint,
  reads: boolean,
  search?: string,
): Looking {
  const n = click.hop === run.hops.length + 1 ? click.n : 0;
  switch (click.do) {
    case "read":
    case "section":
      return { reads: true, passage: n };
    case "scan":
      // A search from a passage is of the whole page, and Read leads back to that passage.
      return { reads: !search?.trim(), passage: n, search };
    case "jump":
    case "search":
    case "list":
      return { reads: false, screen: n, search };
    default:
      return { reads };
  }
}

async function justWatch(
  rt: Runtime,
  viewpoint: Viewpoint,
  race: Race,
  confirmed: boolean,
): Promise<Reply> {
  const { runner } = viewpoint.run;
  const base = { panel: true, game: race.id };
  const done = await walkAway(rt, race, runner, confirmed, (free) => ({
    do: "leave",
    runner,
    free,
  }));
  if (done.cost === "loss") return panelOf(rt, done.race, runner);
  if (done.cost === "unconfirmed") {
    const stay = {
      label: "Keep going",
      click: panelClick(viewpoint, "stay"),
      style: "primary",
    } as const;
    return {
      ...base,
      card: passPrompt(
        { label: "Give up", click: panelClick(viewpoint, "pass"), style: "danger" },
        stay,
      ),
    };
  }
  return {
    ...base,
    card: say(`You are just watching.${done.cost === "free-pass" ? ` ${FREE_PASS_WORDS}` : ""}`),
  };
}

async function move(
  rt: Runtime,
  race: Race,
  runner: string,
  action: RaceAction,
  looking: Looking,
): Promise<Reply> {
  const { game, refusal } = await act(rt, race, action);
  return refusal
    ? refused(rt, game, runner, refusal, looking)
    : panelAfterPick(rt, game, runner, looking);
}

/** The refusal above the player's true panel, so that an old panel leads back into the race. */
async function refused(
  rt: Runtime,
  race: Race,
  runner: string,
  code: Refusal,
  looking: Looking,
): Promise<Reply> {
  const { card, ...reply } = await reopen(rt, race, runner, looking);
  const blocks = [text(`⚠️ ${RULE_WORDS[code]}`), ...card.blocks];
  return { ...reply, card: { ...card, blocks }, refusal: { code } };
}

export async function reopen(
  rt: Runtime,
  race: Race,
  runner: string,
  looking: Looking = {},
): Promise<Reply> {
  return panelOf(rt, await touch(rt, race, runner), runner, looking);
}

async function touch(rt: Runtime, race: Race, runner: string): Promise<Race> {
  const { game, refusal } = await act(rt, race, { do: "touch", runner });
  // A touch that comes too late is refused, and the deadline that it missed must then be written.
  return refusal && !game.closed ? (await act(rt, game, { do: "tick" })).game : game;
}
