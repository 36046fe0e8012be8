import {
  type Block,
  type Button,
  buttons,
  type Card,
  heading,
  note,
  text,
} from "../../../cards/card.ts";
import { writeClick } from "../../../cards/click.ts";
import { count } from "../../../format.ts";
import { bold } from "../../../words/text.ts";
import { compareRuns } from "../places.ts";
import type { SeenRace } from "../sealing.ts";
import { endBlocks, masthead, titleOf } from "./board.ts";
import { dotted, nameOf, someOf, terms, type ViewContext } from "./pieces.ts";
import { placeBlocks, rankedRuns } from "./places.ts";
import { bestBlocks, REVIEW_KEY } from "./review.ts";

/** The characters that the runs share, where nothing else needs much of the card. */
export const RUNS_LENGTH = 2200;

/** The result. Where it takes the board's place, it keeps the board's masthead. */
export function result(race: SeenRace, at: ViewContext, asBoard: boolean): Card {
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

export function resultSummary(race: SeenRace, at: ViewContext): string {
  return dotted(
    titleOf(race),
    race.closed?.outcome === "finished" ? verdict(race, at) : "The race was stopped",
  );
}

export function resultBlocks(race: SeenRace, at: ViewContext, room: number): Block[] {
  if (race.closed?.outcome !== "finished") return endBlocks(race);
  return [text([bold(verdict(race, at))]), ...placeBlocks(race, at, room), ...bestBlocks(race, at)];
}

export function resultNotes(race: SeenRace): Block[] {
  return [...(race.settled?.reviews ? [note(REVIEW_KEY)] : []), note(terms(race))];
}

export function verdict(race: SeenRace, at: ViewContext): string {
  const runs = rankedRuns(race);
  const ranked = runs.filter((run) => run.status === "arrived");
  const [first] = ranked;
  if (!first) return "Nobody arrived.";
  const hops = count(first.moves, "hop");
  const winners = ranked.filter((run) => run.place === 1);
  const names = someOf(
    winners.map((run) => nameOf(run, at)),
    3,
  );
  if (runs.length === 1) return `${names} arrived in ${hops}.`;
  if (winners.length > 1) return `${names} tie at ${hops}.`;
  const tied = ranked.find((run) => run.moves === first.moves && compareRuns(first, run) < 0);
  const how = tied?.racer === undefined ? ", on thinking time" : ": a tie goes to the player";
  return `${names} wins in ${hops}${tied ? how : ""}.`;
}

export function resultButtons(race: SeenRace, at: ViewContext): Button[] {
  const game = race.id;
  return [
    { label: "Rematch", click: writeClick({ do: "rematch", game }) },
    { label: "Reverse", click: writeClick({ do: "reverse", game }) },
    { label: "New course", click: writeClick({ do: "again", game }), style: "primary" },
    ...replayButtons(race, at),
  ];
}

export function replayButtons({ id, closed }: SeenRace, { publicUrl }: ViewContext): Button[] {
  const replayable = publicUrl !== undefined && closed?.outcome === "finished";
  return replayable ? [{ label: "Replay", url: `${publicUrl}/replay/${id}` }] : [];
}
