import { expect, onTestFinished, test } from "vitest";
import { checkDiscord } from "../../bot/discord/application.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { createPeople } from "../../jobs/store/people.ts";
import type { DiscordStandIn } from "../stand-ins/discord/index.ts";
import type { SlackPlatform } from "../stand-ins/slack/index.ts";
import { APP } from "../stand-ins/slack/world.ts";
import { PRACTICE, raceOf, shortest } from "../support/drawn.ts";
import { onScreen, shownIn, walk } from "../support/table.ts";
import { onBothPlatforms, startWorld } from "../support/world.ts";

const WELCOME = "Welcome to wikirace";
type Newcomer = Awaited<ReturnType<DiscordStandIn["newcomer"]>>;

const DAY = 86_400_000;

onBothPlatforms(
  (world) => {
    test("a newcomer is welcomed once, and its buttons work", async () => {
      const { space, channel } = await world.chat.newcomer();
      const [ann, admin] = [space.person("Ann"), space.person("Admin", { admin: true })];
      const welcome = await shownIn(channel, WELCOME);
      expect(welcome.text).toMatch(/Jev is a fast decision model.*Press Play to race Jev/);
      await world.idle();
      await world.restart();
      await world.restart(() => world.outage(40 * DAY));
      await world.idle();
      expect(channel.messages()).toHaveLength(1);

      expect((await ann.press(welcome, "Post the daily here")).text).toMatch(/admin/);
      await admin.press(welcome, "Put hop cards in threads");
      await admin.press(welcome, "Post the daily here");
      expect(
        await world.bot.runtime.spaces.settings(`${world.chat.name}:${space.id}`),
      ).toMatchObject({
        cards: "thread",
        dailyChannel: channel.id,
      });
      await ann.press(welcome, "Play");
      await onScreen(ann, "is on");
    });

    test("a space that had the bot already is not welcomed, and its help has Play", async () => {
      const { ann, channel } = await world.table();
      await world.restart();
      await world.idle();
      expect(channel.messages()).toEqual([]);
      expect((await ann.press(await ann.command(channel, "help"), "Play")).text).toContain("is on");
    });
  },
  { env: PRACTICE },
);

test("Discord: a server that added the bot while it was down is welcomed, unless it has played", async () => {
  const world = await worldOn("discord");
  const discord = world.chat as DiscordStandIn;
  const peek = await connect(world.redis.url);
  let fresh: Newcomer;
  let known: Newcomer;
  await world.restart(async () => {
    fresh = await discord.newcomer({ hasSystemChannel: false });
    known = await discord.newcomer();
    await createPeople(peek).enrol(`discord:${known.space.id}`, { user: "1", name: "Ann" });
  });
  peek.disconnect();
  await shownIn(fresh.channel, WELCOME);
  await world.idle();
  expect(known.channel.messages()).toEqual([]);
});

test("Discord: a server that added the bot before it was stopped for an upgrade is not welcomed", async () => {
  const world = await worldOn("discord");
  const discord = world.chat as DiscordStandIn;
  let before: Newcomer;
  let during: Newcomer;
  await world.restart(async () => {
    before = await discord.newcomer({ joinedAt: world.now() - DAY / 2 });
    await world.outage(60_000);
    during = await discord.newcomer();
  });
  await shownIn(during.channel, WELCOME);
  await world.idle();
  expect(before.channel.messages()).toEqual([]);
});

test("Discord: an older invite still plays, and doctor and a host are told what it lacks", async () => {
  const world = await worldOn("discord");
  const discord = world.chat as DiscordStandIn;
  discord.withhold("mentionRoles");
  const { admin, space, channel } = await world.table();
  const ask = (mentionable: boolean) =>
    admin.command(channel, "match", {
      at: "Friday 20:00",
      ping: space.role("Racers", { mentionable }).mention,
    });
  expect((await ask(false)).text).toContain("would not notify that role");
  expect((await ask(true)).text).toContain("Scheduled");
  expect(await checkDiscord(world.settings)).toMatchObject({
    status: "warning",
    detail: expect.stringContaining("notify any role"),
  });
});

test("Slack: only the bot's own arrival is welcomed, and an event that comes twice once", async () => {
  const world = await worldOn("slack");
  const { space, channel } = await (world.chat as SlackPlatform).newcomer();
  const other = space.channel();
  const type = "member_joined_channel";
  await space.emit({ type, user: APP.botUser, channel: channel.id });
  await space.emit({ type, user: space.person("Ann").id, channel: other.id });
  await shownIn(channel, WELCOME);
  await world.idle();
  expect([channel, other].map((one) => one.messages().length)).toEqual([1, 0]);
});

test("Slack: the Home tab has the person's record, and buttons that need no channel", async () => {
  const world = await worldOn("slack");
  const space = await (world.chat as SlackPlatform).space();
  const [ann, channel] = [space.person("Ann"), space.channel()];
  expect((await ann.home()).text).toContain("no result");
  const panel = await ann.command(channel, "daily").then(() => onScreen(ann, "· hop 1"));
  const race = await raceOf(world, panel);
  await walk(ann, panel, ...shortest(world, race).slice(1));
  await world.wait(DAY);
  await expect.poll(async () => (await ann.home()).text, { timeout: 20_000 }).toMatch(/1\. Ann/);
  const home = await ann.home();
  expect(home.text).toContain((await ann.command(channel, "stats")).text);

  const verbs = new Set<string>();
  let tab = home;
  for (const [label, words] of [
    ["All time", "Leaderboard · All time"],
    ["Games", "Games here"],
    ["My games", "Your games"],
    ["How to play", "the fewest hops possible"],
    ["Commands", "/race daily"],
    ["Standings", "Leaderboard · This month"],
  ]) {
    tab = await ann.press(tab, label);
    expect([tab.text, tab.payload]).toMatchObject([
      expect.stringContaining(words),
      { type: "home" },
    ]);
    for (const click of Object.values(tab.buttons)) verbs.add(click.split(".")[0]);
  }
  // Play and Share need a channel.
  expect([...verbs].sort()).toEqual(["board", "commands", "history", "rules"]);
});

async function worldOn(name: "discord" | "slack") {
  const world = await startWorld(name, { env: PRACTICE });
  onTestFinished(async () => {
    await world.close();
    expect(world.chat.violations).toEqual([]);
  });
  return world;
}
