/**
 * A button that a game shows. A chat shows everyone the same message, and so all of these. The page
 * shows each viewer only those that are `usable` by them.
 */
export interface Offer<Name extends string> {
  readonly name: Name;
  readonly usable: boolean;
}

/** The offers whose first condition holds, each usable if its second does. */
export function offered<Name extends string>(
  ...rows: readonly (readonly [name: Name, shown: unknown, usable: unknown])[]
): Offer<Name>[] {
  return rows.flatMap(([name, shown, usable]) => (shown ? { name, usable: Boolean(usable) } : []));
}
