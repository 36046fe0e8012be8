import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect } from "../../jobs/redis/connection.ts";
import { COFFEE } from "../support/atlas.ts";
import { runCli, startCli } from "../support/cli.ts";
import { gameOf } from "../support/drawn.ts";
import { freePort } from "../support/free-port.ts";
import { hold } from "../support/hold.ts";
import { eventually, walk } from "../support/table.ts";
import { startWorld, type World } from "../support/world.ts";

let world: World;
beforeAll(async () => {
  world = await startWorld("discord", { env: { WEB_TOKEN: "scraper" } });
});
afterAll(() => world.close());

const get = (path: string) =>
  fetch(`${world.chat.botUrl}${path}`, { headers: { authorization: "Bearer scraper" } });

test("a race leaves metrics, logs that carry its id, and nothing lasting but its result", async () => {
  const { ann, race, shown, space } = await world.table();
  const faults = ["429" as const];
  world.models.fault = () => faults.shift();
  const { board, panels } = await race([ann]);
  await walk(ann, panels[0], "Europe", "Napoleon");
  await shown("Ann wins");
  await expect.poll(() => world.bot.runtime.agenda.size()).toBe(0);
  await world.idle();

  const metrics = await (await get("/metrics")).text();
  expect(metrics).toMatch(/^wikirace_queue_depth\{queue="racers"\} 0$/m);
  expect(metrics).toMatch(/^wikirace_hop_seconds_count\{runner="jev"\} 3$/m);
  expect(metrics).toMatch(/^wikirace_page_cache_total\{result="miss"\} \d+$/m);
  expect(metrics).toMatch(/^wikirace_rate_limited_total\{service="jev"\} 1$/m);
  expect(metrics).toMatch(/^wikirace_spent_usd_total 0\.0000\d+$/m);
  expect((await fetch(`${world.chat.botUrl}/metrics`)).status).toBe(401);
  const lines = world.logged
    .map((line) => JSON.parse(line))
    .filter((line) => line.race === gameOf(board));
  expect(lines.map(({ msg }) => msg)).toEqual(["opened", "waiting for a service", "closed"]);

  const redis = await connect(world.redis.url);
  const keys = await redis.keys("*");
  const lives = await Promise.all(keys.map((key) => redis.pttl(key)));
  redis.disconnect();
  const lasting = keys.filter(
    (key, i) => lives[i] === -1 && !key.includes(`space:discord:${space.id}:`),
  );
  const fixed =
    /^wikirace:(format|web-secret|mornings|(beat|outages):\w+|queue:\w+:(id|meta|events|marker))$/;
  expect(lasting.filter((key) => !fixed.test(key))).toEqual([`wikirace:log:${gameOf(board)}`]);
});

test("a server that removed the bot while it was away is noticed, and no other", async () => {
  const [left, stayed] = [await world.table(), await world.table()];
  for (const { admin, channel } of [left, stayed])
    await admin.command(channel, "settings", { cards: "board" });
  await world.restart(() => left.space.removeBot());
  const { removals } = world.bot.runtime;
  await expect.poll(() => removals.at(`discord:${left.space.id}`)).toBeDefined();
  expect(await removals.at(`discord:${stayed.space.id}`)).toBeUndefined();
});

test("while Redis is down, commands are told to try again and /healthz says why", async () => {
  const { ann, channel, shown } = await world.table();
  expect(await (await get("/healthz")).json()).toMatchObject({
    ok: true,
    redis: true,
    discord: true,
  });
  await world.redis.kill();
  expect((await ann.command(channel, "race", COFFEE)).text).toContain("Try again in 10 s");
  const health = await get("/healthz");
  expect([health.status, await health.json()]).toMatchObject([
    503,
    { redis: false, discord: true },
  ]);

  await world.redis.revive();
  await expect.poll(async () => (await get("/healthz")).status).toBe(200);
  await ann.command(channel, "race", { ...COFFEE, watch: true });
  await shown("Jev arrived");
});

test("the page waits for a bot that is starting, and /healthz does not", async () => {
  const PORT = String(await freePort());
  const slack = await startWorld("slack", { env: { PORT } });
  onTestFinished(() => slack.close());
  const [asked, socket] = [hold(), hold()];
  slack.chat.methodGate = (method) => {
    if (method !== "apps.connections.open") return;
    asked.release();
    return socket.held;
  };
  const restarted = slack.restart();
  await asked.held;
  const page = fetch(`http://127.0.0.1:${PORT}/`);
  const health = await (await fetch(`http://127.0.0.1:${PORT}/healthz`)).json();
  socket.release();
  await restarted;
  expect([health.ready, (await page).status]).toEqual([false, 200]);
});

test("with no settings, serve says what works and what to set, and stops on SIGTERM", async () => {
  const { child, output, exited } = startCli(["serve"], { env: { PORT: "0" } });
  const health = await eventually(
    () => /Health: (\S+)/.exec(output.stderr)?.[1],
    () => output.stderr,
  );
  expect((await fetch(health)).status).toBe(200);
  child.kill("SIGTERM");
  const { code, stderr } = await exited;
  expect(code).toBe(0);
  expect(stderr).toMatch(
    /practice wiki.*WIKI_CONTACT[\s\S]*Scout.*AI_GATEWAY_API_KEY[\s\S]*DISCORD_TOKEN.*SLACK_BOT_TOKEN/,
  );
});

test.each([
  [
    "a Redis that is not there",
    () => ({ REDIS_URL: "/nowhere/redis.sock" }),
    3,
    "Cannot reach Redis",
  ],
  [
    "a port in use",
    () => ({ REDIS_URL: world.redis.url, PORT: new URL(world.bot.url).port }),
    2,
    "its own PORT",
  ],
  [
    "a bad token",
    () => ({ ...world.chat.env, REDIS_URL: world.redis.url, PORT: "0", DISCORD_TOKEN: "wrong" }),
    2,
    "DISCORD_TOKEN",
  ],
])("serve with %s says so, and exits", async (_, env, code, message) => {
  const result = await runCli(["serve"], { env: env() });
  expect([result.code, result.stderr]).toEqual([code, expect.stringContaining(message)]);
  expect(result.stderr).not.toContain("    at ");
});
