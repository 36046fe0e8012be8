import { setTimeout as sleep } from "node:timers/promises";
import { openNight } from "../support/night.ts";
import { giveUp, walk } from "../support/table.ts";
import type { World } from "../support/world.ts";

const DAY_MS = 86_400_000;

async function until(holds: () => Promise<boolean>) {
  while (!(await holds())) await sleep(25);
}

/** Plays until there is one of everything that is stored. Ann's last race is left open. */
export async function playHistory(world: World) {
  const table = await world.table();
  const { ann, bob, admin, channel, space } = table;
  // An export is searched for this name, so it has a letter that no random id can hold.
  const zoe = space.person("Zoë");
  const { claims, agenda } = world.bot.runtime;
  const name = `${world.chat.name}:${space.id}`;
  const quiet = () => until(async () => (await agenda.size()) === 0);
  /** Waits until the open race has nothing to do but wait for its close, and gives its id. */
  async function resting() {
    const [id] = await claims.openGames(name);
    await until(async () => ((await agenda.at(id)) ?? 0) > world.now() + 20_000);
    return id;
  }

  // The daily must not be about to change.
  const hour = String(new Date(world.now()).getUTCHours());
  await admin.command(channel, "settings", { "daily-hour": hour, "hop-limit": "8" });
  const { panels } = await table.race([ann, bob, zoe]);
  await walk(ann, panels[0], "Europe", "Napoleon");
  await walk(bob, panels[1], "Brazil", "Portugal", "Napoleon Bonaparte");
  await giveUp(zoe, await walk(zoe, panels[2], "Brazil"));
  await quiet();
  await zoe.press(await zoe.command(channel, "forget"), "Erase my data");

  // The daily must not draw the course of the match or the challenge, which would be practice.
  await admin.command(channel, "settings", { ban: "Café" });
  const daily = await bob.command(channel, "daily");
  await giveUp(bob, await walk(bob, daily, (await bob.links(daily))[0]));
  await resting();
  world.skip(DAY_MS);
  await quiet();
  await admin.command(channel, "settings", { unban: "all" });

  await ann.command(channel, "race", { start: "Tea", target: "Egypt", watch: true });
  await ann.command(channel, "ask", { question: "What is coffee brewed from?" });
  await quiet();

  const night = await openNight(world, table, [ann], { courses: "Café -> Egypt" });
  await walk(ann, await night.next(ann, night.lobby, "Start"), "Europe", "Napoleon", "Egypt");
  await table.shown("the match");
  await ann.press(await ann.command(channel, "leaderboard"), "Share");
  await quiet();

  const panel = await ann.command(channel, "challenge", {
    target: "Napoleon",
    start: "Café",
    opponent: bob,
  });
  await walk(ann, panel, "Coffee", "USA");
  await walk(bob, await bob.press(await table.shown("Challenge"), "Join"), "Europe", "Napoleon");
  const open = await resting();

  await admin.command(channel, "settings", { "daily-channel": `<#${channel.id}>` });
  await bob.forge(await table.shown("Challenge"), `remind.${open}`);
  const leaver = await world.table();
  await leaver.admin.command(leaver.channel, "settings", { cards: "thread" });
  await leaver.space.removeBot();
  await until(async () => (await world.bot.runtime.removals.size()) === 1);
  return { table, space: name, open };
}
