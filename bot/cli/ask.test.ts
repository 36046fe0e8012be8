import { afterAll, expect, test } from "vitest";
import { believing } from "../../test/hunt/believing.ts";
import { startModels } from "../../test/stand-ins/models.ts";
import { page, startSite, status } from "../../test/stand-ins/site.ts";
import { startWikipedia } from "../../test/stand-ins/wikipedia.ts";
import { runCli } from "../../test/support/cli.ts";

const PRICE = "What is the price of Basic?";
const models = await startModels();
const site = await startSite({
  "/": page("Home", "Hello", { "/pricing": "Pricing\u001b[2J", "/terms.pdf": "Terms" }),
  "/pricing": page("Pricing", "<h2>Basic</h2><p>The price is $10 a month.\u001b]0;x\u0007"),
  "/terms.pdf": status(200, { "content-type": "application/pdf" }),
  "/down": status(503),
});
models.scorer = believing({
  links: { Pricing: 0.96, Terms: 0.1 },
  passages: { $10: 0.97 },
  spans: ["$10 a month"],
});
afterAll(() => Promise.all([models.close(), site.close()]));

test("--json gives the answer on stdout, and --trace the pages on stderr", async () => {
  const { code, json, stdout, stderr } = await runCli(
    ["ask", PRICE, site.origin, "--json", "--trace"],
    { env: models.env },
  );
  const url = `${site.origin}/pricing`;
  const path = [`${site.origin}/`, url];
  expect(json()).toMatchObject([
    { found: true, answer: "$10 a month", url, path, pagesRead: 2, hunter: "Jev" },
  ]);
  expect(stderr).toContain("96%  Pricing");
  expect(stderr).toContain("warmth 0.97 · answer 0.97");
  expect(stderr).toContain("/terms.pdf is not text (application/pdf)");
  expect(stdout + stderr).not.toContain("\u001b");
  expect(code).toBe(0);
});

test.each([
  [
    "Scout's passage is labelled",
    [PRICE, site.origin],
    0,
    "passages by shared words, which may not answer",
  ],
  ["no site means the wiki", ["What is the boiling point of mercury?"], 0, "356.7 °C"],
  [
    "no shared word",
    ["Who is the CEO?", site.origin],
    1,
    `Not found. Scout read 2 pages of 127.0.0.1:${site.port}, and met none of the question’s words`,
  ],
  ["a search with no result", ["Who is Zzyzxq?"], 1, "Not found. A search of"],
  ["too many pages", [PRICE, site.origin, "--pages", "31"], 2, "from 1 to 30"],
  ["a site that is down", [PRICE, `${site.origin}/down`], 3, "/down is failing (HTTP 503)"],
])("%s", async (_, args, exit, words) => {
  const { code, stdout, stderr } = await runCli(["ask", ...args]);
  expect(exit === 2 ? stderr : stdout).toContain(words);
  expect(code).toBe(exit);
});

test("a refused key offers Scout, whose JSON has its passages and whose trace no answer score", async () => {
  const env = { ...models.env, AI_GATEWAY_API_KEY: "wrong" };
  const refused = await runCli(["ask", PRICE, site.origin], { env });
  expect([refused.code, refused.stderr]).toEqual([3, expect.stringContaining("--racer scout")]);

  const flags = ["--racer", "Scout", "--json", "--trace"];
  const { code, json, stderr } = await runCli(["ask", PRICE, site.origin, ...flags], { env });
  const [{ hunter, passage, url, path, passages, pages }] = json();
  expect([code, hunter, passage]).toEqual([0, "Scout", expect.stringContaining("$10 a month")]);
  expect(passages[0]).toEqual({ passage, url, path, title: "Pricing" });
  expect(pages.at(-1)).toMatchObject({
    obstacle: "not-text",
    reason: "is not text (application/pdf)",
  });
  expect(stderr).not.toMatch(/answer \d/);
});

test("an address on the wiki is read through the wiki's own client", async () => {
  const html =
    '<table class="infobox"><tr><th>Price</th><td>$10 <span data-mw-variant="{&quot;disabled&quot;:{&quot;t&quot;:&quot;a month&quot;}}"></span></td></tr></table>';
  const articles = { Shop: { links: ["Pricing"] }, Plans: { links: [], html } };
  const wiki = await startWikipedia({ articles, redirects: { Pricing: "Plans" } });
  const address = `${wiki.env.WIKI_URL.replace("{lang}", "en")}/index.php?title=Shop`;
  const env = { ...models.env, ...wiki.env };
  const { json } = await runCli(["ask", PRICE, address, "--json"], { env }).finally(wiki.close);
  expect(json()).toMatchObject([{ passage: "Price: $10 a month", path: ["Shop", "Plans"] }]);
  expect(wiki.violations).toEqual([]);
});
