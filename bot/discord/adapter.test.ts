import pTimeout from "p-timeout";
import { pino } from "pino";
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  expect,
  onTestFinished,
  test,
  vi,
} from "vitest";
import { SETTINGS } from "../../commands/admin/settings.ts";
import { createCommands } from "../../commands/commands.ts";
import { buttons, say } from "../../core/cards/card.ts";
import { ENGLISH, english } from "../../core/words/text.ts";
import {
  type DiscordChannel,
  type DiscordSpace,
  type DiscordStandIn,
  startDiscordStandIn,
} from "../../test/stand-ins/discord/index.ts";
import type { DiscordPerson } from "../../test/stand-ins/discord/people.ts";
import type { Adapter } from "../adapter.ts";
import { InputError, readSettings, type Settings } from "../settings.ts";
import { startDiscord } from "./adapter.ts";
import { checkDiscord } from "./application.ts";
import { discordChat } from "./chat.ts";

const complete = vi.fn();
const rt = {
  locales: [ENGLISH],
  defaultLang: "en",
  spaces: { settings: async () => ({}) },
  wikis: (lang) => ({ lang, complete: (typed) => complete(typed, lang) }),
};
const commands = {
  ...createCommands(rt),
  run: vi.fn(),
  click: vi.fn(),
  areArticles: vi.fn(),
  installed: vi.fn(async () => {}),
  added: async () => {},
  installedOnlyIn: vi.fn(async () => {}),
};
const logged = [];
const log = pino({}, { write: (line) => logged.push(line) });
let skewMs = 0;
let discord: DiscordStandIn;
let settings: Settings;
let adapter: Adapter;
let space: DiscordSpace;
let channel: DiscordChannel;
let ada: DiscordPerson;

beforeAll(async () => {
  discord = await startDiscordStandIn({ now: () => Date.now() + skewMs });
  settings = readSettings(discord.env);
  space = await discord.space();
  adapter = await startDiscord(settings, commands, log);
});
beforeEach(() => {
  channel = space.channel();
  ada = space.person("Ada");
  commands.run.mockReset().mockResolvedValue({ card: say("Done") });
  commands.click.mockReset().mockResolvedValue(panel("Moved"));
});
afterEach(() => {
  discord.limits.bytes = undefined;
  expect(discord.violations).toEqual([]);
});
afterAll(async () => {
  await adapter.stop();
  await discord.close();
});

function panel(words, title = "Link") {
  const picker = {
    type: "picker",
    links: Array.from({ length: 100 }, (_, n) => ({
      label: `${title} ${n}`,
      section: "Lead",
      click: `pick.${n}`,
    })),
    screens: [
      { label: "Lead", click: "screen.0", current: true },
      { label: "History", click: "screen.1", current: false },
    ],
    search: "find.0",
  };
  return { panel: true, card: say(words, picker, buttons({ label: "Back", click: "back" })) };
}

function openPanel() {
  commands.run.mockResolvedValueOnce(panel("Coffee"));
  return ada.command(channel, "daily");
}

const place = () => ({ platform: "discord", space: space.id, channel: channel.id });
const lastCaller = (mock) => mock.mock.lastCall[0];

/** Gives the reply only once the bot has had to defer. */
const slowly = (reply) => async () => {
  const before = discord.acknowledgementsMs.length;
  await vi.waitUntil(() => discord.acknowledgementsMs.length > before, { timeout: 5000 });
  return reply;
};
const PACES = [
  ["quick", (reply) => async () => reply],
  ["slow", slowly],
];

test("the greeting invites the bot with the permissions that it uses", () => {
  expect(adapter.greeting[0]).toContain("scope=bot+applications.commands&permissions=309237844992");
});

