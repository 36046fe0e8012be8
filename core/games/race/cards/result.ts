import {
  type Block,
  type Button,
  buttons,
  type Card,
  heading,
  note,
  text,
} from "../../../cards/card.ts";
import { count } from "../../../format.ts";
import { bold } from "../../../words/text.ts";
import { raceButton } from "../offers.ts";
import type { PresentedRace } from "../present.ts";
import { endBlocks, masthead, titleOf } from "./board.ts";
import { dotted, nameOf, someOf, terms, type ViewContext } from "./pieces.ts";
import { placeBlocks } from "./places.ts";
import { bestBlocks, REVIEW_KEY } from "./review.ts";

/** The characters that the runs share, where nothing else needs much of the card. */
export const RUNS_LENGTH = 2200;

/** The result. Where it takes the board's place, it keeps the board's masthead. */
export function result(race: PresentedRace, at: ViewContext, asBoard: boolean): Card {
  const title = asBoard ? masthead(race, at) : [heading(`Result · ${titleOf(race)}`)];
  return {
    summary: resultSummary(race, at),
    blocks: [
      ...title,
      ...resultBlocks(race, at, RUNS_LENGTH),
      buttons(...resultButtons(race, at)),
      ...resultNotes(race),
    ],
  };
}

export function resultSummary(race: PresentedRace, at: ViewContext): string {
  return dotted(
    titleOf(race),
    race.closed?.outcome === "finished" ? verdict(race, at) : "The race was stopped",
  );
}

export function resultBlocks(race: PresentedRace, at: ViewContext, room: number): Block[] {
  if (race.closed?.outcome !== "finished") return endBlocks(race);
  return [text([bold(verdict(race, at))]), ...placeBlocks(race, at, room), ...bestBlocks(race, at)];
}

export function resultNotes(race: PresentedRace): Block[] {
  return [...(race.settled?.reviews ? [note(REVIEW_KEY)] : []), note(terms(race))];
}

export function verdict(race: PresentedRace, at: ViewContext): string {
  const { winners = [], how } = race.verdict ?? {};
  const [first] = winners;
  if (!first) return "Nobody arrived.";
  const hops = count(first.moves, "hop");
  const names = someOf(
    winners.map((run) => nameOf(run, at)),
    3,
  );
  if (how === "alone") return `${names} arrived in ${hops}.`;
  if (how === "shared") return `${names} tie at ${hops}.`;
  const why = how === "thinking-time" ? ", on thinking time" : ": a tie goes to the player";
  return `${names} wins in ${hops}${how === "outright" ? "" : why}.`;
}

function resultButtons(race: PresentedRace, at: ViewContext): Button[] {
  return [...race.offers.map(({ name }) => raceButton(race, name)), ...replayButtons(race, at)];
}

export function replayButtons({ id, closed }: PresentedRace, { publicUrl }: ViewContext): Button[] {
  const replayable = publicUrl !== undefined && closed?.outcome === "finished";
  return replayable ? [{ label: "Replay", url: `${publicUrl}/replay/${id}` }] : [];
}
