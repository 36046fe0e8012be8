import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { pino } from "pino";
import { afterAll, describe, expect, it } from "vitest";
import { say } from "../../core/cards/card.ts";
import { key } from "../../jobs/redis/keys.ts";
import { hold } from "../../test/support/hold.ts";
import { said } from "../../test/support/locales.ts";
import { startRedis } from "../../test/support/redis.ts";
import { startSlackBot } from "../../test/support/slack-bot.ts";
import { onScreen, walk } from "../../test/support/table.ts";
import { InputError } from "../settings.ts";
import { startSlack } from "./adapter.ts";
import { SLACK_WORDS } from "./words.ts";

const server = await startRedis();
const redis = new Redis(server.url);
afterAll(async () => {
  redis.disconnect();
  await server.close();
});

function once(method, fault) {
  let left = 1;
  return (called) => (called === method && left-- > 0 ? fault : undefined);
}

describe.each([
  { mode: "socket", install: "oauth" },
  { mode: "socket", install: "token" },
  { mode: "http", install: "oauth" },
  { mode: "http", install: "token" },
] as const)("by $mode, installed by $install", (options) => {
  it("answers a command privately, and plays a page from the board", async () => {
    const { slack, game, channel, place, player, board } = await startSlackBot(redis, options);
    expect((await player.slash(channel, "watch Coffee Moon")).text).toBe("Ran race");
    expect(game.ran).toMatchObject([
      {
        caller: { user: player.id, name: "Player One", place },
        command: { name: "race", watch: true, start: "Coffee", target: "Moon" },
      },
    ]);

    const posted = await board();
    expect((await player.press(posted, "Go")).text).toBe("Not now");
    const panel = await player.press(posted, "Join");
    expect(panel.payload).toMatchObject({ type: "modal" });
    expect(await player.links(panel)).toEqual(["AT&T", "M*A*S*H", "Paris"]);
    expect(await player.links(await player.search(panel, "Nothing"))).toEqual([]);
    const next = await player.pick(await player.search(panel, "Par"), 0);
    expect(next.text).toContain("Page 2A");
    expect((await player.jump(next, "B")).text).toContain("Page 2B");
    expect(channel.messages()).toMatchObject([{ text: "A race", history: [] }]);
    expect(slack.violations).toEqual([]);
  });

  it("reports the install and the removal, and keeps no token", async () => {
    const { game, space } = await startSlackBot(redis, options);
    await space.emit({ type: "tokens_revoked", tokens: { oauth: ["U1"] } });
    await space.removeBot();
    await expect
      .poll(() => game.installs.map(([, present]) => present))
      .toEqual([true, false, false]);
    expect(game.installs.map(([id]) => id)).toEqual([space.id, space.id, space.id]);
    expect(await redis.exists(key("slack-installation", space.id))).toBe(0);
  });
});

it("finds at its start a removal that it did not hear of, and takes no other failure for one", async () => {
  await redis.flushall();
  const { slack, game, space: kept, restart } = await startSlackBot(redis, { install: "oauth" });
  const [gone, doubtful] = [await slack.space(), await slack.space()];
  gone.revokeToken();
  await redis.set(key("slack-installation", doubtful.id), "xoxb-invalid");
  let checks = 0;
  slack.methodFault = (method) => void (method === "auth.test" && checks++);
  await restart();
  await expect.poll(() => checks).toBe(3);
  await expect.poll(() => game.installs).toContainEqual([gone.id, false]);
  await kept.person("Ann").slash(kept.channel(), "help");
  expect(game.installs.filter(([, present]) => !present)).toHaveLength(1);
  const stored = [kept, gone, doubtful].map(({ id }) =>
    redis.exists(key("slack-installation", id)),
  );
  expect(await Promise.all(stored)).toEqual([1, 0, 1]);
});

it("keeps a workspace whose stored token is dead, if SLACK_BOT_TOKEN serves it", async () => {
  await redis.flushall();
  const { slack, settings, game, space, restart } = await startSlackBot(redis, {
    install: "oauth",
  });
  settings.SLACK_BOT_TOKEN = space.reinstall();
  await restart();
  await expect.poll(() => game.installs.map(([, present]) => present)).toEqual([true, true, true]);
  expect(await redis.exists(key("slack-installation", space.id))).toBe(0);
  expect(slack.violations).toEqual([]);
});