const course = { start: "AT&T", target: "100% Pure", rival: "jev,scout", lang: "de" };
const changes = Object.fromEntries(Object.keys(SETTINGS).map((name) => [name, `<#${name}>`]));
test.each([
  ["race", { ...course, watch: true }, { ...course, watch: true }],
  ["race", {}, {}],
  ["challenge", course, course],
  ["daily", {}, {}],
  ["leaderboard", { period: "week" }, { period: "week" }],
  ["stats", {}, {}],
  ["ask", { question: "Why?", site: "Moon" }, { question: "Why?", site: "Moon" }],
  ["ask", { question: "Why?", rival: "scout" }, { question: "Why?", rival: "scout" }],
  ["settings", changes, changes],
  ["settings", {}, {}],
  ["cancel", {}, {}],
  ["forget", {}, {}],
  ["help", {}, {}],
])("/%s reaches the commands as typed", async (name, options, expected) => {
  expect((await ada.command(channel, name, options)).text).toBe("Done");
  expect(commands.run.mock.lastCall).toEqual([
    expect.objectContaining({ user: ada.id, name: "Ada", place: place() }),
    { name, ...expected },
  ]);
  expect(channel.messages()).toEqual([]);
});

test("a reply's file is attached to it, after a command and after a private click", async () => {
  const file = { name: "standings.csv", content: "\ufeffZoë,1\r\n" };
  commands.run.mockResolvedValueOnce({
    card: say("Here", buttons({ label: "Again", click: "a" })),
    file,
  });
  commands.click.mockResolvedValueOnce({ card: say("Here"), file });
  const reply = await ada.command(channel, "daily");
  expect([reply.files, (await ada.press(reply, "Again")).files]).toEqual([[file], [file]]);
});

test("a person in an option comes with their nickname", async () => {
  const opponent = space.person("@everyone");
  await ada.command(channel, "challenge", { opponent });
  expect(commands.run.mock.lastCall[1].opponent).toEqual({ user: opponent.id, name: "@everyone" });
});

test.each([true, false])("Manage Server makes an admin: %s", async (admin) => {
  await space.person("Bo", { admin }).command(channel, "settings");
  expect(await lastCaller(commands.run).isAdmin()).toBe(admin);
});

test("a missing permission is named", async () => {
  await ada.command(channel, "race");
  expect(await lastCaller(commands.run).whyCannotPost()).toBeUndefined();
  channel.deny("send");
  await ada.command(channel, "race");
  expect(english(await lastCaller(commands.run).whyCannotPost())).toContain(
    "give me Send Messages in this",
  );
});

test("a thread has a parent, and a permission of its own", async () => {
  const chat = discordChat(settings);
  const board = await chat.post(place(), { card: say("Board"), label: "threaded" });
  const thread = { id: await chat.thread(place(), board, "Hops") };
  channel.deny("sendInThreads");
  await ada.command(thread, "race");
  expect(lastCaller(commands.run).parentChannel).toBe(channel.id);
  expect(english(await lastCaller(commands.run).whyCannotPost())).toContain(
    "Send Messages In Threads",
  );
});

test.each(PACES)("a %s panel takes the place of the one that was clicked", async (_, pace) => {
  const first = await openPanel();
  commands.click.mockImplementation(pace(panel("Tea")));
  const second = await ada.pick(first, "Link 99");
  expect(commands.click.mock.lastCall[1]).toBe("pick.99");
  expect(second).toMatchObject({ id: first.id, text: "Tea", history: ["Coffee"] });
});

test.each(PACES)("a %s refusal, and what follows it, leave the panel be", async (_, pace) => {
  const first = await openPanel();
  const next = async () => ({ card: say("Too late") });
  commands.click.mockImplementationOnce(pace({ card: say("Loading"), next }));
  const refusal = await ada.press(first, "Back");
  expect(refusal.id).not.toBe(first.id);
  await expect.poll(() => ada.screen()).toMatchObject({ id: refusal.id, text: "Too late" });
  expect((await ada.press(first, "Back")).history).toEqual(["Coffee"]);
});

test.each(PACES)("a %s click on a public message gets a new private one", async (pace, timed) => {
  const card = say("Board", buttons({ label: "Join", click: "join" }));
  await discordChat(settings).post(place(), { card, label: pace });
  commands.click.mockImplementation(timed(panel("Coffee")));
  expect((await ada.press(channel.messages()[0], "Join")).text).toBe("Coffee");
  expect(channel.messages()).toMatchObject([{ text: "Board", history: [] }]);
});

