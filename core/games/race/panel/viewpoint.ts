import type { Button } from "../../../cards/card.ts";
import { type PanelClick, writeClick } from "../../../cards/click.ts";
import type { PresentedRace } from "../present.ts";
import type { Run } from "../race.ts";
import { RACE_BUTTON_WORDS } from "../words.ts";

/** A player's own run, with the race as they may see it. */
export interface Viewpoint {
  readonly race: PresentedRace;
  readonly run: Run;
}

export function panelClick({ race, run }: Viewpoint, verb: PanelClick["do"], n = 0): string {
  const player = race.viewer ?? run.runner;
  return writeClick({ do: verb, game: race.id, player, hop: run.hops.length + 1, n });
}

export function panelButton(
  viewpoint: Viewpoint,
  label: keyof typeof RACE_BUTTON_WORDS,
  verb: PanelClick["do"],
  n = 0,
): Extract<Button, { click: string }> {
  return { label: RACE_BUTTON_WORDS[label], click: panelClick(viewpoint, verb, n) };
}
