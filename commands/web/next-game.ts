import { type Game, typeOf } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { SHARED_SCREEN, seatLink } from "../browser-links.ts";
import { commandsOf } from "../games.ts";
import { gameInReach, type Viewer } from "./viewer.ts";

/** The last of the games that Play again has brought a player along to, or else this one. */
export async function latestGameOf(rt: Runtime, game: Game, player: string): Promise<Game> {
  const next = await commandsOf(game).hosting?.next?.(rt, game);
  const isIn = next && (player === SHARED_SCREEN || typeOf(next).people(next).includes(player));
  return isIn ? latestGameOf(rt, next, player) : game;
}

/** Where the viewer goes on from a game that is over. A seat is for one game, so it gets a new one. */
export async function nextAddressFor(
  rt: Runtime,
  viewer: Viewer,
  id: string,
): Promise<string | undefined> {
  const game = await gameInReach(rt, viewer, id);
  const player = viewer.seat?.player ?? (await rt.people.find(spaceOf(viewer.place), viewer.user));
  if (!game || player === undefined) return undefined;
  const latest = await latestGameOf(rt, game, player);
  if (latest.id === id || latest.closed) return undefined;
  return viewer.seat ? seatLink(rt, latest.id, player) : `#race/${latest.id}`;
}
