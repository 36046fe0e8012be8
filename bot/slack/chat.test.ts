import { readFileSync } from "node:fs";
import { Redis } from "ioredis";
import { afterAll, describe, expect, it } from "vitest";
import { say, text, wordCard } from "../../core/cards/card.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { createLimiter } from "../../jobs/redis/limiter.ts";
import { slackInstallations } from "../../jobs/store/slack-installations.ts";
import { startRedis } from "../../test/support/redis.ts";
import { startSlackBot } from "../../test/support/slack-bot.ts";
import { SCOPES } from "./api.ts";
import { checkSlack } from "./check.ts";

const server = await startRedis();
const redis = new Redis(server.url);
afterAll(async () => {
  redis.disconnect();
  await server.close();
});

const post = (label) => ({ card: say(label), label });
const troubleOf = (call) =>
  call.then(
    () => "none",
    ({ trouble }) => trouble,
  );

describe("the chat", () => {
  it("posts, edits, threads and removes, and reads no history", async () => {
    const { slack, chat, channel, place } = await startSlackBot(redis);
    const called = [];
    slack.methodFault = (method) => void called.push(method);
    const board = await chat.post(place, post("Board"));
    await chat.edit(place, board, say("M*A*S*H <!here> @everyone"));
    const thread = { ...place, thread: await chat.thread(place, board, "Hops") };
    const hop = await chat.post(thread, post("Hop"));
    expect(channel.messages()).toMatchObject([
      { text: "M*A*S*H <!here> @everyone", history: ["Board"], inThread: false },
      { text: "Hop", inThread: true },
    ]);
    await chat.remove(thread, hop);
    expect(channel.messages()).toHaveLength(1);
    expect(called).toEqual(["chat.postMessage", "chat.update", "chat.postMessage", "chat.delete"]);
    expect(slack.violations).toEqual([]);
  });

  it("uses a workspace’s newest token", async () => {
    const { chat, space, channel, place } = await startSlackBot(redis);
    const installations = slackInstallations(redis);
    await chat.post(place, post("Read"));
    await installations.save(space.id, space.reinstall());
    await chat.post(place, post("Read again"));
    await space.removeBot();
    expect(await troubleOf(chat.post(place, post("Removed")))).toBe("shut-out");
    expect(channel.messages().map(({ text }) => text)).toEqual(["Read", "Read again"]);
  });

  it("pings those whom a post mentions, and nobody for typed text", async () => {
    const { slack, chat, space, channel, place } = await startSlackBot(redis);
    const [ann, bob] = [space.person("Ann"), space.person("Bob")];
    const line = [{ text: "Ann", mention: ann.id }, `, race to <@${bob.id}> @Bob <!here>`];
    const card = wordCard({ summary: `<@${bob.id}>`, blocks: [text(line)] }, ENGLISH);
    await chat.post(place, { card, label: "a" });
    expect(channel.messages()).toMatchObject([
      { text: `@Ann, race to <@${bob.id}> @Bob <!here>`, pinged: [ann.id] },
    ]);
    expect(slack.violations).toEqual([]);
  });

  it.each([
    ["429", { trouble: "limited", retryAfterMs: 1000 }],
    ["500", { trouble: "unsure" }],
    ["nonsense", { trouble: "unsure" }],
    ["lost", { trouble: "unsure" }],
    ["rejected", { trouble: "rejected" }],
  ])("makes one attempt when the answer is %s", async (fault, expected) => {
    const { slack, chat, place } = await startSlackBot(redis);
    slack.fault = () => fault;
    const error = await chat.post(place, post("a")).catch((thrown) => thrown);
    expect(error).toMatchObject(expected);
    expect(JSON.stringify([error, error.stack, error.cause])).not.toContain("xoxb");
    expect(slack.calls).toHaveLength(1);
  });

  it("tells a deleted message from a lost channel and a removed app", async () => {
    const { chat, space, channel, place } = await startSlackBot(redis);
    const id = await chat.post(place, post("a"));
    channel.delete(channel.messages()[0]);
    expect(await troubleOf(chat.edit(place, id, say("b")))).toBe("gone");
    expect(await troubleOf(chat.post({ ...place, thread: id }, post("b")))).toBe("gone");
    channel.shutOut();
    expect(await troubleOf(chat.post(place, post("b")))).toBe("shut-out");
    await space.removeBot();
    expect(await troubleOf(chat.post({ ...place, channel: space.channel().id }, post("b")))).toBe(
      "shut-out",
    );
  });

  it.each(["channel", "thread"])(
    "finds a post whose answer was lost in a busy %s",
    async (where) => {
      const { slack, chat, channel, place } = await startSlackBot(redis);
      const board = await chat.post(place, post("Board"));
      const to = where === "thread" ? { ...place, thread: board } : place;
      const chatter = async () => {
        for (let i = 0; i < 16; i++) await chat.post(to, post("Other"));
      };
      const since = Date.now();
      await chatter();
      slack.fault = () => "lost";
      await troubleOf(chat.post(to, post("Hop")));
      slack.fault = undefined;
      await chatter();
      const first = await chat.findPosts(to, { label: "Hop", since });
      const second = await chat.findPosts(to, { label: "Hop", since, cursor: first.cursor });
      const last = await chat.findPosts(to, { label: "Hop", since, cursor: second.cursor });
      const { id } = channel.messages().find(({ text }) => text === "Hop");
      expect([first.ids, second.ids, last]).toEqual([[], [id], { ids: [] }]);
    },
  );

  it("tells a history that is rationed from one that fails or is forbidden", async () => {
    const { slack, chat, space, place } = await startSlackBot(redis);
    const find = () => chat.findPosts(place, { label: "a", since: Date.now() });
    slack.fault = () => "500";
    expect(await troubleOf(find())).toBe("unsure");
    slack.fault = undefined;
    space.limitHistory();
    await find();
    expect(await troubleOf(find())).toBe("limited");
    space.dropScope("channels:history");
    expect(await troubleOf(find())).toBe("shut-out");
  });

  it("keeps refreshes from using up the workspace's edits, and edits within Slack's rate", async () => {
    const { chat, place } = await startSlackBot(redis);
    const limiter = createLimiter(redis);
    const granted = async (call) => {
      const asks = Array.from({ length: 100 }, (_, i) =>
        limiter.take(chat.rates({ ...place, channel: `C${i % 20}` }, call)),
      );
      return (await Promise.all(asks)).filter((waitMs) => waitMs === 0).length;
    };
    expect([await granted("refresh"), await granted("edit"), await granted("post")]).toEqual([
      12, 33, 20,
    ]);
  });
});

