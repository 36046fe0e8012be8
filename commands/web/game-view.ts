import { spaceOf } from "../../core/place.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { commandsOf } from "../games.ts";
import { localeOf } from "../locale.ts";
import { guestListOf, inviteOnScreen } from "./guests.ts";
import type { BrowserView } from "./view.ts";
import { gameInReach, type Viewer } from "./viewer.ts";

/** A game as the viewer may see it. One that is out of their reach is like one that does not exist. */
export async function gameViewFor(rt: Runtime, viewer: Viewer, id: string): Promise<BrowserView> {
  const [locale, game, player] = await Promise.all([
    localeOf(rt, viewer),
    gameInReach(rt, viewer, id),
    rt.people.find(spaceOf(viewer.place), viewer.user),
  ]);
  const view = game && (await commandsOf(game).page?.(rt, game, { viewer, player, locale }));
  if (!game || !view) return { type: "gone", done: true };
  if ("screen" in view && view.screen?.isGathering)
    return { ...view, screen: { ...view.screen, invite: await inviteOnScreen(rt, game) } };
  const guests = await guestListOf(rt, game, player);
  return Object.assign(view, guests && { guests });
}