test.each(PACES)("a %s Loading is replaced by the page", async (_, pace) => {
  const page = panel("Tea");
  commands.run.mockImplementation(pace({ ...panel("Loading"), next: async () => page }));
  const loading = await ada.command(channel, "daily");
  expect(loading.text).toBe("Loading");
  await expect.poll(() => ada.screen().text).toBe("Tea");
  expect(ada.screen().id).toBe(loading.id);
});

test.each([
  [7500, 100],
  [4100, 25],
])(
  "where Discord takes only %i bytes, a panel still shows, with %i links",
  async (bytes, links) => {
    const first = await openPanel();
    discord.limits.bytes = bytes;
    commands.click.mockResolvedValue(panel("Tea", "ประวัติศาสตร์ไทยสมัย"));
    const smaller = await ada.press(first, "Back");
    expect(smaller.id).toBe(first.id);
    expect(await ada.links(smaller)).toHaveLength(links);
    expect(smaller.text.includes("Search finds the others")).toBe(links < 100);
    await ada.pick(smaller, links - 1);
    expect(commands.click.mock.lastCall[1]).toBe(`pick.${links - 1}`);
  },
);

test("a crowd is acknowledged before any of its commands ends, and all get their panels", async () => {
  const first = await openPanel();
  // More than Discord's bot-wide rate would let through in 3 s.
  const crowd = Array.from({ length: 160 }, (_, n) => space.person(`Player ${n}`));
  const before = discord.acknowledgementsMs.length;
  const acknowledged = () => discord.acknowledgementsMs.length - before;
  const everyone = vi.waitUntil(() => acknowledged() === crowd.length, { timeout: 20_000 });
  let begunUnacknowledged = 0;
  commands.click.mockImplementation(async ({ name }) => {
    if (acknowledged() === 0) begunUnacknowledged++;
    await everyone;
    return { panel: true, card: say(name) };
  });
  const panels = await Promise.all(crowd.map((person) => person.press(first, "Back")));
  expect(panels.map(({ text }) => text)).toEqual(crowd.map(({ name }) => name));
  expect(begunUnacknowledged).toBeLessThanOrEqual(20);
});

test("the picker jumps and searches", async () => {
  const first = await openPanel();
  expect(await ada.links(first)).toHaveLength(100);
  expect(ada.screens(first)).toEqual(["Lead", "History"]);
  await ada.jump(first, "History");
  expect((await ada.search(first, "köln")).id).toBe(first.id);
  await ada.search(first, "");
  const clicks = commands.click.mock.calls.map((call) => call.slice(1));
  expect(clicks).toEqual([["screen.1"], ["find.0", "köln"], ["find.0", ""]]);
});

test("titles are suggested in the language typed, unless they are too long to send", async () => {
  complete.mockResolvedValue(["Köln", "K".repeat(101)]);
  const found = await ada.autocomplete(channel, "race", { target: "kö", lang: "de" }, "target");
  expect(found).toEqual([{ name: "Köln", value: "Köln" }]);
  expect(complete).toHaveBeenLastCalledWith("kö", "de");
});

test("suggestions that never come are answered with none", async () => {
  complete.mockReturnValue(new Promise(() => {}));
  expect(await ada.autocomplete(channel, "race", { start: "x" }, "start")).toEqual([]);
});

test("settings suggest channels and time zones", async () => {
  const values = async (option, typed) =>
    (await ada.autocomplete(channel, "settings", { [option]: typed }, option)).map((s) => s.value);
  expect(await values("daily-channel", channel.id)).toEqual([`<#${channel.id}>`]);
  expect(await values("daily-channel", "OF")).toEqual(["off"]);
  expect(await values("time-zone", "new york")).toEqual(["America/New_York"]);
});

