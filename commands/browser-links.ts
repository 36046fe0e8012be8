import { createHmac } from "node:crypto";
import type { Button } from "../core/cards/card.ts";
import { type Game, typeOf } from "../core/games/index.ts";
import { hasChannel } from "../core/place.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { REPLY_WORDS } from "./words.ts";

// Private links. Each has its secret in the fragment, which a browser sends to no server. A secret
// is a signature, so none is stored, and an export does not hold the key that makes them.

/** Stands for the player in the link to a match's shared screen. No player's id is this short. */
export const SHARED_SCREEN = "screen";

/** 144 bits. */
const SECRET_LENGTH = 24;

/** **Open in browser**, for a player's private panel in a chat. None without PUBLIC_URL. */
export async function browserButtons(rt: Runtime, game: Game, player: string): Promise<Button[]> {
  if (rt.publicUrl === undefined || !hasChannel(game)) return [];
  return [{ label: REPLY_WORDS.openInBrowser, url: await seatLink(rt, wholeGameId(game), player) }];
}

/** A round's match, since a seat lasts through all of its rounds. Any other game is its own. */
export function wholeGameId(game: Game): string {
  return typeOf(game).partOf?.(game) ?? game.id;
}

/** Without PUBLIC_URL, a link is relative to the page. */
export async function seatLink(rt: Runtime, game: string, player: string): Promise<string> {
  return `${rt.publicUrl ?? "."}/seat/${game}/${player}#${await seatSecret(rt, game, player)}`;
}

export async function guestLink(rt: Runtime, game: string): Promise<string> {
  return `${rt.publicUrl ?? "."}/invite/${game}#${await inviteSecret(rt, game)}`;
}

export function seatSecret(rt: Runtime, game: string, player: string): Promise<string> {
  return signature(rt, "seat", game, player);
}

export async function inviteSecret(rt: Runtime, game: string): Promise<string> {
  return signature(rt, "invite", game, await rt.web.renewals(game));
}

export async function signature(
  rt: Runtime,
  ...parts: readonly (string | number)[]
): Promise<string> {
  const signer = createHmac("sha256", await rt.web.secret());
  return signer.update(JSON.stringify(parts)).digest("base64url").slice(0, SECRET_LENGTH);
}
