import { playerName } from "../../core/cards/pieces.ts";
import { type Game, gameView, typeOf } from "../../core/games/index.ts";
import { MAX_ROUND_PLAYERS } from "../../core/games/race/kinds.ts";
import { guestId, isGuest } from "../../core/guest.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { inWords, type Locale } from "../../core/words/text.ts";
import { loadGame } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { derivedPlayerId, newPlayerId } from "../../jobs/store/ids.ts";
import { guestLink, seatLink } from "../browser-links.ts";
import type { Hosting } from "../game-commands.ts";
import { commandsOf } from "../games.ts";
import { byRule, Refused } from "../refusals.ts";
import { nameAmong, tidyName } from "./names.ts";
import { latestGameOf } from "./next-game.ts";
import type { GuestList, Welcome } from "./view.ts";
import { gameInReach, hasLapsed, type Viewer } from "./viewer.ts";
import { BROWSER_WORDS as WORDS } from "./words.ts";

/** A challenge has no limit of its own. */
export const MAX_GUESTS = MAX_ROUND_PLAYERS;

interface HostedGame {
  readonly game: Game;
  readonly hosting: Hosting<Game>;
}

/** What the host of a game on the page is shown of its guests. Nothing once it is too late to invite. */
export async function guestListOf(
  rt: Runtime,
  game: Game,
  player: string | undefined,
): Promise<GuestList | undefined> {
  const { hosting } = commandsOf(game);
  if (game.closed || hasChannel(game) || !player || player !== hosting?.host(game))
    return undefined;
  const state = hosting.guests(game);
  if (state !== "invited") return state === "invitable" ? { guests: [] } : undefined;
  const names = await rt.people.names(spaceOf(game.place), guestsIn(game));
  return {
    link: await guestLink(rt, game.id),
    isOnScreen: await rt.web.showsInvite(game.id),
    guests: [...names].map(([id, name]) => ({ id, name })),
  };
}

function guestsIn(game: Game): string[] {
  return typeOf(game).people(game).filter(isGuest);
}

/** Anyone who can see a shared screen could join by it, so that is the host's to choose. */
export async function showInvite(
  rt: Runtime,
  viewer: Viewer,
  id: string,
  isShown: boolean,
): Promise<void> {
  await hostedBy(rt, viewer, id);
  await rt.web.setShowsInvite(id, isShown);
}

export async function inviteOnScreen(rt: Runtime, { id }: Game): Promise<string | undefined> {
  return (await rt.web.showsInvite(id)) ? guestLink(rt, id) : undefined;
}

/** Opens a game to whoever has its Invite link, which makes it just for fun. */
export async function inviteGuests(rt: Runtime, viewer: Viewer, id: string): Promise<void> {
  const { game, hosting, by } = await hostedBy(rt, viewer, id);
  const refusal = await hosting.invite(rt, game, by);
  if (refusal === "already-moved") throw new Refused(refusal, WORDS.tooLateToInvite);
  if (refusal) throw byRule(refusal);
}

/** What an Invite link leads to, for one who has yet to give a name. */
export async function welcomeTo(rt: Runtime, id: string, locale: Locale): Promise<Welcome> {
  const { game, hosting } = await invitingGame(rt, id);
  const host = hosting.host(game) ?? "";
  return {
    title: inWords(gameView(game).title(game), locale),
    host: inWords(
      playerName(host, { names: await rt.people.names(spaceOf(game.place), [host]) }),
      locale,
    ),
  };
}

/** Enters a guest, and gives the link to their seat. Call it for one guest at a time. */
export async function admitGuest(
  rt: Runtime,
  id: string,
  typed: string,
  request?: string,
): Promise<string> {
  const { game, hosting } = await invitingGame(rt, id);
  const space = spaceOf(game.place);
  const wanted = tidyName(typed);
  if (wanted === "") throw new Refused("no-name", WORDS.noName);
  // Those whom Play again brought along were enrolled for an earlier game.
  const enrolled = (await rt.web.guests(space, id)).map(({ player }) => player);
  const guests = [...(await rt.people.users(space, [...enrolled, ...guestsIn(game)])).keys()];
  const player = guestId(request === undefined ? newPlayerId() : derivedPlayerId(id, request));
  if (guests.length >= MAX_GUESTS && !guests.includes(player)) {
    throw new Refused("guests-full", WORDS.guestsFull({ most: MAX_GUESTS }));
  }
  // A request that is sent again may have got as far as enrolling them.
  const isOther = (one: string): boolean => !isGuest(one) || guests.includes(one);
  const user =
    (await rt.people.users(space, [player])).get(player) ??
    (await rt.web.enrolGuest(space, id, player, await nameAmong(rt, space, wanted, isOther)));
  const refusal = await hosting.admit(rt, game, player);
  if (!refusal) return seatLink(rt, id, player);
  await rt.people.erase(space, user);
  throw byRule(refusal);
}

/** Takes a guest out of the game, ends their seat, erases their name, and renews the link that they came by. */
export async function removeGuest(
  rt: Runtime,
  viewer: Viewer,
  id: string,
  player: string,
): Promise<void> {
  const { game, hosting } = await hostedBy(rt, viewer, id);
  const space = spaceOf(game.place);
  const user = (await rt.people.users(space, guestsIn(game))).get(player);
  if (user === undefined) return;
  await rt.web.renew(id);
  await hosting.remove(rt, game, player);
  await rt.people.erase(space, user);
  await rt.erasures.note();
}

/** Erases the names of the guests whose seats have lapsed. */
export async function eraseLapsedGuests(rt: Runtime, space: string): Promise<void> {
  for (const { user, player, game: id } of await rt.web.guests(space)) {
    const game = await loadGame(rt, id);
    if (game && !hasLapsed(rt, await latestGameOf(rt, game, player))) continue;
    await rt.people.erase(space, user);
    await rt.erasures.note();
  }
}

async function hostedBy(
  rt: Runtime,
  viewer: Viewer,
  id: string,
): Promise<HostedGame & { by: string }> {
  const [game, by] = await Promise.all([
    gameInReach(rt, viewer, id),
    rt.people.find(spaceOf(viewer.place), viewer.user),
  ]);
  const hosting = game && commandsOf(game).hosting;
  if (game && by && hosting && by === hosting.host(game)) return { game, hosting, by };
  throw new Refused("not-host", WORDS.notHost);
}

async function invitingGame(rt: Runtime, id: string): Promise<HostedGame> {
  const game = await loadGame(rt, id);
  const hosting = game && commandsOf(game).hosting;
  if (game && !game.closed && hosting?.guests(game) === "invited") return { game, hosting };
  throw new Refused("lapsed", WORDS.lapsed);
}
