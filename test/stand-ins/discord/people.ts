import type { Channel, Options, Person, PersonOptions, Seen } from "../../support/platform.ts";
import { type DiscordInteractions, type InteractionOutcome, KIND } from "./interactions.ts";
import { seenOf } from "./seen.ts";
import {
  type DiscordMessage,
  type DiscordState,
  flatten,
  type Payload,
  PERMISSIONS,
  SUBCOMMAND,
} from "./state.ts";

const OPTION = { string: 3, number: 4, boolean: 5, user: 6, role: 8 };
const PREFIXED = new Set(["settings", "cancel", "forget", "help", "admin"]);
const SEARCH_BUTTON = "?";
const JUMP_SELECT = "#screens";

export interface DiscordPerson extends Person {
  /** What is suggested for the `focused` one of the options typed so far. */
  autocomplete(
    channel: Channel,
    command: string,
    options: Options,
    focused: string,
  ): Promise<{ name: string; value: string }[]>;
  /** The modal that a panel's Search opens. */
  searchForm(panel: Seen): Promise<unknown>;
}

export function createDiscordPerson(
  state: DiscordState,
  interactions: DiscordInteractions,
  name: string,
  { admin = false, locale = "en-US", roles = [] }: PersonOptions = {},
): DiscordPerson {
  const id = state.snowflake();
  state.names.set(id, name);
  const permissions = PERMISSIONS.view | PERMISSIONS.send | (admin ? PERMISSIONS.manageServer : 0n);
  const member = {
    ...memberJson(name),
    roles: roles.map((role) => role.id),
    user: userJson(id),
    permissions: String(permissions),
  };
  let lastShown: DiscordMessage | undefined;
  const onShown = (message: DiscordMessage) => {
    if (message.ephemeral) lastShown = message;
    else state.violations.push("a reply was shown to the whole channel");
  };

  function type(kind: number, channel: Channel, data: unknown) {
    const room = must(state.rooms.get(channel.id), "channel");
    return interactions.send({ kind, room, member, locale, data, onShown });
  }

  function touch(kind: number, on: Seen, data: unknown) {
    const clicked = must(state.messages.get(on.id), "message");
    return interactions.send({ kind, room: clicked.room, member, locale, data, clicked, onShown });
  }

  const click = (on: Seen, custom_id: string) =>
    touch(KIND.click, on, { component_type: 2, custom_id });
  const button = (on: Seen, label: string) =>
    must(on.buttons[label], `button “${label}” among [${Object.keys(on.buttons)}] in: ${on.text}`);

  async function choose(panel: Seen, jumps: boolean, wanted: string | number) {
    const all = optionsOf(panel, jumps);
    const option = typeof wanted === "number" ? all[wanted] : all.find((o) => o.label === wanted);
    const { select, value } = must(option, `option “${wanted}” in: ${panel.text}`);
    const data = { component_type: 3, custom_id: select, values: [value] };
    return shown(await touch(KIND.click, panel, data));
  }

  async function searchForm(panel: Seen) {
    const search = Object.values(panel.buttons).find((id) => id.startsWith(SEARCH_BUTTON));
    return must((await click(panel, must(search, `Search in: ${panel.text}`))).form, "modal");
  }

  return {
    id,
    name,
    searchForm,
    command: async (channel, command, options = {}) =>
      shown(await type(KIND.command, channel, commandJson(state, command, options))),
    async autocomplete(channel, command, options, focused) {
      const data = commandJson(state, command, options, focused);
      return must((await type(KIND.autocomplete, channel, data)).form?.choices, "suggestions");
    },
    press: async (on, label) => shown(await click(on, button(on, label))),
    forge: async (on, id) => shown(await click(on, id)),
    links: async (panel) => optionsOf(panel, false).map(({ label }) => label),
    pick: (panel, link) => choose(panel, false, link),
    screens: (panel) => optionsOf(panel, true).map(({ label }) => label),
    jump: (panel, screen) => choose(panel, true, screen),
    async search(panel, typed) {
      const modal = await searchForm(panel);
      const input = flatten(modal.components).find((component) => component.type === 4);
      const { custom_id, max_length } = must(input, "text input");
      const component = { type: 4, id: 2, custom_id, value: typed.slice(0, max_length) };
      const data = { custom_id: modal.custom_id, components: [{ type: 18, id: 1, component }] };
      return shown(await touch(KIND.submit, panel, data));
    },
    reread: ({ id }) => seenOf(must(state.messages.get(id), "message")),
    screen: () => lastShown && seenOf(lastShown),
  };
}

/** Throws at whatever Discord's client would not let a person send. */
function commandJson(state: DiscordState, typed: string, given: Options, focused?: string) {
  const [short = "", action] = typed.split(" ");
  const name = PREFIXED.has(short) ? `race-${short}` : short;
  const registered = must(
    state.commands.find((one) => one.name === name),
    `registered command /${name}`,
  );
  const actions = registered.options?.filter(({ type }) => type === SUBCOMMAND) ?? [];
  // A command with subcommands cannot be called bare.
  const { options: known = [] } =
    action || actions.length > 0
      ? must(
          actions.find((one) => one.name === action),
          `subcommand /${name} ${action}`,
        )
      : registered;
  for (const option of known) {
    if (option.required && !focused) must(given[option.name], `value for ${option.name}`);
  }
  const people = Object.values(given).filter((value) => typeof value === "object");
  const options = Object.entries(given).map(([option, value]) => {
    const isRole = known.some((one) => one.name === option && one.type === OPTION.role);
    const kind = isRole ? "role" : typeof value === "object" ? "user" : typeof value;
    const found = known.find((one) => one.name === option && one.type === OPTION[kind]);
    const { type, max_length = 6000, autocomplete } = must(found, `${kind} option ${option}`);
    if (typeof value === "string" && value.length > max_length) {
      throw new Error(`Discord takes at most ${max_length} characters for ${option}.`);
    }
    if (option === focused) must(autocomplete || undefined, `autocomplete for ${option}`);
    const sent =
      typeof value === "object" ? value.id : isRole ? String(value).replace(/\D/g, "") : value;
    return { name: option, type, value: sent, ...(option === focused && { focused: true }) };
  });
  const resolved = {
    users: Object.fromEntries(people.map(({ id }) => [id, userJson(id)])),
    members: Object.fromEntries(people.map((person) => [person.id, memberJson(person.name)])),
  };
  const sent = action ? [{ type: SUBCOMMAND, name: action, options }] : options;
  return { id: state.snowflake(), type: 1, name, options: sent, resolved };
}

function optionsOf(panel: Seen, jumps: boolean) {
  // This stand-in made the `Seen`, so the payload is Discord's.
  return flatten((panel.payload as Payload).components)
    .filter(({ custom_id }) => Boolean(custom_id?.startsWith(JUMP_SELECT)) === jumps)
    .flatMap(({ custom_id, options = [] }) =>
      options.map((one) => ({ ...one, select: custom_id })),
    );
}

function userJson(id: string) {
  return { id, username: `user${id}`, global_name: null, discriminator: "0", avatar: null };
}

function memberJson(nick: string) {
  return { nick, roles: [], joined_at: "2020-01-01T00:00:00Z", flags: 0 };
}

function shown({ seen }: InteractionOutcome): Seen {
  return must(seen, "message in the bot's answer");
}

function must<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`There is no ${what}`);
  return value;
}
