// The page behind a real nginx, set up in the two ways that its operators start with.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startModels } from "../stand-ins/models.ts";
import { freePort } from "../support/free-port.ts";
import { have } from "../support/needs.ts";
import { visit } from "./client.ts";
import { startSite } from "./site.ts";

const NGINX = "/usr/sbin/nginx";
const PROXY_PARAMS = "include /etc/nginx/proxy_params;";
const SITES_ON = { name: "settings", sites: "on" } as const;
const WATCH = { name: "race", watch: true, rival: "scout" } as const;

async function behindNginx(env: Record<string, string>, directives = "") {
  const [site, port] = [await startSite(env), await freePort()];
  const folder = mkdtempSync(join(tmpdir(), "wikirace-nginx-"));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${temporary.join(" ")}
       server { listen 127.0.0.1:${port}; location / { proxy_pass ${site.url}; ${directives} } } }`,
  );
  const nginx = spawn(NGINX, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  onTestFinished(async () => {
    nginx.kill();
    await Promise.all([once(nginx, "exit"), site.close()]);
    rmSync(folder, { recursive: true });
  });
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await visit(url).send("/healthz")).status).toBe(200);
  return { site, url, host: `race.test:${port}` };
}

async function statusesOf(visitor: ReturnType<typeof visit>) {
  const answers = [
    await visitor.post("/api/commands", WATCH),
    await visitor.post("/api/commands", SITES_ON),
    await visitor.send("/metrics"),
  ];
  return answers.map(({ status }) => status);
}

describe.runIf(have("Debian's nginx", existsSync(NGINX)))("behind nginx", () => {
  test("a bare proxy in front of a paid key lets in only those with the printed link", async () => {
    const models = await startModels();
    onTestFinished(() => models.close());
    const { site, url, host } = await behindNginx(models.env);
    expect(await statusesOf(visit(url, { host }))).toEqual([401, 401, 401]);
    expect((await site.bot.runtime.spaces.settings("web:local")).sites).toBe(false);

    const owner = visit(url, { host, origin: `https://${host}`, "sec-fetch-site": "same-origin" });
    await owner.post("/api/enter", { token: site.token() });
    expect(await statusesOf(owner)).toEqual([200, 200, 200]);
  });

  test.each([{ WEB_TOKEN: "sesame" }, { PUBLIC_URL: "https://race.test" }])(
    "a bare proxy with %j gives the metrics only for the token",
    async (env) => {
      const { site, url, host } = await behindNginx(env);
      const scraper = visit(url, { host });
      expect((await scraper.send("/metrics")).status).toBe(401);
      const authorization = `Bearer ${site.token() ?? "sesame"}`;
      expect((await scraper.send("/metrics", { authorization })).body).toContain("wikirace_");
    },
  );

  test("WEB_TOKEN alone is enough with Debian's proxy_params, on any port", async () => {
    const { url, host } = await behindNginx({ WEB_TOKEN: "sesame" }, PROXY_PARAMS);
    const visitor = visit(url, { host, origin: `http://${host}` });
    expect((await visitor.send("/")).status).toBe(200);
    expect(await statusesOf(visitor)).toEqual([401, 401, 401]);
    await visitor.post("/api/enter", { token: "sesame" });
    expect(await statusesOf(visitor)).toEqual([200, 200, 200]);
  });
});
