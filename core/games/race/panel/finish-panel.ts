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
import { hasChannel } from "../../../place.ts";
import { shareLineOf, shareWords } from "../../notice/messages.ts";
import { endBlocks } from "../cards/board.ts";
import { hopCard } from "../cards/hop-card.ts";
import { callTimeButtons, playButton } from "../cards/invitation.ts";
import { progress, terms, type ViewContext, waitingBlocks } from "../cards/pieces.ts";
import { beatenWords, placeBlocks } from "../cards/places.ts";
import { RUNS_LENGTH, verdict } from "../cards/result.ts";
import { type Reviews, reviewBlocks } from "../cards/review.ts";
import { rulesOf } from "../kinds.ts";
import { panelClick, type Viewpoint } from "./viewpoint.ts";

/** What a graph says of a race, for one whose run is over. */
export interface Analysis {
  readonly par: number | null;
  /** Of their own run, and of the racers'. */
  readonly reviews: Reviews;
}

/** What a player sees once their run is over: every route, as the race stands. */
export function finishPanel(
  viewpoint: Viewpoint,
  streak: number,
  at: ViewContext & { readonly whole?: { readonly closed?: object } | undefined },
  analysis?: Analysis,
): Card {
  const { race, run } = viewpoint;
  const own = race.runs.find(({ runner }) => runner === run.runner);
  const onward = race.round && !at.whole?.closed ? [playButton(race.round.match)] : [];
  const stopped = race.closed !== undefined && race.closed.outcome !== "finished";
  if (stopped || !own) {
    return {
      summary: "The race was stopped",
      blocks: [...endBlocks(race), ...(onward.length > 0 ? [buttons(...onward)] : [])],
    };
  }

  const summary = `${run.status === "arrived" ? "🏁 " : ""}You ${progress(own)}`;
  const review = analysis?.reviews[run.runner];
  const beaten = beatenWords(race, run.runner);
  const sharing = !rulesOf(race).realTime;
  const share: Button = { label: "Share", click: writeClick({ do: "share", game: race.id }) };
  const line = sharing && shareWords(shareLineOf(viewpoint, streak, review));
  const shareBlocks: Block[] = line ? [note("To share, with no spoilers:"), text(line)] : [];
  return {
    summary,
    blocks: [
      heading(summary),
      ...reviewBlocks(own, review, analysis?.par ?? null),
      text(
        ...(beaten ? [beaten] : []),
        race.closed ? verdict(race, at) : "The race is still open. So far:",
      ),
      ...placeBlocks(race, at, RUNS_LENGTH, run.runner),
      ...waitingBlocks(race.waitingFor),
      ...shareBlocks,
      buttons(
        ...onward,
        { label: "Hop by hop", click: panelClick(viewpoint, "look", 1) },
        ...(sharing && hasChannel(race) ? [share] : []),
        ...callTimeButtons(race),
      ),
      note(terms(race, run.practice)),
    ],
  };
}

/** Hop card k, for one player, with a way to the others. */
export function lookPanel(
  viewpoint: Viewpoint,
  wanted: number,
  at: ViewContext,
  analysis?: Analysis,
): Card {
  const { race } = viewpoint;
  const last = race.runs.reduce((most, run) => Math.max(most, run.hops.length), 1);
  const k = Math.min(Math.max(1, wanted), last);
  const card = hopCard(race, k, race.runs, at, analysis?.reviews);
  const turn = (label: string, to: number): Button[] =>
    to >= 1 && to <= last ? [{ label, click: panelClick(viewpoint, "look", to) }] : [];
  const row = buttons(...turn("Earlier", k - 1), ...turn("Later", k + 1), {
    label: "All routes",
    click: panelClick(viewpoint, "stay"),
  });
  return { ...card, blocks: [...card.blocks, row] };
}
