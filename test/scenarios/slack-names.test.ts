import { expect, onTestFinished, test } from "vitest";
import type { SlackPlatform } from "../stand-ins/slack/index.ts";
import { COFFEE } from "../support/atlas.ts";
import { startWorld } from "../support/world.ts";

test("a handle stands in for a name that Slack will not give, but replaces none that is known", async () => {
  const world = await startWorld("slack");
  onTestFinished(() => world.close());
  const { ann, bob, space, channel, shown } = await world.table();
  await ann.command(channel, "challenge", COFFEE);
  await shown("Ann");

  await world.restart();
  (world.chat as SlackPlatform).methodFault = (method) =>
    method === "users.info" ? "500" : undefined;
  const course = { start: "Tea", target: "Europe" };
  await bob.command(space.channel(), "challenge", { ...course, opponent: ann });
  const { people } = world.bot.runtime;
  const key = `slack:${space.id}`;
  const players = await Promise.all([ann, bob].map(({ id }) => people.find(key, id)));
  expect([...(await people.names(key, players as string[])).values()]).toEqual(["Ann", "bob"]);
});
