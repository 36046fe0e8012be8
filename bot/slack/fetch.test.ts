import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { slackFetch, TIMEOUT_MS } from "./fetch.ts";

test("an answer that begins and never ends is given up at the time limit", async () => {
  const server = createServer((_, response) => response.write('{"ok":')).listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  const asking = slackFetch()(`http://127.0.0.1:${port}`, { method: "POST", body: "a=1" });
  await once(server, "request");
  vi.advanceTimersByTime(TIMEOUT_MS);
  await expect(asking).rejects.toMatchObject({ name: "AbortError" });
});
