import { type Platform, spaceOf } from "../../core/place.ts";
import { scheduleMorning } from "../../jobs/games/race/daily.ts";
import type { Runtime } from "../../jobs/runtime.ts";

/** How long a space's data outlives the bot's removal, in case that was a mistake. */
const KEPT_AFTER_REMOVAL_MS = 30 * 86_400_000;

export async function noteInstalled(rt: Runtime, space: string, present: boolean): Promise<void> {
  const leaving = (await rt.removals.at(space)) !== undefined;
  if (present && leaving) {
    await rt.removals.set(space, Infinity);
    await scheduleMorning(rt, space, await rt.spaces.settings(space));
  } else if (!present && !leaving) {
    await rt.removals.set(space, rt.now() + KEPT_AFTER_REMOVAL_MS);
    await rt.mornings.set(space, Infinity);
  }
}

export async function noteInstalledOnlyIn(
  rt: Runtime,
  platform: Platform,
  ids: readonly string[],
): Promise<void> {
  const present = new Set(ids.map((space) => spaceOf({ platform, space })));
  for (const space of await rt.spaces.stored()) {
    if (space.startsWith(`${platform}:`)) await noteInstalled(rt, space, present.has(space));
  }
}