test.each([
  ["race", "lang", "deu", ["de"]],
  ["challenge", "lang", "日本", ["ja"]],
  ["settings", "language", "Fren", ["fr"]],
  ["ask", "rival", "", ["jev", "scout"]],
])("/%s completes %s from “%s”", async (command, option, typed, values) => {
  const found = await ada.autocomplete(channel, command, { [option]: typed }, option);
  expect(found.map(({ value }) => value)).toEqual(values);
});

test("an expired interaction is dropped, and its token stays out of the log", async () => {
  const next = async () => {
    skewMs += 16 * 60_000;
    return panel("Tea");
  };
  commands.run.mockResolvedValue({ ...panel("Loading"), next });
  await ada.command(channel, "daily");
  await expect.poll(() => logged.join()).toContain("Invalid Webhook Token");
  expect(logged.join()).not.toMatch(/webhooks|[\da-f]{8}-[\da-f]{4}/);
  expect(ada.screen().text).toBe("Loading");
});

test("waits count from the interaction, and a panel that can get no more news says so", async () => {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const warning = vi.fn(() => new Promise(() => {}));
  const round = async () => {
    vi.setSystemTime(Date.now() + 14 * 60_000);
    return { ...panel("Round 2"), later: warning };
  };
  commands.run.mockResolvedValue({ ...panel("Waiting"), later: round });
  await ada.command(channel, "daily");
  await expect.poll(() => ada.screen().text).toContain("can no longer update by itself");
  expect(warning.mock.lastCall[0].aborted).toBe(true);
});

test("installs and removals are told, and outages are not", async () => {
  const [down, left] = [await discord.space(), await discord.space()];
  await down.outage();
  await left.removeBot();
  const told = () => commands.installed.mock.calls.map(([{ space }, present]) => [space, present]);
  expect(commands.installedOnlyIn).toHaveBeenCalledWith("discord", expect.any(Array));
  await expect.poll(told).toEqual([
    [down.id, true],
    [left.id, true],
    [left.id, false],
  ]);
});

test("a click made while the socket is down is answered on resuming", async () => {
  const first = await openPanel();
  discord.dropSockets();
  await expect.poll(adapter.connected, { interval: 5 }).toBe(false);
  expect((await ada.press(first, "Back")).text).toBe("Moved");
  await expect.poll(adapter.connected).toBe(true);
});

test("after a restart old panels work, and the commands are not registered again", async () => {
  const first = await openPanel();
  await adapter.stop();
  expect(adapter.connected()).toBe(false);
  adapter = await startDiscord(settings, commands, log);
  expect((await ada.search(first, "tea")).id).toBe(first.id);
  expect(discord.registrations()).toBe(1);
});

test("a bot that is stopped while its socket is down does not come back", async () => {
  const other = await startDiscordStandIn();
  const stopping = await startDiscord(readSettings(other.env), commands, log);
  // Only a session that the gateway has finished opening can be resumed.
  await other.connected();
  other.dropSockets();
  await expect.poll(stopping.connected, { interval: 5 }).toBe(false);
  await stopping.stop();
  const back = await pTimeout(
    other.connected().then(() => true),
    { milliseconds: 1000, message: false },
  );
  await other.close();
  expect(back).toBeUndefined();
});

test("a bad token says what to do, at start-up and to the doctor", async () => {
  const wrong = { ...settings, DISCORD_TOKEN: "mistyped" };
  const error = await startDiscord(wrong, commands, log).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain("Reset Token");
  expect(await checkDiscord(wrong)).toMatchObject({ status: "failed", detail: error.message });
  expect(await checkDiscord(settings)).toMatchObject({ status: "ok" });
});

test("the doctor tells of a bot in no server, and of a Discord that does not answer", async () => {
  const empty = await startDiscordStandIn();
  const lonely = await checkDiscord(readSettings(empty.env));
  await empty.close();
  expect(lonely).toMatchObject({ status: "warning", detail: expect.stringContaining("Invite it") });
  expect((await checkDiscord(readSettings(empty.env))).detail).toContain("did not answer");
});
