import { afterEach, expect, test } from "vitest";
import { buttons, say } from "../../core/cards/card.ts";
import { startDiscordStandIn } from "../../test/stand-ins/discord/index.ts";
import { readSettings } from "../settings.ts";
import { discordChat } from "./chat.ts";

const started = [];
afterEach(async () => {
  for (const discord of started.splice(0)) {
    await discord.close();
    expect(discord.violations).toEqual([]);
  }
});

async function setUp(options = {}) {
  const discord = await startDiscordStandIn(options);
  started.push(discord);
  const space = await discord.space();
  const channel = space.channel();
  const settings = readSettings(discord.env);
  const chat = discordChat(settings);
  const to = { platform: "discord", space: space.id, channel: channel.id };
  const post = (label, more = {}, where = to) =>
    chat.post(where, { card: say(label), label, ...more });
  const texts = () => channel.messages().map((message) => message.text);
  return { discord, space, channel, settings, chat, to, post, texts };
}

test("a message is posted, edited and removed, and removing it twice is no fault", async () => {
  const { chat, to, post, channel } = await setUp();
  const id = await post("Sealed");
  await chat.edit(to, id, say("@everyone won"));
  expect(channel.messages()).toMatchObject([{ id, text: "@everyone won", history: ["Sealed"] }]);
  await chat.remove(to, id);
  await chat.remove(to, id);
  expect(channel.messages()).toEqual([]);
});

test.each([
  ["429", { trouble: "limited", retryAfterMs: 200 }],
  ["500", { trouble: "unsure" }],
  ["nonsense", { trouble: "unsure" }],
  ["lost", { trouble: "unsure" }],
  ["rejected", { trouble: "rejected" }],
])("the fault %s is named after one attempt", async (fault, error) => {
  const { discord, chat, to, post } = await setUp();
  const id = await post("Board");
  discord.fault = () => fault;
  await expect(post("Hop")).rejects.toMatchObject(error);
  await expect(chat.edit(to, id, say("Later"))).rejects.toMatchObject(error);
  await expect(chat.remove(to, id)).rejects.toMatchObject(error);
  expect(discord.calls.map((call) => call.kind)).toEqual(["post", "post", "edit", "remove"]);
});

test("silence ends in a time-out", async () => {
  const { discord, post } = await setUp();
  discord.fault = () => "silence";
  await expect(post("Hop")).rejects.toMatchObject({ trouble: "unsure" });
});

test.each([
  ["a deleted message", ({ channel }) => channel.delete(channel.messages()[0]), "gone"],
  ["a lost permission", ({ channel }) => channel.shutOut(), "shut-out"],
  ["a removed bot", ({ space }) => space.removeBot(), "shut-out"],
  ["a deleted channel", ({ to }) => Object.assign(to, { channel: "404" }), "shut-out"],
  ["a deleted thread", ({ to }) => Object.assign(to, { thread: "404" }), "gone"],
])("an edit after %s", async (_, happen, trouble) => {
  const scene = await setUp();
  const id = await scene.post("Board");
  await happen(scene);
  await expect(scene.chat.edit(scene.to, id, say("Later"))).rejects.toMatchObject({ trouble });
});

test("a post pings those whom its spans mention, and neither typed text nor an edit does", async () => {
  const { chat, to, space, channel } = await setUp();
  const [ada, bo, cy] = ["Ada", "Bo", "Cy"].map((name) => space.person(name));
  const mention = ({ id, name }) => ({ text: name, mention: id });
  const card = (...spans) => ({ summary: "", blocks: [{ type: "text", lines: [spans] }] });
  const typed = ` <@${bo.id}> `;
  const posted = card(mention(ada), typed, mention(ada), { text: " Eve", mention: "&1" });
  const id = await chat.post(to, { card: posted, label: "Challenge" });
  await chat.edit(to, id, card(mention(cy)));
  expect(channel.messages()).toMatchObject([
    { pinged: [ada.id], history: [`@Ada${typed}@Ada Eve`], text: "@Cy" },
  ]);
});

test("a countdown runs with no edit, and a date is the reader's own", async () => {
  let now = Date.UTC(2027, 0, 15, 9);
  const { chat, to, texts } = await setUp({ now: () => now });
  const time = (as) => ({ text: "soon", time: { at: now + 15_400, as } });
  const blocks = [{ type: "text", lines: [["Ends ", time("countdown"), ", on ", time("date")]] }];
  await chat.post(to, { card: { summary: "", blocks }, label: "Board" });
  now += 3000;
  expect(texts()).toEqual(["Ends in 12 seconds, on 15 January 2027 at 09:00"]);
});

