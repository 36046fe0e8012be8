import { type Hosts, MAX_HOSTS, type SpaceSettings } from "../../core/games/space-settings.ts";
import { spaceOf } from "../../core/place.ts";
import { listOf } from "../../core/words/quantities.ts";
import type { Text } from "../../core/words/text.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller } from "../command.ts";
import { Refused } from "../refusals.ts";
import { HOST_WORDS as WORDS } from "./words.ts";

const MENTION = /<@(&?)!?(\w+)>/g;

/** Slack writes these as it writes a user group, but nobody is a member of them. */
const CROWDS = ["here", "channel", "everyone"];

/** Whether the caller may schedule, and run or cancel any game: an admin, or one of the `hosts`. */
export async function canHost(rt: Runtime, caller: Caller): Promise<boolean> {
  const { people, roles } = (await rt.spaces.settings(spaceOf(caller.place))).hosts;
  if (people.includes(caller.user) || (await caller.isAdmin())) return true;
  return roles.length > 0 && (await caller.hasRole?.(roles)) === true;
}

/** A sentence that follows a refusal. */
export function whoMayHost({ hosts }: SpaceSettings): Text {
  const named = hostNames(hosts);
  return named.length === 0 ? WORDS.adminsCan : WORDS.adminsAndHostsCan({ hosts: listOf(named) });
}

/** For private replies only, which notify nobody. */
export function hostNames({ people, roles }: Hosts): Text[] {
  return [
    ...roles.map((role) => ({ text: `@${role}`, role })),
    ...people.map((mention) => ({ text: `@${mention}`, mention })),
  ];
}

/** Undefined unless the text is people and roles and nothing else, so that none is dropped unseen. */
export function hostsIn(typed: string): Hosts | undefined {
  if (/^(none|nobody|off)$/i.test(typed)) return { people: [], roles: [] };
  const found = [...typed.matchAll(MENTION)];
  const ids = (mark: string): string[] => [
    ...new Set(found.flatMap(([, kind, id = ""]) => (kind === mark ? id : []))),
  ];
  const [people, roles] = [ids(""), ids("&")];
  if (people.length + roles.length > MAX_HOSTS) {
    throw new Refused("bad-setting", WORDS.tooMany({ most: MAX_HOSTS }), { field: "hosts" });
  }
  const rest = typed.replace(MENTION, "").replace(/[\s,;.]|\band\b/g, "");
  const isSound = found.length > 0 && rest === "" && !roles.some((id) => CROWDS.includes(id));
  return isSound ? { people, roles } : undefined;
}

/** The setting holds people's accounts, so someone who erases their data leaves it. */
export async function dropHost(rt: Runtime, space: string, user: string): Promise<void> {
  const { hosts } = await rt.spaces.settings(space);
  if (!hosts.people.includes(user)) return;
  const people = hosts.people.filter((one) => one !== user);
  await rt.spaces.change(space, { hosts: { ...hosts, people } });
}
