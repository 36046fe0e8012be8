import { once } from "node:events";
import { afterEach, expect, test } from "vitest";
import { WebSocket } from "ws";
import { discordRest } from "../../../bot/discord/rest.ts";
import { readSettings } from "../../../bot/settings.ts";
import { haveSharedData } from "../../support/needs.ts";
import { startDiscordStandIn, violationsOf } from "./index.ts";
import { APP_ID, TOKEN } from "./state.ts";
import { commandFaults } from "./violations.ts";

const words = (content) => ({ type: 10, content });
const row = (...components) => ({ type: 1, components });
const button = (custom_id) => ({ type: 2, style: 1, label: "Go", custom_id });
const select = (...values) => ({
  type: 3,
  custom_id: "select",
  options: values.map((value) => ({ label: "Link", value })),
});
const v2 = (...components) => ({ flags: 32_768, allowed_mentions: { parse: [] }, components });
const times = (n, make) => Array.from({ length: n }, (_, index) => make(String(index)));

test("a sound message passes", () => {
  expect(violationsOf(v2(words("[Tea](<https://wiki.test>)"), row(button("a"))))).toEqual([]);
});

test.each([
  ["an empty message", v2()],
  ["content or embeds", { ...v2(words("a")), content: "b" }],
  ["without the flag", { ...v2(words("a")), flags: 0 }],
  ["42 components", v2(...times(21, (id) => row(button(id))))],
  ["4002 characters", v2(words("a".repeat(2001)), words("b".repeat(2001)))],
  ["9012 bytes", v2(words("ก".repeat(3000)))],
  ["custom_id used twice", v2(row(button("a")), row(button("a")))],
  ["value used twice", v2(row(select("a", "a")))],
  ["shares its row", v2(row(select("a"), button("b")))],
  ["host has no dot", v2(row({ type: 2, style: 5, label: "Go", url: "http://nas:3001/a" }))],
  ["allowed to ping", { ...v2(words("a")), allowed_mentions: undefined }],
  ["as a mention", v2(words("@everyone"))],
  ["a preview", v2(words("[Tea](https://wiki.test)"))],
  ["a backslash shows", v2(words("[M\\*A](<https://wiki.test>)"))],
  ["an emoji in a link", v2(words("[Tea 🙂](<https://wiki.test>)"))],
])("a message is faulted for: %s", (fault, payload) => {
  expect(violationsOf(payload)).toEqual([expect.stringContaining(fault)]);
});

test.runIf(haveSharedData()).each([
  ["a long id", v2(row(button("a".repeat(101))))],
  ["26 options", v2(row(select(...times(26, String))))],
  ["six buttons", v2(row(...times(6, button)))],
  ["a long nonce", { ...v2(words("a")), nonce: "n".repeat(26) }],
])("the OpenAPI file refuses %s", (_, payload) => {
  expect(violationsOf(payload)).toEqual([expect.stringContaining("POST /channels")]);
});

const started = [];
afterEach(() => Promise.all(started.splice(0).map((discord) => discord.close())));

/** A bot with no manners, which has been sent /daily and has not answered yet. */
async function rawBot(options = {}) {
  const discord = await startDiscordStandIn(options);
  started.push(discord);
  const rest = discordRest(readSettings(discord.env));
  await rest("PUT", `/applications/${APP_ID}/commands`, [{ name: "daily", description: "Play" }]);
  const socket = new WebSocket((await rest("GET", "/gateway/bot")).body.url);
  await once(socket, "message");
  socket.send(JSON.stringify({ op: 2, d: { token: TOKEN, intents: 1 } }));
  await discord.connected();
  const space = await discord.space();
  const [channel, ada] = [space.channel(), space.person("Ada")];
  const arrived = new Promise((resolve) =>
    socket.on("message", (frame) => {
      const { t, d } = JSON.parse(frame);
      if (t === "INTERACTION_CREATE") resolve(d);
    }),
  );
  const outcome = ada.command(channel, "daily").catch((error) => error);
  const { id, token } = await arrived;
  const callback = (type, data) =>
    rest("POST", `/interactions/${id}/${token}/callback`, { type, data });
  const edit = (body) => rest("PATCH", `/webhooks/${APP_ID}/${token}/messages/@original`, body);
  return { discord, rest, channel, ada, outcome, callback, edit };
}