test("a job that is run again posts nothing new", async () => {
  const { post, texts } = await setUp();
  expect(await post("Hop")).toBe(await post("Hop"));
  expect(texts()).toEqual(["Hop"]);
});

test("a lost post is found in a busy channel, a page at a time", async () => {
  const since = Date.now();
  const { discord, chat, to, post, channel } = await setUp();
  for (let n = 0; n < 120; n++) await post(`Other ${n}`);
  discord.fault = () => "lost";
  await expect(post("Hop")).rejects.toThrow();
  discord.fault = undefined;
  const { ids, cursor } = await chat.findPosts(to, { label: "Hop", since });
  expect(ids).toEqual([]);
  expect(await chat.findPosts(to, { label: "Hop", since, cursor })).toEqual({
    ids: [channel.messages().at(-1).id],
  });
});

test.each([
  ["500", "unsure"],
  ["nonsense", "unsure"],
  ["429", "limited"],
])(
  "a history that answers %s is %s, and the nonce still stops a double",
  async (fault, trouble) => {
    const { discord, chat, to, post } = await setUp();
    const id = await post("Hop");
    discord.fault = (kind) => (kind === "history" ? fault : undefined);
    const found = chat.findPosts(to, { label: "Hop", since: Date.now() });
    await expect(found).rejects.toMatchObject({ trouble });
    expect(await post("Hop")).toBe(id);
  },
);

test("a thread that refuses posts is asked once, and the bot is not shut out", async () => {
  const { discord, chat, to, post, channel } = await setUp();
  channel.refuseThreads();
  const thread = await chat.thread(to, await post("Board"), "Hops");
  for (const label of ["Hop 1", "Hop 2"]) {
    await expect(post(label, {}, { ...to, thread })).rejects.toMatchObject({ trouble: "gone" });
  }
  await post("Result");
  expect(discord.calls.map((call) => call.status)).toEqual([200, 403, 200]);
});

test("a thread is made once, and unarchived for an edit", async () => {
  const { chat, to, post, channel } = await setUp();
  const board = await post("Board");
  const thread = await chat.thread(to, board, "Long ".repeat(40));
  expect(await chat.thread(to, board, "Again")).toBe(thread);
  const hop = await post("Sealed", {}, { ...to, thread });
  channel.archiveThreads();
  await chat.edit({ ...to, thread }, hop, say("Revealed"));
  expect(channel.messages()[1]).toMatchObject({ text: "Revealed", inThread: true });
  expect(await chat.thread({ ...to, channel: thread }, hop, "Within a thread")).toBeUndefined();
});

test("there is no thread without the permission", async () => {
  const { chat, to, post, channel } = await setUp();
  channel.deny("createThreads");
  expect(await chat.thread(to, await post("Board"), "Hops")).toBeUndefined();
});

test("the headers stop a post that would be a 429, and leave edits alone", async () => {
  const { discord, settings, chat, to, post } = await setUp({ rates: true });
  const [id] = await Promise.all(["1", "2", "3", "4", "5"].map((label) => post(label)));
  const limited = { trouble: "limited", retryAfterMs: expect.toSatisfy((ms) => ms > 0) };
  await expect(post("6")).rejects.toMatchObject(limited);
  await chat.edit(to, id, say("Edited"));
  const otherWorker = discordChat(settings).post(to, { card: say("6"), label: "6" });
  await expect(otherWorker).rejects.toMatchObject(limited);
  expect(discord.calls.map((call) => call.status)).toEqual([200, 200, 200, 200, 200, 200, 429]);
});

test("refreshes share the edits' counts and leave room in each", async () => {
  const { chat, to } = await setUp();
  const [posts, edits, refreshes] = ["post", "edit", "refresh"].map((call) => chat.rates(to, call));
  expect(edits[0].name).toContain(to.channel);
  expect(posts[0].name).not.toBe(edits[0].name);
  expect(posts[1]).toEqual(edits[1]);
  expect(refreshes).toEqual(
    edits.map((rate) => ({ ...rate, limit: expect.toSatisfy((limit) => limit < rate.limit) })),
  );
});

test("a post whose link button is refused goes out with the address as text", async () => {
  const { discord, chat, to, channel } = await setUp();
  discord.limits.noLinkButtons = true;
  const row = buttons(
    { label: "Replay", url: "http://my_nas.lan/r" },
    { label: "Go", click: "go" },
  );
  const id = await chat.post(to, { card: say("Ann wins", row), label: "result" });
  await chat.edit(to, id, say("Bob wins", row));
  expect(channel.messages()).toMatchObject([
    { text: "Bob wins\nReplay · http://my_nas.lan/r", buttons: { Go: "go" } },
  ]);
});
