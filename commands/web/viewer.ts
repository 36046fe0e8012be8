import type { Block, Button, Card } from "../../core/cards/card.ts";
import { type Click, readClick } from "../../core/cards/click.ts";
import type { Game } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import type { Locale } from "../../core/words/text.ts";
import { loadGame } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { SHARED_SCREEN, wholeGameId } from "../browser-links.ts";
import type { Caller } from "../command.ts";

/** Whoever is at a browser: someone who is let in to the page, or who holds a seat's link. */
export interface Viewer extends Caller {
  /** The one race or match that a link opens. */
  readonly seat?: { readonly game: string; readonly player: string };
}

/** Who a view is for. A replay has no viewer, and a viewer who has never played has no id. */
export interface Audience {
  readonly locale: Locale;
  readonly viewer?: Viewer;
  readonly player?: string | undefined;
}

/** How long after its game a seat still shows the result. */
const SEAT_LAPSES_MS = 86_400_000;

/** Beyond its own panel. None of these opens a game or a round, or posts in a channel. */
const SEAT_VERBS: readonly Click["do"][] = [
  "join",
  "move",
  "go",
  "call",
  "time",
  "enter",
  "play",
  "leave",
];

export function isSharedScreen(viewer: Viewer | undefined): boolean {
  return viewer?.seat?.player === SHARED_SCREEN;
}

export function hasLapsed(rt: Runtime, { closed }: Game): boolean {
  return closed !== undefined && rt.now() > closed.at + SEAT_LAPSES_MS;
}

/** The viewer in a seat whose secret has been checked, or why that seat is no more. */
export async function viewerInSeat(
  rt: Runtime,
  id: string,
  player: string,
): Promise<Viewer | "lapsed" | "removed"> {
  const game = await loadGame(rt, id);
  if (!game || hasLapsed(rt, game)) return "lapsed";
  const { place } = game;
  const [users, names] = await Promise.all([
    rt.people.users(spaceOf(place), [player]),
    rt.people.names(spaceOf(place), [player]),
  ]);
  // No platform gives a user an empty id, so a shared screen is nobody, and sees what anyone may.
  const user = player === SHARED_SCREEN ? "" : users.get(player);
  if (user === undefined) return "removed";
  return {
    user,
    name: names.get(player) ?? "",
    place,
    isAdmin: async () => false,
    whyCannotPost: async () => undefined,
    seat: { game: id, player },
  };
}

/** A game that the viewer may look at. Any other is answered exactly as one that does not exist. */
export async function gameInReach(
  rt: Runtime,
  viewer: Viewer,
  id: string,
): Promise<Game | undefined> {
  const game = await loadGame(rt, id);
  return game && isInReach(viewer, game) ? game : undefined;
}

function isInReach({ place, seat }: Viewer, game: Game): boolean {
  if (!seat) return spaceOf(game.place) === spaceOf(place);
  return wholeGameId(game) === seat.game;
}

/** Whether the viewer may make this sort of click, in a game that is in their reach. */
export function mayClick({ seat }: Viewer, click: Click): boolean {
  if (!seat) return true;
  return seat.player !== SHARED_SCREEN && ("player" in click || SEAT_VERBS.includes(click.do));
}

function clickOn(button: Button): Click | undefined {
  return "click" in button ? readClick(button.click) : undefined;
}

/** Leaves out the buttons whose clicks fail `usable`. */
export function usableButtons(
  row: readonly Button<string>[],
  usable: (click: Click) => boolean,
): Button<string>[] {
  return row.filter((button) => {
    const click = clickOn(button);
    return !click || usable(click);
  });
}

export function withUsableButtons(
  card: Card<string>,
  usable: (click: Click) => boolean,
): Card<string> {
  const blocks = card.blocks.flatMap((block): Block<string>[] => {
    if (block.type !== "buttons") return [block];
    const buttons = usableButtons(block.buttons, usable);
    return buttons.length > 0 ? [{ ...block, buttons }] : [];
  });
  return { ...card, blocks };
}
