import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createProgram } from "../bot/cli/program.ts";
import { readSettings } from "../bot/settings.ts";
import { checkWiki, openWikis } from "../bot/wiring/wikis.ts";
import { startKiwix } from "./stand-ins/kiwix.ts";
import { kiwixArticle } from "./support/kiwix.ts";
import { scratchFolder } from "./support/scratch.ts";
import { zimBytes } from "./support/zim-writer.ts";

/** Runs a command in this process. The code is the exit code, or the error's name. */
async function wikirace(line: string, env = {}) {
  const result = { code: 0 as unknown, stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      result[stream] += text;
      return true;
    }),
  );
  const program = createProgram(async (command) => {
    result.code = (await command(readSettings(env))) ?? 0;
  });
  await program.parseAsync(line.split(" "), { from: "user" }).catch(({ name, message }) => {
    Object.assign(result, { code: name, stderr: message });
  });
  for (const spy of spies) spy.mockRestore();
  return result;
}

function zimOf(lang: string, links: Record<string, string[]>) {
  const pages = Object.entries(links).map(([title, to]) => [title, kiwixArticle(title, to, lang)]);
  return zimBytes({ entries: Object.fromEntries(pages), metadata: { Title: `Tiny ${lang}` } });
}

const english = () => zimOf("en", { Route: ["Tea"], Tea: ["Moon"], Moon: [] });
const german = () => zimOf("de", { Tee: ["Mond"], Mond: [] });

test("snapshot add, by name, outlasts a broken download, and the setting that it prints works", async () => {
  const book = { name: "wikipedia_en_top", flavour: "nopic", month: "2026-09" };
  const kiwix = await startKiwix([{ ...book, bytes: await english() }]);
  onTestFinished(kiwix.close);
  kiwix.mirrors = [700];
  const DATA_DIR = scratchFolder();
  const KIWIX_CATALOG_URL = `${kiwix.url}/catalog/v2`;
  const added = await wikirace("snapshot add wikipedia_en_top", { DATA_DIR, KIWIX_CATALOG_URL });

  const file = join(DATA_DIR, "snapshots/wikipedia_en_top_nopic_2026-09.zim");
  expect(added).toMatchObject({ code: 0, stdout: `\nWIKI_SNAPSHOT=${file}\n` });
  expect(added.stderr).toMatch(/\.zim is [\d.]+ (bytes|KB).*3 articles, 0 redirects and 2 links/s);
  expect([kiwix.ranges, existsSync(`${file}.index`)]).toEqual([[undefined, "bytes=700-"], true]);

  const env = { WIKI_SNAPSHOT: file };
  const json = async (line) => {
    const { code, stdout } = await wikirace(line, env);
    return [code, JSON.parse(stdout)];
  };
  const path = ["Route", "Tea", "Moon"];
  expect(await json("route route MOON --json")).toEqual([
    0,
    { start: "Route", target: "Moon", hops: 2, path },
  ]);
  expect(await json("route --json Moon Tea")).toEqual([
    1,
    { start: "Moon", target: "Tea", hops: null, path: [] },
  ]);
  expect(await json("route Moon --racer scout --json")).toMatchObject([0, { path, par: 2 }]);
  expect(await checkWiki(readSettings(env))).toMatchObject({
    status: "ok",
    detail: expect.stringContaining("the Tiny en snapshot (en, 2026-09-01), which has 3 articles"),
  });
});

test.each([
  ["route Coffee Napolean", {}, /Did you mean Napoleon/],
  ["route New York Moon", {}, /Usage: wikirace route .*\n.*quotes/],
  ["route Tea Moon", { WIKI_URL: "http://127.0.0.1:9/w" }, /needs every link.*snapshot add/],
  ["snapshot remove x.zim", {}, /Usage: wikirace snapshot add/],
  ["snapshot add missing.zim", {}, /There is no file .*missing\.zim/],
  ["snapshot add package.json", {}, /package\.json is not a ZIM file/],
  ["snapshot add a,b.zim", {}, /has a comma/],
  ["setup Moon --racer scout", {}, /No article called “setup”/],
  ["snapshot Moon", {}, /No article called “snapshot”/],
])("wikirace %s is refused", async (line, env, message) => {
  expect(await wikirace(line, env)).toMatchObject({
    code: "InputError",
    stderr: expect.stringMatching(message),
  });
});

test("each language has its snapshot, and the others are live if that is on", async () => {
  const folder = scratchFolder({
    "en.zim": await english(),
    "de.zim": await german(),
    "old.zim": await english(),
  });
  const [en, de, old] = ["en", "de", "old"].map((name) => join(folder, `${name}.zim`));
  const check = (env) => checkWiki(readSettings(env));
  async function namesWith(env) {
    const { wikis, close } = await openWikis(
      readSettings({ WIKI_SNAPSHOT: `${de}, ${en}`, ...env }),
    );
    await close();
    return ["en", "de", "fr"].map((lang) => wikis(lang).source.name).join(", ");
  }

  expect(await check({ WIKI_SNAPSHOT: de })).toMatchObject({
    status: "warning",
    detail: expect.stringContaining("no current index"),
  });
  const both = "the Tiny en snapshot, the Tiny de snapshot";
  expect(await namesWith({})).toBe(`${both}, the Tiny en snapshot`);
  expect(await namesWith({ WIKI_URL: "http://127.0.0.1:9/{lang}" })).toBe(`${both}, 127.0.0.1:9`);
  expect(await namesWith({ WIKI_PACK: "content/practice-wiki" })).not.toContain("snapshot");
  expect(await check({ WIKI_SNAPSHOT: `${en},${old}` })).toMatchObject({
    status: "failed",
    detail: expect.stringContaining("both in “en”"),
  });

  const printed = async (file, env) => (await wikirace(`snapshot add ${file}`, env)).stdout;
  expect(await printed(de, {})).toBe(`\nWIKI_SNAPSHOT=${de}\nWIKI_LANG=de\n`);
  expect(await printed(en, { WIKI_SNAPSHOT: `${old},${de}` })).toBe(
    `\nWIKI_SNAPSHOT=${de},${en}\n`,
  );
});
