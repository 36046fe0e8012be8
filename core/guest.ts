const GUEST = "guest";
const GUEST_ID = /^guest.{10}$/;

/**
 * A guest came by an Invite link, and plays only that game and its rematches. Their id says so,
 * and so every log that names them does too. It is longer than any other player's ten characters.
 */
export function guestId(playerId: string): string {
  return GUEST + playerId;
}

export function isGuest(player: string): boolean {
  return GUEST_ID.test(player);
}
