import { LRUCache } from "lru-cache";
import pTimeout from "p-timeout";
import type { Caller, Person } from "../../commands/command.ts";
import type { Place } from "../../core/place.ts";
import type { Text } from "../../core/words/text.ts";
import type { SlackApi } from "./api.ts";
import { slackError } from "./errors.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

/** A game keeps the name that a player joined under, so it is worth a wait behind "Loading". */
const NAME_WAIT_MS = 3000;
const ASK_AGAIN_MS = 30_000;

interface Profile {
  readonly name?: string | undefined;
  readonly locale?: string | undefined;
}

export interface Callers {
  /** Payloads carry only a handle. This gives the name that colleagues know, if Slack answers. */
  named(workspace: string, person: Person): Promise<Person>;
  at(place: Place, person: Person): Promise<Caller>;
  /** All that is known without asking Slack: a handle, and no locale. */
  atOnce(place: Place, person: Person): Caller;
}

export function createCallers(api: SlackApi): Callers {
  // A lookup that fails is kept too, with no name, so that only a person's first action waits for one.
  const profiles = new LRUCache<string, Profile, { workspace: string; user: string }>({
    max: 10_000,
    ttl: 3_600_000,
    allowStale: true,
    ignoreFetchAbort: true,
    async fetchMethod(_key, stale, { context: { workspace, user }, options }) {
      const asking = api(workspace, "users.info", { user, include_locale: true });
      const { profile, locale } =
        (
          await pTimeout(asking, { milliseconds: NAME_WAIT_MS, message: false }).catch(
            () => undefined,
          )
        )?.user ?? {};
      if (profile) return { name: profile.display_name || profile.real_name, locale };
      options.ttl = ASK_AGAIN_MS;
      return stale ?? {};
    },
  });

  async function profileOf(workspace: string, { user }: Person): Promise<Profile> {
    return (await profiles.fetch(`${workspace}:${user}`, { context: { workspace, user } })) ?? {};
  }

  async function named(workspace: string, person: Person): Promise<Person> {
    const { name } = await profileOf(workspace, person);
    return { user: person.user, ...(name ? { name } : { name: person.name, isHandle: true }) };
  }

  async function isAdmin({ space }: Place, user: string): Promise<boolean> {
    const member = (await api(space, "users.info", { user })).user;
    return Boolean(member.is_admin || member.is_owner);
  }

  // Slack allows about 20 of these lists a minute. A group that cannot be read has nobody in it.
  const groups = new LRUCache<string, string[], { workspace: string; usergroup: string }>({
    max: 1000,
    ttl: ASK_AGAIN_MS,
    fetchMethod: (_key, _stale, { context: { workspace, usergroup } }) =>
      api(workspace, "usergroups.users.list", { usergroup }).then(
        ({ users }) => users,
        () => [],
      ),
  });

  async function hasRole(
    workspace: string,
    user: string,
    roles: readonly string[],
  ): Promise<boolean> {
    const lists = roles.map((usergroup) =>
      groups.fetch(`${workspace}:${usergroup}`, { context: { workspace, usergroup } }),
    );
    return (await Promise.all(lists)).some((users) => users?.includes(user));
  }

  async function whyCannotPost({ space, channel }: Place): Promise<Text | undefined> {
    try {
      const info = await api(space, "conversations.info", { channel });
      return info.channel.is_member ? undefined : WORDS.invite;
    } catch (cause) {
      const { trouble, code } = slackError(cause);
      // A busy Slack is no reason to refuse a race: delivery finds out if the bot is shut out.
      if (trouble !== "shut-out") return undefined;
      // A private channel is not found from outside, and a direct message needs other scopes.
      return /channel|scope/.test(code) ? WORDS.invite : WORDS.reinstall;
    }
  }

  function atOnce(place: Place, person: Person): Caller {
    return {
      ...person,
      place,
      isAdmin: () => isAdmin(place, person.user),
      hasRole: (roles) => hasRole(place.space, person.user, roles),
      whyCannotPost: () => whyCannotPost(place),
      whyCannotPing: (role) => (/^(here|S[A-Z0-9]+)$/.test(role) ? undefined : WORDS.cannotPing),
    };
  }

  return {
    named,
    atOnce,
    at: async (place, person) => ({
      ...atOnce(place, await named(place.space, person)),
      locale: (await profileOf(place.space, person)).locale,
    }),
  };
}