describe("commands", () => {
  it.each([
    ["race", { start: "AT&T", target: '"Weird Al" Yankovic', rival: "jev, chat", lang: "de" }],
    ["race", { start: "Daily Mail" }],
    ["race", { target: "https://en.m.wikipedia.org/wiki/AT%26T?a=1&b=2#History", watch: true }],
    ["challenge", { start: "<!channel>", target: "Back to the Future" }],
    ["ask", { question: "Is a -> b, or site:c?", site: "Mercury (element)" }],
    ["leaderboard", { period: "all time" }],
    ["forget", {}],
  ])("%s %j arrives as Discord would give it", async (name, options) => {
    const { game, channel, player } = await startSlackBot(redis);
    await player.command(channel, name, options);
    expect(game.ran.map(({ command }) => command)).toEqual([{ name, ...options }]);
  });

  it("names a mentioned person as colleagues know them, and knows who is an admin", async () => {
    const { game, space, channel, player } = await startSlackBot(redis);
    const admin = space.person("The Admin", { admin: true });
    await admin.command(channel, "stats", { user: player });
    await player.command(channel, "challenge", { opponent: admin });
    expect(game.ran.map(({ command }) => command)).toEqual([
      { name: "stats", user: { user: player.id, name: "Player One" } },
      { name: "challenge", opponent: { user: admin.id, name: "The Admin" } },
    ]);
    expect(await Promise.all(game.ran.map(({ caller }) => caller.isAdmin()))).toEqual([
      true,
      false,
    ]);
  });

  it("asks which reading was meant, and runs nothing", async () => {
    const { game, channel, player } = await startSlackBot(redis);
    const { text } = await player.slash(channel, "New York");
    expect(text).toContain("/race “New” -> “York”\n/race “New York”");
    expect(game.ran).toEqual([]);
  });

  it("says how to invite the bot", async () => {
    const { channel, player } = await startSlackBot(redis);
    channel.shutOut();
    expect((await player.command(channel, "race")).text).toContain("/invite @wikirace");
  });

  it("answers while Redis is down", async () => {
    const client = new Redis(server.url);
    const { channel, player } = await startSlackBot(client);
    client.disconnect();
    expect((await player.command(channel, "help")).text).toBe("Ran help");
  });
});

describe("a person's name", () => {
  it.each([
    ["a command", ({ player, channel }) => player.command(channel, "challenge")],
    ["Join", async ({ player, board }) => player.press(await board(), "Join")],
  ])("is waited for behind Loading, when Slack is slow to give it for %s", async (_, act) => {
    const bot = await startSlackBot(redis);
    const { slack, game, player } = bot;
    const { held, release } = hold();
    slack.methodGate = (method) => (method === "users.info" ? held : undefined);
    expect((await act(bot)).text).toContain("Loading");
    release();
    await onScreen(player, "Page 1A");
    expect(game.callers).toEqual(["Player One"]);
  });

  it.each(["silence", "429"] as const)(
    "is their handle after %s, and their next picks do not ask again",
    async (fault) => {
      const { slack, game, channel, player } = await startSlackBot(redis);
      slack.methodFault = (method) => (method === "users.info" ? fault : undefined);
      await player.command(channel, "challenge");
      await walk(player, await onScreen(player, "Page 1A"), "Paris", "Paris");
      expect(new Set(game.callers)).toEqual(new Set(["player.one"]));
      expect(slack.requests.filter(({ method }) => method === "users.info")).toHaveLength(1);
    },
  );
});

describe("the language of Loading", () => {
  it("is the channel's until Slack has told a newcomer's own", async () => {
    const { slack, game, space, channel } = await startSlackBot(redis);
    const { held, release } = hold();
    game.lang = "de";
    slack.methodGate = (method) => (method === "users.info" ? held : undefined);
    const loading = await space.person("Ren", { locale: "ja-JP" }).command(channel, "challenge");
    release();
    expect(loading.text).toBe(said("de", SLACK_WORDS.loading));
  });

  it("is the person's own when a submission is slow", async () => {
    const { game, space, channel } = await startSlackBot(redis);
    const ren = space.person("Ren", { locale: "ja-JP" });
    await ren.command(channel, "challenge");
    const panel = await onScreen(ren, "Page 1A");
    const { held, release } = hold();
    game.gate = held;
    const loading = await ren.press(panel, said("ja", SLACK_WORDS.refresh));
    expect(loading.text).toBe(said("ja", SLACK_WORDS.loading));
    release();
    await onScreen(ren, "Page 1A");
  });
});

