import pTimeout from "p-timeout";
import { pino } from "pino";
import { afterEach, expect, test, vi } from "vitest";
import { say } from "../../core/cards/card.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { startDiscordStandIn } from "../../test/stand-ins/discord/index.ts";
import { COFFEE } from "../../test/support/atlas.ts";
import { startWorld } from "../../test/support/world.ts";
import { InputError, readSettings } from "../settings.ts";
import { startDiscord } from "./adapter.ts";

const commands = {
  localeOf: async () => ENGLISH,
  locales: [ENGLISH],
  run: async () => ({ card: say("Done") }),
  installed: async () => {},
  added: async () => {},
  installedOnlyIn: async () => {},
};
const SOON = { timeout: 10_000 };

const started = [];
afterEach(async () => {
  for (const { adapter, discord } of started.splice(0)) {
    await adapter.stop();
    await discord.close();
  }
});

async function startAfter(mishap, env = {}) {
  const discord = await startDiscordStandIn();
  await mishap(discord);
  const logged = [];
  const log = pino({}, { write: (line) => logged.push(JSON.parse(line).msg) });
  const onFatal = vi.fn();
  const settings = readSettings({ ...discord.env, ...env });
  const adapter = await startDiscord(settings, commands, log, onFatal);
  started.push({ adapter, discord });
  return { discord, adapter, logged, onFatal };
}

test.each(["api", "gateway"])(
  "while its %s is down the bot starts without Discord, and later logs in once",
  async (part) => {
    const { discord, adapter, logged } = await startAfter((discord) => discord.breakDown(part));
    expect(adapter.greeting[0]).toContain("not ready yet");
    expect(adapter.connected()).toBe(false);
    await expect.poll(() => logged.join(), SOON).toMatch(/in 500 ms.*in 1 s/);
    discord.breakDown();
    await expect.poll(() => logged.join(), SOON).toContain("Invite it");
    expect(adapter.connected()).toBe(true);
    await discord.connected();
    const space = await discord.space();
    expect((await space.person("Ada").command(space.channel(), "help")).text).toBe("Done");
    expect(discord.logins()).toBe(1);
  },
);

test("Slack, the page and the workers run while Discord is down", async () => {
  const discord = await startDiscordStandIn();
  discord.breakDown("api");
  const world = await startWorld("slack", { env: discord.env });
  try {
    const { ann, channel, shown } = await world.table();
    await ann.command(channel, "race", { ...COFFEE, watch: true });
    expect((await shown("Jev arrived")).text).toContain("Napoleon");
    const health = async () => (await fetch(`${world.bot.url}/healthz`)).json();
    expect(await health()).toMatchObject({ discord: false, slack: true, web: true, worker: true });
    discord.breakDown();
    await expect.poll(health, { timeout: 20_000 }).toMatchObject({ discord: true });
  } finally {
    await world.close();
    await discord.close();
  }
});

test("a Discord that takes no connections is named in the greeting", async () => {
  const { adapter } = await startAfter((discord) => discord.close());
  expect(adapter.greeting[0]).toContain("Discord did not answer");
});

test("with no logins left, none is tried until Discord gives more", async () => {
  const { discord, logged } = await startAfter(({ limits }) =>
    Object.assign(limits, { logins: 0 }),
  );
  expect(logged).toEqual([expect.stringMatching(/used up .* in 1 h/)]);
  expect(discord.logins()).toBe(0);
});

test("a bad token is fatal, however late Discord says so", async () => {
  const { discord, onFatal } = await startAfter((discord) => discord.breakDown("api"), {
    DISCORD_TOKEN: "mistyped",
  });
  discord.breakDown();
  await expect.poll(() => onFatal.mock.calls, SOON).toEqual([[expect.any(InputError)]]);
});

test("a bot that is stopped while it waits for Discord never logs in", async () => {
  const { discord, adapter, onFatal } = await startAfter((discord) => discord.breakDown("gateway"));
  await adapter.stop();
  discord.breakDown();
  await pTimeout(discord.connected(), { milliseconds: 1000, message: false });
  expect(discord.logins()).toBe(0);
  expect(onFatal).not.toHaveBeenCalled();
});