const input = (custom_id) => ({
  type: 18,
  label: "A",
  component: { type: 4, style: 1, custom_id },
});
test.each([
  ["an update in answer to a command", 7, v2(words("a"))],
  ["the V2 flag on a deferral", 5, { flags: 32_768 }],
  ["an empty reply", 4, v2()],
  ["a modal of six inputs", 9, { custom_id: "m", title: "M", components: times(6, input) }],
])("refuses %s", async (_, type, data) => {
  const { discord, callback } = await rawBot();
  expect((await callback(type, data)).code).toBe(50_035);
  expect(discord.violations).toHaveLength(1);
});

test("a message over the byte cap gets 500, or 10062 as an acknowledgement", async () => {
  const { rest, channel, callback } = await rawBot();
  const large = v2(words("ก".repeat(3500)));
  expect((await rest("POST", `/channels/${channel.id}/messages`, large)).status).toBe(500);
  expect((await callback(4, large)).code).toBe(10_062);
  expect(channel.messages()).toEqual([]);
});

test("a token works after one acknowledgement, for 15 minutes", async () => {
  let now = Date.now();
  const { callback, edit, outcome } = await rawBot({ now: () => now });
  expect((await edit(v2(words("Early")))).code).toBe(10_015);
  expect((await callback(5, { flags: 64 })).status).toBe(204);
  expect((await callback(5, { flags: 64 })).code).toBe(40_060);
  await edit(v2(words("**Tea**")));
  expect((await outcome).text).toBe("Tea");
  now += 15 * 60_000 + 1;
  expect((await edit(v2(words("Late")))).code).toBe(50_027);
});

test("a late acknowledgement fails for the person and for the bot", async () => {
  const { callback, outcome } = await rawBot();
  expect((await outcome).message).toContain("did not acknowledge");
  expect((await callback(5, { flags: 64 })).code).toBe(10_062);
});

test("a public reply is a violation", async () => {
  const { discord, callback } = await rawBot();
  await callback(4, v2(words("A spoiler")));
  expect(discord.violations).toEqual(["a reply was shown to the whole channel"]);
});

test("nobody can type a command or an option that is not registered", async () => {
  const { ada, channel } = await rawBot();
  await expect(ada.command(channel, "race")).rejects.toThrow("no registered command /race");
  await expect(ada.command(channel, "daily", { lang: "de" })).rejects.toThrow("option lang");
});

test("a malformed post is refused and recorded, and a nonce lapses", async () => {
  let now = Date.now();
  const { discord, rest, channel } = await rawBot({ now: () => now });
  const post = (body) => rest("POST", `/channels/${channel.id}/messages`, body);
  expect((await post(v2())).code).toBe(50_035);
  expect(discord.violations).toEqual(["an empty message"]);
  for (const waitMs of [0, 1000, 600_000]) {
    now += waitMs;
    await post({ ...v2(words(`After ${waitMs}`)), nonce: "n", enforce_nonce: true });
  }
  expect(channel.messages().map(({ text }) => text)).toEqual(["After 0", "After 600000"]);
});

test.each([
  ["a locale that Discord lacks", { description_localizations: { es: "Corre" } }],
  ["over 100 characters", { description_localizations: { de: "a".repeat(101) } }],
  [
    "subcommands beside",
    { options: [1, 3].map((type) => ({ type, name: `o${type}`, description: "An option" })) },
  ],
])("a command is faulted for: %s", (fault, more) => {
  const command = { name: "race", description: "Race", ...more };
  expect(commandFaults([command])).toEqual([expect.stringContaining(fault)]);
});