describe("the panel", () => {
  it("opens as Loading when the reply is slow, and then shows even a refusal", async () => {
    const { game, channel, player } = await startSlackBot(redis);
    const { held, release } = hold();
    game.gate = held;
    const loading = await player.command(channel, "daily");
    expect(loading.text).toContain("Loading");
    channel.shutOut();
    release();
    await expect.poll(() => player.screen()?.text).toContain("/invite");
    expect(player.screen()?.id).toBe(loading.id);
  });

  it("follows Loading with the page", async () => {
    const { channel, player } = await startSlackBot(redis);
    const panel = await player.command(channel, "challenge");
    expect((await player.press(panel, "Slow")).text).toBe("Loading");
    await expect.poll(() => player.screen()?.text).toContain("Page 1B");
  });

  it("puts a refusal above the current page, and still works after a restart", async () => {
    const { slack, channel, player, restart } = await startSlackBot(redis);
    const first = await player.command(channel, "challenge");
    await player.pick(first, "Paris");
    await restart();
    const refused = await player.pick(first, "AT&T");
    expect(refused.text).toMatch(/^You have moved on\nPage 2A/);
    expect((await player.pick(refused, "AT&T")).text).toContain("Page 3A");
    expect(slack.violations).toEqual([]);
  });

  it("ends on the current page after two clicks at once", async () => {
    const { game, channel, player } = await startSlackBot(redis);
    const panel = await player.command(channel, "challenge");
    await player.links(panel);
    await Promise.all([player.jump(panel, "B"), player.pick(panel, 0), player.pick(panel, 0)]);
    expect(game.page).toBe(2);
    expect(player.screen()?.text).toContain("Page 2");
  });

  it("retries a limited update, and meanwhile serves other calls", async () => {
    const { slack, space, channel, player } = await startSlackBot(redis);
    const panel = await player.command(channel, "challenge");
    slack.methodFault = (method) => (method === "views.update" ? "429" : undefined);
    const picking = player.pick(panel, 0);
    const other = await space.person("Player Two").command(channel, "challenge");
    expect(other.payload).toMatchObject({ type: "modal" });
    slack.methodFault = undefined;
    expect((await picking).text).toContain("Page 2A");
  });

  it("does not let a retry overwrite what Refresh drew", async () => {
    const { slack, channel, player, adapter } = await startSlackBot(redis);
    const panel = await player.command(channel, "challenge");
    let updates = 0;
    slack.methodFault = (method) =>
      method === "views.update" && ++updates === 1 ? "429" : undefined;
    void player.pick(panel, 0).catch(() => {});
    await expect.poll(() => updates).toBe(1);
    const refreshed = await player.press(panel, "Refresh");
    expect(refreshed.text).toContain("Page 2A");
    await adapter().stop();
    expect(updates).toBe(1);
    expect(player.screen()?.history).toEqual(refreshed.history);
  });

  it("picks in one tap, and by submitting once the workspace's updates run short", async () => {
    const { slack, channel, player } = await startSlackBot(redis, { rates: true });
    let panel = await player.command(channel, "challenge");
    expect(panel.payload).toMatchObject({ submit: { text: "Refresh" } });
    for (let picks = 0; picks < 105; picks++) panel = await player.pick(panel, 0);
    expect(panel.payload).toMatchObject({ submit: { text: "Pick" } });
    expect(panel.text).toContain("Page 106A");
    expect((await player.press(panel, "Pick")).text).toContain("Page 106A");
    expect((await player.jump(panel, "B")).text).toContain("Page 106B");
    expect((await player.pick(panel, 0)).text).toContain("Page 107A");
    expect((await player.pick(panel, 0)).text).toMatch(/^You have moved on\nPage 107A/);
    expect(slack.requests.filter(({ status }) => status !== 200)).toEqual([]);
    expect(slack.violations).toEqual([]);
  });

  it.each([
    ["left alone", () => {}, 1],
    ["used since", (player, panel) => player.jump(panel, "B"), 0],
    ["refreshed since", (player, panel) => player.press(panel, "Refresh"), 0],
    ["closed", (player, panel) => player.close(panel), 0],
  ])("is replaced later only if it was left alone: %s", async (_, meanwhile, updates) => {
    const { slack, game, channel, player } = await startSlackBot(redis);
    let tell = (_reply) => {};
    game.later = new Promise((resolve) => {
      tell = resolve;
    });
    const panel = await player.forge(await player.command(channel, "challenge"), "wait");
    await meanwhile(player, panel);
    const before = slack.requests.length;
    tell({ panel: true, card: say("News") });
    await player.links(await player.command(channel, "challenge"));
    await expect
      .poll(() => slack.requests.slice(before).filter(({ method }) => method === "views.update"))
      .toHaveLength(updates);
  });

  it("is a private message when Slack will not open a modal", async () => {
    const { slack, channel, player } = await startSlackBot(redis);
    slack.methodFault = once("views.open", "429");
    const panel = await player.command(channel, "challenge");
    expect(panel.payload).toMatchObject({ response_type: "ephemeral" });
    expect((await player.pick(panel, "Paris")).payload).toMatchObject({ type: "modal" });
    expect(slack.violations).toEqual([]);
  });
});

