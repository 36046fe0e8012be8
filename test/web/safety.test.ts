import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readSettings } from "../../bot/settings.ts";
import { createAccess } from "../../bot/web/access.ts";
import { startWeb } from "../../bot/web/adapter.ts";
import { serveMetrics } from "../../bot/web/metrics.ts";
import { MAX_STREAMS } from "../../bot/web/streams.ts";
import { createCommands } from "../../commands/commands.ts";
import { visit } from "./client.ts";
import { type Site, startSite } from "./site.ts";

const WEB_TOKEN = "a-long+secret/token";
const ELSEWHERE = "203.0.113.7";
const OWN_MODEL = { CHAT_BASE_URL: "http://127.0.0.1:1/v1" };
const WATCH = { name: "race", watch: true } as const;

let site: Site;
beforeAll(async () => {
  site = await startSite();
});
afterAll(() => site.close());

/** The page under other settings, on loopback. It is told that its visitors come from `peer`. */
async function pageWith(env: Record<string, string>, peer = "127.0.0.1") {
  const rt = site.bot.runtime;
  const settings = readSettings(env);
  const access = createAccess(settings, await rt.web.secret(), rt.now);
  const web = await startWeb(settings, createCommands(rt), rt, access, "http://localhost:3001");
  const metrics = serveMetrics(rt.metrics.registry, access);
  const server = createServer((request, response) => {
    Object.defineProperty(request.socket, "remoteAddress", { value: page.peer });
    (request.url === "/metrics" ? metrics : web.http?.handle)?.(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const page = { url, peer, web };
  return page;
}

describe("with no token", () => {
  test.each([
    ["this machine", {}, "127.0.0.1", {}, 200],
    ["this machine by IPv6", {}, "::1", { host: "[::1]:3001" }, 200],
    ["this machine, on a dual-stack socket", { HOST: "::" }, "::ffff:127.0.0.1", {}, 200],
    ["another machine", { HOST: "0.0.0.0" }, ELSEWHERE, {}, 401],
    ["another machine that says localhost", {}, ELSEWHERE, { host: "localhost:3001" }, 401],
    ["a local proxy that passes the address on", {}, "127.0.0.1", { host: ELSEWHERE }, 401],
    ["a proxy with X-Forwarded-For", {}, "127.0.0.1", { "x-forwarded-for": "127.0.0.1" }, 401],
    ["a proxy with Forwarded", {}, "127.0.0.1", { forwarded: `for=${ELSEWHERE}` }, 401],
    ["a proxy with X-Real-IP", {}, "127.0.0.1", { "x-real-ip": ELSEWHERE }, 401],
    ["a silent proxy, with PUBLIC_URL", { PUBLIC_URL: "https://a.test" }, "127.0.0.1", {}, 401],
    ["a silent proxy, with WEB_TOKEN", { WEB_TOKEN }, "127.0.0.1", {}, 401],
    ["a silent proxy, with a gateway key", { AI_GATEWAY_API_KEY: "k" }, "127.0.0.1", {}, 401],
    ["a silent proxy, with Jev's key", { TYPESAFE_AI_API_KEY: "k" }, "127.0.0.1", {}, 401],
    ["a silent proxy, with a chat key", { ...OWN_MODEL, CHAT_API_KEY: "k" }, "127.0.0.1", {}, 401],
    ["this machine, with a model that needs no key", OWN_MODEL, "127.0.0.1", {}, 200],
    ["a rebound name, with a token", { WEB_TOKEN }, "127.0.0.1", { host: "other.test" }, 401],
    [
      "another site, with a token",
      { WEB_TOKEN },
      "127.0.0.1",
      { origin: "https://other.test" },
      403,
    ],
    ["a rebound name", {}, "127.0.0.1", { host: "other.test:3001" }, 403],
    ["a name that starts like ours", {}, "127.0.0.1", { host: "localhost.other.test" }, 403],
    ["another site", {}, "127.0.0.1", { origin: "https://other.test" }, 403],
    ["another local port", {}, "127.0.0.1", { origin: "http://127.0.0.1:1" }, 403],
    ["a sandboxed frame", {}, "127.0.0.1", { origin: "null" }, 403],
    ["another site's image", {}, "127.0.0.1", { "sec-fetch-site": "cross-site" }, 403],
  ])("%s", async (_, env, peer, headers, status) => {
    const visitor = visit((await pageWith(env, peer)).url, headers);
    const before = await site.bot.runtime.web.latest("web:local");
    const started = await visitor.post("/api/commands", WATCH);
    const reads = ["/state", "/api/titles?typed=a", "/api/games/x"].map((at) => visitor.send(at));
    const statuses = [started, ...(await Promise.all(reads))].map((answer) => answer.status);
    expect(statuses).toEqual([status, status, status, status]);
    expect((await site.bot.runtime.web.latest("web:local")) !== before).toBe(status === 200);
    if (status !== 403) expect((await visitor.send("/metrics")).status).toBe(status);
  });

  test("a rebound name cannot even read the page", async () => {
    const { status, body } = await visit(site.url, { host: "other.test" }).send("/");
    expect([status, body]).toEqual([403, expect.stringContaining("PUBLIC_URL")]);
  });

  test("a stranger learns only whether there is a token to enter", async () => {
    const page = await pageWith({ WEB_TOKEN });
    expect(await visit(page.url).json("/api/home")).toEqual({ admitted: false, byToken: true });
  });
});

describe("the token", () => {
  test("lets a browser in through a proxy, until it is changed", async () => {
    const env = { WEB_TOKEN, PUBLIC_URL: "https://race.test/wiki" };
    const proxied = { origin: "https://race.test", "x-forwarded-for": ELSEWHERE };
    const page = await pageWith(env);
    const visitor = visit(page.url, proxied);
    const { headers } = await visitor.post("/api/enter", { token: ` ${WEB_TOKEN}\n` });
    const [cookie = ""] = headers["set-cookie"] ?? [];
    expect(cookie).toMatch(/HttpOnly; Secure; SameSite=Strict/);
    expect(decodeURIComponent(cookie) + page.web.greeting).not.toContain(WEB_TOKEN);
    expect((await visitor.request(WATCH)).game).toBeDefined();

    const session = { cookie: cookie.split(";")[0] ?? "", host: "race.test" };
    const after = async (more: object) =>
      (await visit((await pageWith({ ...env, ...more })).url, session).send("/state")).status;
    expect([await after({}), await after({ WEB_TOKEN: "changed" })]).toEqual([200, 401]);
  });

  test("is made for Docker, and is in the greeting's link but not in the log", async () => {
    const page = await pageWith({ HOST: "0.0.0.0" }, "172.18.0.1");
    const [, token] = page.web.greeting[0]?.split("http://localhost:3001/#token=") ?? [];
    const visitor = visit(page.url, { host: "localhost:3001" });
    expect((await visitor.send("/state")).status).toBe(401);
    await visitor.post("/api/enter", { token });
    expect((await visitor.send("/state")).status).toBe(200);
    expect(site.logged.join()).not.toContain(token);
  });

  test("and a player's own cookies get their full time again at each visit", async () => {
    const visitor = visit((await pageWith({ WEB_TOKEN })).url);
    await visitor.send("/api/home");
    await visitor.post("/api/enter", { token: WEB_TOKEN });
    await visitor.post("/api/name", { name: "Zoë 100%" });
    const had = [...visitor.jar].map((pair) => `${pair.join("=")}; Max-Age=${400 * 86_400}`);
    const { headers } = await visitor.send("/api/home");
    expect(had).toHaveLength(3);
    expect(headers["set-cookie"]?.map((one) => one.split("; Path")[0]).sort()).toEqual(had.sort());
  });

  test("may be pasted as its whole link, or as its line of .env", async () => {
    const page = await pageWith({ WEB_TOKEN });
    const link = `https://race.test/#token=${encodeURIComponent(WEB_TOKEN)}`;
    for (const token of [link, `#token=${WEB_TOKEN}`, `WEB_TOKEN="${WEB_TOKEN}"`]) {
      expect((await visit(page.url).post("/api/enter", { token })).status).toBe(200);
    }
  });

  test("alone leaves the page on loopback, and the greeting says what to set", async () => {
    expect((await pageWith({ WEB_TOKEN })).web.greeting.join()).toContain("set HOST=0.0.0.0");
    expect((await pageWith({ WEB_TOKEN, HOST: "0.0.0.0" })).web.greeting).toHaveLength(1);
  });

  test("mistyped by one browser behind a proxy still lets the next in", async () => {
    const { url } = await pageWith({ WEB_TOKEN });
    async function tries(tokens: string[]) {
      const visitor = visit(url);
      await visitor.send("/api/home");
      const sent = await Promise.all(tokens.map((token) => visitor.post("/api/enter", { token })));
      return sent.map(({ status }) => status);
    }
    const wrong = Array(60).fill("wrong");
    expect(await tries(wrong)).toContain(429);
    expect(await tries([WEB_TOKEN])).toEqual([200]);
    // New cookies buy only so many guesses.
    for (let i = 0; i < 4; i++) await tries(wrong.slice(0, 10));
    expect(await tries([WEB_TOKEN])).toEqual([429]);
  });

  test("can be guessed ten times a minute, which locks nobody else out", async () => {
    const page = await pageWith({ WEB_TOKEN }, ELSEWHERE);
    const [inside, guesser] = [visit(page.url), visit(page.url)];
    const bearing = async (token: string) =>
      (await guesser.send("/state", { authorization: `Bearer ${token}` })).status;
    await inside.post("/api/enter", { token: WEB_TOKEN });
    const guesses = await Promise.all(Array.from({ length: 12 }, (_, i) => bearing(`guess${i}`)));
    expect(guesses.sort()).toEqual([...Array(10).fill(401), 429, 429]);
    expect((await guesser.post("/api/enter", { token: WEB_TOKEN })).status).toBe(429);
    expect((await inside.send("/state")).status).toBe(200);
    page.peer = "203.0.113.8";
    expect(await bearing(WEB_TOKEN)).toBe(200);
    page.peer = ELSEWHERE;
    site.skip(61_000);
    expect(await bearing(WEB_TOKEN)).toBe(200);
  });
});

test.each([
  ["a form's type", JSON.stringify(WATCH), { "content-type": "text/plain" }, 415],
  ["broken JSON", "{", {}, 400],
  ["a command that the page lacks", { name: "help" }, {}, 400],
  ["a title that is not text", { name: "race", start: 7 }, {}, 400],
  ["too much", { name: "race", start: "a".repeat(20_000) }, {}, 413],
  ["too much, in chunks", "a".repeat(20_000), { "transfer-encoding": "chunked" }, 413],
])("a body with %s is refused, with the reason", async (_, body, headers, status) => {
  const answer = await visit(site.url).post("/api/commands", body, headers);
  expect([answer.status, JSON.parse(answer.body)]).toEqual([status, { error: expect.any(String) }]);
});

test.each([
  ["/", 200],
  ["/assets/main.js", 200],
  ["/assets/..%2Faccess.js", 404],
  ["/assets/..%2F..%2Fsettings.js", 404],
  ["/replay/unknown", 404],
  ["/replay/%00/view", 404],
  ["/nothing", 404],
])("%s answers %i under a strict policy", async (path, status) => {
  const answer = await visit(site.url).send(path);
  expect(answer.status).toBe(status);
  expect(answer.headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );
  expect(answer.headers["content-security-policy"]).not.toContain("unsafe");
});

test.each(["/", ".", ").", "/.", "%E2%80%9D", "//"])(
  "a replay's address may have %s after it",
  async (after) => {
    const pasted = new URL(`https://race.test/folder/replay/abc${after}`);
    const { headers } = await visit(site.url).send(pasted.pathname.replace("/folder", ""));
    expect(new URL(headers.location ?? "", pasted).href).toBe(
      "https://race.test/folder/replay/abc",
    );
  },
);

test("streams are capped, freed when closed, and ended on stop", async () => {
  const page = await pageWith({});
  const visitor = visit(page.url);
  const { game } = await visitor.request({ name: "race" });
  await visitor.send(`/api/games/${game}`, {}, undefined, "HEAD");
  const [first, ...rest] = await Promise.all(
    Array.from({ length: MAX_STREAMS }, () => visitor.follow(game)),
  );
  expect(new Set(rest.map(({ status }) => status))).toEqual(new Set([200]));
  expect((await visitor.follow(game)).status).toBe(503);
  first?.close();
  await expect.poll(async () => (await visitor.follow(game)).status).toBe(200);
  await page.web.stop();
  await expect.poll(() => rest.every(({ ended }) => ended)).toBe(true);
});
