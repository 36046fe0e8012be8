import { COMMANDS } from "../../../commands/table/table.ts";
import type { DiscordStandIn } from "../../stand-ins/discord/index.ts";
import type { DiscordPerson } from "../../stand-ins/discord/people.ts";
import type { SlackSpace } from "../../stand-ins/slack/index.ts";
import type { SlackPerson } from "../../stand-ins/slack/person.ts";
import type { Leg } from "./visit.ts";

/** What only one of the chats has. */
export const ownScreens: Leg = (visit) =>
  visit.world.chat.name === "discord" ? discord(visit) : slack(visit);

const discord: Leg = async ({ world, space, locale, album, here, type, ...visit }) => {
  const [chat, ann] = [world.chat as DiscordStandIn, visit.ann as DiscordPerson];
  album.cause = "Ann types /";
  const lines = (path: string, { name, options = [], ...own }) => [
    `${path}${name} · ${own.description_localizations?.[locale] ?? own.description}`,
    ...options.flatMap((option) => lines(`${path}${name} `, option)),
  ];
  for (const command of chat.commands()) album.note(ann.name, lines("/", command).join("\n"));

  for (const { name, options } of COMMANDS) {
    for (const [option, { choices }] of Object.entries(options)) {
      // Those lists are names from `Intl`, and hold no words of ours.
      if (!choices || /zone|language/.test(option)) continue;
      album.cause = `Ann begins to type /${name} ${option}:`;
      const offered = await ann.autocomplete(here, name, { [option]: "" }, option);
      album.note(ann.name, offered.map((one) => one.name).join(" | "));
    }
  }

  const panel = await type(ann, "race");
  album.cause = "Ann presses the panel’s search button";
  album.note(ann.name, "", await ann.searchForm(panel));
  chat.withhold("mentionRoles");
  visit.move();
  for (const ping of [space.role("Jazz", { mentionable: false }).mention, `<@&${space.id}>`])
    await type(ann, "match", { at: "in 2 hours", ping });
};

const LONG_TITLE = Array.from({ length: 40 }, (_, number) => number).join(" ");

const MISTYPED = [
  "9 ".repeat(1001),
  LONG_TITLE,
  "admin",
  "admin bar",
  "ask",
  "schedule 20:00",
  "daily Coffee",
  "daily level:easy",
  "level:easy level:hard",
  "settings Coffee",
  "settings hop-limit",
  "Tea -> Coffee -> Moon",
  "“Tea” “Coffee” “Moon”",
  "rounds:3",
  "match courses:",
  "match rounds:3 Coffee:3",
  "match at:“in 2 hours” ping:Jazz",
];

const slack: Leg = async ({ space, here, bob, cyd, act, type, press, finish, ...visit }) => {
  const ann = visit.ann as SlackPerson;
  for (const text of [...MISTYPED, `stats <@${bob.id}|Bob> <@${cyd.id}|Cyd>`])
    await act(ann, `types /race ${text.slice(0, 60)}`, () => ann.slash(here, text));
  await act(ann, "opens the Home tab", ann.home);
  await type(ann, "race");
  await press(ann, "go");
  await finish(ann);
  await act(ann, "opens the Home tab", ann.home);
  (space as SlackSpace).dropScope("files:write");
  await type(ann, "admin export");
  await press(ann, "confirm");
};
