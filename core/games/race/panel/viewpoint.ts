import { type PanelClick, writeClick } from "../../../cards/click.ts";
import type { PresentedRace } from "../present.ts";
import type { Run } from "../race.ts";

/** A player's own run, with the race as they may see it. */
export interface Viewpoint {
  readonly race: PresentedRace;
  readonly run: Run;
}

export function panelClick({ race, run }: Viewpoint, verb: PanelClick["do"], n = 0): string {
  return writeClick({ do: verb, game: race.id, player: run.runner, hop: run.hops.length + 1, n });
}
