import { buttons, say, text } from "../../core/cards/card.ts";
import type { PanelClick } from "../../core/cards/click.ts";
import type { Refusal } from "../../core/games/game-type.ts";
import type { RaceAction } from "../../core/games/race/actions.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import { raceButton } from "../../core/games/race/offers.ts";
import { hopByHopPanel } from "../../core/games/race/panel/finish-panel.ts";
import { giveUpQuestion } from "../../core/games/race/panel/panel.ts";
import type { Looking } from "../../core/games/race/panel/picker.ts";
import { hasMoved, isRunning, type Race, type Run } from "../../core/games/race/race.ts";
import { RACE_BUTTON_WORDS } from "../../core/games/race/words.ts";
import { spaceOf } from "../../core/place.ts";
import { act, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Reply } from "../command.ts";
import { Refused } from "../refusals.ts";
import { RULE_WORDS } from "../words.ts";
import {
  analysisFor,
  pageOf,
  panelAfterPick,
  panelOf,
  reopen,
  type Seat,
  viewpointOf,
} from "./panel.ts";
import { RACE_REPLIES as WORDS } from "./words.ts";

/** A search matches titles, so a longer one can match nothing. */
const MAX_SEARCH_LENGTH = 255;

/** The buttons that choose between reading and the list, for this page and those after it. */
const CHOICES: Partial<Record<PanelClick["do"], boolean>> = { read: true, list: false };

/** A click on a panel. Whatever it claims, the log and the frozen page decide. */
export async function usePanel(
  rt: Runtime,
  race: Race,
  seat: Seat,
  click: PanelClick,
  typed?: string,
): Promise<Reply> {
  const { player: runner } = seat;
  if (runner !== click.player)
    throw new Refused("not-your-panel", WORDS.notYourPanel({ button: RACE_BUTTON_WORDS.myPanel }));
  const run = runOf(race, runner);
  if (!run) return panelOf(rt, race, seat);
  const play = async (action: RaceAction): Promise<Reply> => {
    const { game, refusal } = await act(rt, race, action);
    return refusal ? refused(rt, game, seat, refusal) : panelAfterPick(rt, game, seat);
  };
  const { hop, n } = click;
  const playing = isRunning(run) && !race.closed;
  const base = { panel: true, game: race.id };
  const walkAway = async (): Promise<Reply> =>
    race.rules.realTime || hasMoved(run)
      ? play({ do: "leave", runner })
      : { ...base, card: say(WORDS.nothingCountsYet, buttons(raceButton(race, "myPanel"))) };

  switch (click.do) {
    case "pick":
    case "win":
      if (!playing) return refused(rt, race, seat, race.closed ? "race-over" : "run-over");
      return play({ do: "pick", runner, hop, page: await pageOf(rt, race, run), link: n });
    case "back":
    case "unpick":
      return play({ do: click.do, runner, hop });
    case "quit":
      if (!hasMoved(run)) return walkAway();
      return playing
        ? { ...base, card: giveUpQuestion(viewpointOf(race, runner)) }
        : reopen(rt, race, seat);
    case "yield":
      return hasMoved(run) ? play({ do: "give-up", runner }) : walkAway();
    case "watch":
    case "pass":
      return walkAway();
    case "look": {
      const [context, analysis] = await Promise.all([
        viewContextOf(rt, race),
        analysisFor(rt, race, run),
      ]);
      const card = hopByHopPanel(viewpointOf(race, runner), n, context, analysis);
      // Whoever is looking back over a round must not miss the next.
      return { ...base, card, later: (await seat.onward?.())?.later };
    }
    default: {
      const chosen = CHOICES[click.do];
      if (chosen !== undefined) await rt.people.setReads(spaceOf(race.place), runner, chosen);
      return reopen(rt, race, {
        ...seat,
        looking: lookingAfter(click, run, typed?.slice(0, MAX_SEARCH_LENGTH)),
      });
    }
  }
}

/** What a click that makes no move asks to see. Its number means nothing on any other page. */
function lookingAfter(click: PanelClick, run: Run, search?: string): Looking {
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
      return {};
  }
}

/** The refusal above the player's true panel, so that an old panel leads back into the race. */
async function refused(rt: Runtime, race: Race, seat: Seat, code: Refusal): Promise<Reply> {
  const { card, ...reply } = await reopen(rt, race, seat);
  const blocks = [text(["⚠️ ", RULE_WORDS[code]]), ...card.blocks];
  return { ...reply, card: { ...card, blocks }, refusal: { code } };
}