describe("the connection", () => {
  it.each([
    ["warning", undefined],
    ["refresh_requested", undefined],
    ["warning", "500"],
  ] as const)("loses no command to a renewal with %s (first try: %s)", async (reason, fault) => {
    const { slack, channel, space } = await startSlackBot(redis);
    slack.methodFault = once("apps.connections.open", fault);
    const replies = Array.from({ length: 20 }, async (_, i) => {
      await sleep(20 * i);
      return (await space.person(`P${i}`).command(channel, "help")).text;
    });
    const renewed = sleep(90).then(() => slack.renewSockets(reason));
    expect(await Promise.all(replies)).toEqual(Array(20).fill("Ran help"));
    await renewed;
    await slack.renewSockets(reason);
    expect((await space.person("Late").command(channel, "help")).text).toBe("Ran help");
  });

  it("comes back after a dropped socket, through failed attempts, and logs no secret", async () => {
    const { slack, settings, logged, channel, player, adapter } = await startSlackBot(redis);
    const faults = ["500", "lost", "nonsense"] as const;
    let attempts = 0;
    slack.methodFault = (method) =>
      method === "apps.connections.open" ? faults[attempts++] : undefined;
    slack.dropSockets();
    await expect.poll(() => adapter().connected()).toBe(false);
    await expect.poll(() => adapter().connected()).toBe(true);
    expect((await player.command(channel, "help")).text).toBe("Ran help");
    expect(logged.join()).toContain("Trying again");
    expect(logged.join()).not.toContain(settings.SLACK_APP_TOKEN);
    expect(logged.join()).not.toMatch(/xoxb-|\/respond\//);
  });

  it.each([
    ["SLACK_BOT_TOKEN", "xoxb-wrong", /SLACK_BOT_TOKEN.*OAuth & Permissions/],
    ["SLACK_APP_TOKEN", "xapp-wrong", /SLACK_APP_TOKEN.*connections:write/],
  ])("a wrong %s says what to do", async (name, token, advice) => {
    const { settings } = await startSlackBot(redis, { install: "token" });
    const commands = { installed: async () => {} };
    const starting = startSlack(
      { ...settings, [name]: token },
      commands,
      redis,
      pino({ level: "silent" }),
    );
    const error = await starting.catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(advice);
    expect(error.message).not.toContain(token);
  });

  it.each([
    ["an unsigned command", "POST", "/slack/events", 401],
    [
      "an install that this browser did not begin",
      "GET",
      "/slack/oauth_redirect?code=a&state=b",
      400,
    ],
    ["an unknown page", "GET", "/slack/other", 404],
  ])("refuses %s", async (_name, method, path, status) => {
    const { slack } = await startSlackBot(redis, { mode: "http" });
    expect((await fetch(`${slack.botUrl}${path}`, { method })).status).toBe(status);
  });

  it("serves each workspace with its own token", async () => {
    const { slack, chat, place } = await startSlackBot(redis);
    const other = await slack.space();
    const post = { card: say("Hello"), label: "a" };
    const own = other.channel();
    await chat.post({ ...place, space: other.id, channel: own.id }, post);
    expect(own.messages()).toHaveLength(1);
    await expect(chat.post({ ...place, space: other.id }, post)).rejects.toMatchObject({
      trouble: "shut-out",
    });
  });
});

describe("an acknowledgement over Socket Mode", () => {
  const thai = (characters) => "ประวัติศาสตร์ไทย".repeat(characters).slice(0, characters);

  it.each([35, 75])("holds 100 titles of %i Thai characters", async (characters) => {
    const { slack, game, player, board } = await startSlackBot(redis);
    game.links = Array.from({ length: 100 }, (_, n) => `${thai(characters)}${n}`);
    const panel = await player.press(await board(), "Join");
    expect(new Set(await player.links(panel)).size).toBe(100);
    expect((await player.pick(panel, 99)).text).toContain("Page 2A");
    expect(slack.violations).toEqual([]);
  });

  it("leaves a large view to an update", async () => {
    const { slack, game, player, board } = await startSlackBot(redis);
    const panel = await player.press(await board(), "Join");
    game.prose = [{ type: "text", lines: [[thai(8000)]] }];
    await player.press(panel, "Refresh");
    await expect.poll(() => player.screen().text).toContain(thai(8000));
    expect(slack.violations).toEqual([]);
  });
});
