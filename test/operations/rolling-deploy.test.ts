import { expect, onTestFinished, test } from "vitest";
import { checkProcesses } from "../../bot/doctor/check-games.ts";
import { createLog } from "../../bot/log.ts";
import { readSettings } from "../../bot/settings.ts";
import { start } from "../../bot/wiring/start.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { key } from "../../jobs/redis/keys.ts";
import { createProcesses } from "../../jobs/store/processes.ts";
import { COFFEE } from "../support/atlas.ts";
import { startWorld } from "../support/world.ts";
import { emptyRedis } from "./archive.ts";

test.each([[["all"]], [["bot", "worker"]]] as const)(
  "beside new processes %j on another wiki, no race is lost, and doctor names the difference",
  async (roles) => {
    const world = await startWorld("discord");
    onTestFinished(() => world.close());
    const settings = readSettings({ ...world.models.env, PORT: "0", LOG_LEVEL: "silent" });
    for (const role of roles) {
      const other = await start(settings, role, world.redis.url, createLog(settings), {
        now: world.now,
      });
      onTestFinished(() => other.stop());
    }
    const tables = await Promise.all(Array.from({ length: 12 }, () => world.table()));
    await Promise.all(
      tables.map(async ({ ann, channel, shown }) => {
        await ann.command(channel, "race", { ...COFFEE, watch: true });
        await shown("Jev arrived");
      }),
    );
    const redis = await connect(world.redis.url);
    expect(await checkProcesses(redis).finally(() => redis.disconnect())).toContainEqual({
      service: "Processes",
      status: "failed",
      detail: expect.stringMatching(
        /reads the practice wiki, and the bot with pid \d+ on \S+ reads /,
      ),
    });
  },
);

test("the first process back after an outage of Redis does not take the others for gone", async () => {
  const { redis } = await emptyRedis();
  const processes = createProcesses(redis);
  const [first, second] = ["first", "second"].map((id) => ({ id, role: "all" }));
  for (const profile of [first, second]) {
    await redis.zadd(key("processes"), Date.now() - 60_000, JSON.stringify(profile));
  }
  expect(await processes.checkIn(first)).toEqual([first, second]);
});
