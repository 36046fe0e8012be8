/** Every key starts with this, so the Redis can hold other things too. */
export const PREFIX = "wikirace";

export function key(...parts: readonly string[]): string {
  return [PREFIX, ...parts].join(":");
}