describe("the check", () => {
  it("passes good tokens, and names a missing scope or a wrong token", async () => {
    const { settings, space } = await startSlackBot(redis, { install: "token" });
    expect(await checkSlack(settings)).toMatchObject([{ status: "ok" }, { status: "ok" }]);
    space.dropScope("files:write");
    expect((await checkSlack(settings))[0]).toMatchObject({
      status: "warning",
      detail: expect.stringMatching(/can play.*files:write \(an export's file\)/),
    });
    space.dropScope("users:read");
    expect(await checkSlack({ ...settings, SLACK_APP_TOKEN: "xapp-wrong" })).toMatchObject([
      {
        status: "failed",
        detail: expect.stringMatching(/lacks scopes: users:read, files:write\. .*reinstall/),
      },
      { status: "failed", detail: expect.stringContaining("connections:write") },
    ]);
  });

  it("tells an outage from a wrong token", async () => {
    const { slack, settings } = await startSlackBot(redis, { install: "token" });
    slack.methodFault = () => "500";
    expect((await checkSlack(settings))[0].detail).toContain("Check the network");
  });

  it("says what it cannot prove", async () => {
    const { settings } = await startSlackBot(redis, { mode: "http" });
    expect(await checkSlack({ ...settings, PUBLIC_URL: "https://bot.example" })).toMatchObject([
      { status: "warning", detail: expect.stringContaining("https://bot.example/slack/events") },
      { status: "warning", detail: expect.stringContaining("https://bot.example/slack/install") },
    ]);
  });
});

it("the manifest holds the scopes that the code uses, and no others", () => {
  const manifest = JSON.parse(
    readFileSync(new URL("../../content/slack-manifest.json", import.meta.url), "utf8"),
  );
  expect(manifest.oauth_config.scopes.bot.toSorted()).toEqual(SCOPES.toSorted());
  expect(manifest.features.slash_commands).toMatchObject([
    { command: "/race", should_escape: true },
  ]);
});
