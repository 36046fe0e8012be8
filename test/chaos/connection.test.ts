import { expect, test } from "vitest";
import { createQueues } from "../../jobs/queues.ts";
import { emptyRedis } from "../operations/archive.ts";

test("once Redis has hung, commands fail without waiting for it, until it is back", async () => {
  const { redis, server } = await emptyRedis();
  server.signal("SIGSTOP");
  await expect(redis.ping()).rejects.toThrow();
  await expect.poll(() => redis.ping().catch(String)).toContain("Stream isn't writeable");
  server.signal("SIGCONT");
  await expect.poll(() => redis.ping().catch(String)).toBe("PONG");
});

test.each(["SIGKILL", "SIGSTOP"])("queues that open as Redis gets %s work later", async (blow) => {
  const { redis, server } = await emptyRedis();
  if (blow === "SIGSTOP") server.signal(blow);
  const killed = blow === "SIGKILL" && server.kill();
  const queues = createQueues(redis);
  await expect(redis.ping()).rejects.toThrow();
  await killed;
  await (killed ? server.revive() : server.signal("SIGCONT"));
  await expect.poll(() => redis.ping().catch(String)).toBe("PONG");
  await queues.add({ do: "deliver", game: "g", to: "slack" });
  expect(await queues.depths()).toContainEqual(["slack", 1]);
});
