import { typeOf } from "../../core/games/index.ts";
import { matchTitle } from "../../core/games/match/cards/lobby.ts";
import { hostOf, type Match } from "../../core/games/match/match.ts";
import { titleOf } from "../../core/games/race/cards/board.ts";
import { playerName } from "../../core/games/race/cards/pieces.ts";
import { mayJustWatch } from "../../core/games/race/entries.ts";
import { isPlayed, MAX_ROUND_PLAYERS } from "../../core/games/race/kinds.ts";
import { isRunning, type Race, someoneMoved } from "../../core/games/race/race.ts";
import { guestId, isGuest } from "../../core/guest.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { act, loadGame, loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { derivedPlayerId, newPlayerId } from "../../jobs/store/ids.ts";
import { guestLink, seatLink } from "../browser-links.ts";
import { byRule, Refused } from "../refusals.ts";
import { nameAmong, tidyName } from "./names.ts";
import type { GuestList, Welcome } from "./view.ts";
import { gameInReach, hasLapsed, type Viewer } from "./viewer.ts";

/** A challenge has no limit of its own. */
export const MAX_GUESTS = MAX_ROUND_PLAYERS;

type Hosted = Race | Match;

/** What the host of a game on the page is shown of its guests. Nothing once it is too late to invite. */
export async function guestListOf(
  rt: Runtime,
  game: Hosted,
  player: string | undefined,
  names: ReadonlyMap<string, string>,
): Promise<GuestList | undefined> {
  if (game.closed || hasChannel(game) || !player || player !== hostIn(game)) return undefined;
  if (!isInvited(game)) {
    const inTime =
      game.type === "match" ? game.phase.name === "lobby" : isPlayed(game) && !someoneMoved(game);
    return inTime ? { guests: [] } : undefined;
  }
  const guests = typeOf(game)
    .people(game)
    .filter((id) => isGuest(id) && names.has(id))
    .map((id) => ({ id, name: playerName(id, { names }) }));
  return { link: await guestLink(rt, game.id), guests };
}

/** Opens a game to whoever has its Invite link, which makes it friendly. */
export async function inviteGuests(rt: Runtime, viewer: Viewer, id: string): Promise<void> {
  const { game, by } = await hostedBy(rt, viewer, id);
  const { refusal } = await (game.type === "race"
    ? act(rt, game, { do: "invite", by })
    : act(rt, game, { do: "invite", by, admin: false }));
  if (refusal === "already-moved") {
    throw new Refused(refusal, "It has begun, so it is too late to invite. Start another.");
  }
  if (refusal) throw byRule(refusal);
}

/** What an Invite link leads to, for one who has yet to give a name. */
export async function welcomeTo(rt: Runtime, id: string): Promise<Welcome> {
  const game = await invitingGame(rt, id);
  const host = hostIn(game) ?? "";
  return {
    title: game.type === "race" ? titleOf(game) : matchTitle(game),
    host: playerName(host, { names: await rt.people.names(spaceOf(game.place), [host]) }),
  };
}

/** Enters a guest, and gives the link to their seat. Call it for one guest at a time. */
export async function admitGuest(
  rt: Runtime,
  id: string,
  typed: string,
  request?: string,
): Promise<string> {
  const game = await invitingGame(rt, id);
  const space = spaceOf(game.place);
  const wanted = tidyName(typed);
  if (wanted === "") throw new Refused("no-name", "Type the name that the others should see.");
  const guests = (await rt.web.guests(space, id)).map(({ player }) => player);
  const player = guestId(request === undefined ? newPlayerId() : derivedPlayerId(id, request));
  if (guests.length >= MAX_GUESTS && !guests.includes(player)) {
    throw new Refused("guests-full", `It is full: ${MAX_GUESTS} guests is the most.`);
  }
  // A request that is sent again may have got as far as enrolling them.
  const isOther = (one: string): boolean => !isGuest(one) || guests.includes(one);
  const user =
    (await rt.people.users(space, [player])).get(player) ??
    (await rt.web.enrolGuest(space, id, player, await nameAmong(rt, space, wanted, isOther)));
  const { refusal } = await (game.type === "race"
    ? act(rt, game, { do: "join", runner: player, attempted: false })
    : act(rt, game, { do: "enter", player, guest: true }));
  if (!refusal) return seatLink(rt, id, player);
  await rt.people.erase(space, user);
  throw byRule(refusal);
}

/** Ends a guest's run and their seat, erases their name, and renews the link that they came by. */
export async function removeGuest(
  rt: Runtime,
  viewer: Viewer,
  id: string,
  player: string,
): Promise<void> {
  const { game } = await hostedBy(rt, viewer, id);
  const space = spaceOf(game.place);
  const guest = (await rt.web.guests(space, id)).find((one) => one.player === player);
  if (!guest) return;
  await rt.web.renew(id);
  const race = game.type === "race" ? game : await loadRace(rt, game.races.at(-1) ?? "");
  const run = race?.runs.get(player);
  if (race && run && isRunning(run)) {
    const leave = { do: "leave", runner: player, free: true } as const;
    await act(rt, race, mayJustWatch(race, run) ? leave : { do: "give-up", runner: player });
  }
  if (game.type === "match") await act(rt, game, { do: "leave", player });
  await rt.people.erase(space, guest.user);
  await rt.erasures.note();
}

/** Erases the names of the guests whose seats have lapsed. */
export async function eraseLapsedGuests(rt: Runtime, space: string): Promise<void> {
  for (const { user, game: id } of await rt.web.guests(space)) {
    const game = await loadGame(rt, id);
    if (game && !hasLapsed(rt, game)) continue;
    await rt.people.erase(space, user);
    await rt.erasures.note();
  }
}

async function hostedBy(
  rt: Runtime,
  viewer: Viewer,
  id: string,
): Promise<{ game: Hosted; by: string }> {
  const [game, by] = await Promise.all([
    gameInReach(rt, viewer, id),
    rt.people.find(spaceOf(viewer.place), viewer.user),
  ]);
  if ((game?.type === "race" || game?.type === "match") && by && by === hostIn(game)) {
    return { game, by };
  }
  throw new Refused("not-host", "Only its host can do that.");
}

async function invitingGame(rt: Runtime, id: string): Promise<Hosted> {
  const game = await loadGame(rt, id);
  if ((game?.type === "race" || game?.type === "match") && isInvited(game) && !game.closed) {
    return game;
  }
  throw new Refused("lapsed", "That game is over. Ask its host for a link to the next one.");
}

function hostIn(game: Hosted): string | undefined {
  return game.type === "race" ? game.starter : hostOf(game);
}

function isInvited(game: Hosted): boolean {
  return Boolean(game.type === "race" ? game.invited : game.friendly);
}
