const GUEST = "guest";
const GUEST_ID = /^guest.{10}$/;

/**
 * A guest came by an Invite link, and plays only that game and its rematches. Their id says so, and so every log
 * that names them does too. It is longer than the ten characters of any other player's.
 */
export function guestId(playerId: string): string {
  return GUEST + playerId;
}

export function isGuest(player: string): boolean {
  return GUEST_ID.test(player);
}
