/**
 * Discord has an undocumented cap on a message's components, reported at 10,170 bytes of text. How
 * it counts a select is not known, so the bot stays well short of that.
 */
export const MESSAGE_BYTES = 9000;

/** What each component and each option counts for, besides its strings. */
const COMPONENT_BYTES = 12;

/** The size of components as the cap counts it: their strings in UTF-8, and 12 bytes for each. */
export function bytesOf(components: unknown): number {
  if (typeof components === "string") return Buffer.byteLength(components);
  if (typeof components !== "object" || components === null) return 0;
  let bytes = Array.isArray(components) ? 0 : COMPONENT_BYTES;
  for (const field of Object.values(components)) bytes += bytesOf(field);
  return bytes;
}
