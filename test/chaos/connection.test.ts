import { expect, test } from "vitest";
import { emptyRedis } from "../operations/archive.ts";

test("once Redis has hung, commands fail without waiting for it, until it is back", async () => {
  const { redis, server } = await emptyRedis();
  server.signal("SIGSTOP");
  await expect(redis.ping()).rejects.toThrow();
  await expect.poll(() => redis.ping().catch(String)).toContain("Stream isn't writeable");
  server.signal("SIGCONT");
  await expect.poll(() => redis.ping().catch(String)).toBe("PONG");
});
