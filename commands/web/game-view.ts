import { spaceOf } from "../../core/place.ts";
import { loadLog, loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { huntViewOf } from "../hunt/page.ts";
import { matchViewOf } from "./match-view.ts";
import { noteShown, raceViewOf } from "./race-view.ts";
import type { BrowserView, RaceView } from "./view.ts";
import { isInReach, type Viewer } from "./viewer.ts";

const GONE = { type: "gone", done: true } as const;

/** A game as the viewer may see it. One that is out of their reach is like one that does not exist. */
export async function gameViewFor(rt: Runtime, viewer: Viewer, id: string): Promise<BrowserView> {
  const [log, player] = await Promise.all([
    loadLog(rt, id),
    rt.people.find(spaceOf(viewer.place), viewer.user),
  ]);
  if (!log || !isInReach(viewer, log.game)) return GONE;
  const { game, length } = log;
  switch (game.type) {
    case "race":
      return raceViewOf(rt, game, length, { viewer, player });
    case "match":
      return matchViewOf(rt, game, { viewer, player });
    case "hunt":
      return huntViewOf(rt, game, player);
    default:
      return GONE;
  }
}

/** The replay of a race that has finished, in any space. `reader` is a player of the page's. */
export async function replayView(
  rt: Runtime,
  id: string,
  reader?: string,
): Promise<RaceView | undefined> {
  const race = await loadRace(rt, id);
  if (race?.closed?.outcome !== "finished") return undefined;
  await noteShown(rt, race, reader);
  // A race that has only just closed gets no further update here, so it is shown as it stands.
  return { ...(await raceViewOf(rt, race, 0, {})), done: true };
}
