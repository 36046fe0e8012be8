import { Locale } from "discord.js";
import { schemaFaults } from "./openapi.ts";
import { markdownOf, read } from "./seen.ts";
import {
  COMPONENTS_V2,
  type Component,
  type DiscordState,
  flatten,
  malformed,
  type Payload,
  type RouteResponse,
  refusal,
  SERVER_ERROR,
  type SlashCommand,
  SUBCOMMAND,
} from "./state.ts";

const SUPPRESS_EMBEDS = 1 << 2;
const LOCALES: string[] = Object.values(Locale);
const MENTIONS = ["everyone", "here"];

/** Discord's own cap is reported at about 10 KB. Nobody knows it exactly, so this one is lower. */
const BYTE_CAP = 9000;

/** A message's strings in UTF-8, with 12 bytes for each component and each option. */
export function messageBytes({ components, content = "", nonce = "" }: Payload): number {
  const all = flatten(components).flatMap((one) => [one, ...(one.options ?? [])]);
  const strings = all.flatMap(Object.values).filter((value) => typeof value === "string");
  return Buffer.byteLength(strings.join("") + content + nonce) + 12 * all.length;
}

/** Discord's refusal of a message, if it has one. It has no error of its own for a large one. */
export function refusalOfMessage(state: DiscordState, payload: Payload): RouteResponse | undefined {
  if (!state.validate) return undefined;
  if (state.limits.noLinkButtons && flatten(payload.components).some(({ url }) => url)) {
    return refusal(400, 50_035, "Invalid Form Body");
  }
  const refused = malformed(
    state,
    messageFaults(payload, (id) => state.roles.has(id)),
  );
  const tooLarge = messageBytes(payload) >= (state.limits.bytes ?? BYTE_CAP);
  return tooLarge ? SERVER_ERROR : refused;
}

/** All that Discord would refuse in a message, and every ping, preview or broken link in it. */
export function violationsOf(payload: unknown): string[] {
  const faults = schemaFaults("POST /channels/{channel_id}/messages", payload);
  // The schema has vouched for the shape.
  return faults.length > 0 ? faults : messageFaults(payload as Payload);
}

/** What the OpenAPI file misses in a message. */
function messageFaults(payload: Payload, isRole = (_id: string) => false): string[] {
  const all = flatten(payload.components);
  const v2 = Boolean((payload.flags ?? 0) & COMPONENTS_V2);
  const markdown = markdownOf(payload);
  const characters = markdown.join("").length;
  const bytes = messageBytes(payload);
  const { markup, mentions, roles: shownRoles, linkTexts } = read(payload);
  const uploaded = (payload.uploads ?? []).map(({ name }) => `attachment://${name}`);
  const attached = all.flatMap(({ file }) => file?.url ?? []);
  const { parse = [], users = [], roles = [] } = payload.allowed_mentions ?? { parse: ["all"] };
  const unfurls = markdown.some((content) =>
    /(?<!<)https?:\/\/\S/.test(content.replace(/<http\S+?>/g, "")),
  );
  return named({
    "an empty message": all.length === 0 && !payload.content && !payload.embeds?.length,
    "blank text": markdown.some((content) => content.trim() === ""),
    "content or embeds in a V2 message": v2 && Boolean(payload.content || payload.embeds?.length),
    "V2 components without the flag": !v2 && Boolean(payload.components?.some((c) => c.type !== 1)),
    "over 5 rows": !v2 && (payload.components?.length ?? 0) > 5,
    [`${all.length} components`]: all.length > 40,
    [`${characters} characters of text`]: characters > (v2 ? 4000 : 2000),
    [`${bytes} bytes`]: bytes >= BYTE_CAP,
    "mentions are allowed to ping": parse.length > 0,
    "a ping for a role that is not mentioned": roles.some((id) => !shownRoles.includes(id)),
    "a file component with no such upload": attached.some((url) => !uploaded.includes(url)),
    "an upload that no component shows": v2 && uploaded.some((url) => !attached.includes(url)),
    "a ping for someone who is not mentioned": users.some((id) => !mentions.includes(id)),
    "text shows as a mention":
      MENTIONS.some((kind) => markup.has(kind)) || shownRoles.some((id) => !isRole(id)),
    "an address could get a preview": unfurls && !((payload.flags ?? 0) & SUPPRESS_EMBEDS),
    "a backslash shows in a link's text": linkTexts.some(({ raw }) => raw.includes("\\")),
    "markup or an emoji in a link's text": linkTexts.some(({ plain }) => !plain),
    ...componentFaults(all),
  });
}

export function modalFaults(modal: Payload): string[] {
  return named({
    "a modal of over 5 components": (modal.components?.length ?? 0) > 5,
    ...componentFaults(flatten(modal.components)),
  });
}

export function commandFaults(commands: SlashCommand[]): string[] {
  const listsIn = (list: SlashCommand[]): SlashCommand[][] => [
    list,
    ...list.flatMap(({ options = [] }) => listsIn(options)),
  ];
  const lists = listsIn(commands);
  const all = lists.flat();
  const late = (list: SlashCommand[]) =>
    list.some((option, at) => option.required && at > 0 && !list[at - 1]?.required);
  const isSubcommand = ({ type }: SlashCommand) => type === SUBCOMMAND;
  const translations = all.flatMap((one) => Object.entries(one.description_localizations ?? {}));
  return named({
    "a bad command or option name": all.some(({ name }) => !/^[-_a-z\d]{1,32}$/.test(name)),
    "a command or option with no description": all.some((one) => !one.description),
    "a description of over 100 characters": [
      ...all.map(({ description = "" }) => description),
      ...translations.map(([, description]) => description),
    ].some((description) => description.length > 100),
    "a locale that Discord lacks": translations.some(([locale]) => !LOCALES.includes(locale)),
    "a command or option name used twice": lists.some((list) => repeats(list.map((c) => c.name))),
    "a required option after an optional one": lists.some(late),
    "subcommands beside other options": lists
      .slice(1)
      .some((list) => list.some(isSubcommand) && !list.every(isSubcommand)),
  });
}

function componentFaults(all: Component[]) {
  const rows = all.filter(({ type }) => type === 1).map((row) => row.components ?? []);
  const buttons = all.filter(({ type }) => type === 2);
  const selects = all.map(({ options = [] }) => options);
  return {
    "a custom_id used twice": repeats(all.flatMap((one) => one.custom_id ?? [])),
    "a component id used twice": repeats(all.flatMap((one) => one.id || [])),
    "a select's value used twice": selects.some((options) => repeats(options.map((o) => o.value))),
    "a select that shares its row": rows.some(
      (row) => row.length > 1 && row.some((c) => c.type !== 2),
    ),
    "a blank label": [...buttons, ...selects.flat()].some(({ label }) => !label?.trim()),
    "a link button whose host has no dot": buttons.some(
      ({ url }) => url && !URL.parse(url)?.hostname.includes("."),
    ),
    "a button needs an id, or else a link": buttons.some(({ style, url, custom_id }) =>
      style === 5 ? !url || custom_id : url || !custom_id,
    ),
  };
}

function repeats(values: unknown[]) {
  return new Set(values).size < values.length;
}

function named(checks: Record<string, boolean>) {
  return Object.keys(checks).filter((fault) => checks[fault]);
}
