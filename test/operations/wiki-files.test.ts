import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseEnvFile } from "../../bot/env-file.ts";
import { readSettings } from "../../bot/settings.ts";
import { checkWiki, openWikis } from "../../bot/wiring/wikis.ts";
import { runCli } from "../support/cli.ts";
import { PRACTICE } from "../support/drawn.ts";
import { kiwixArticle } from "../support/kiwix.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startWorld } from "../support/world.ts";
import { zimBytes } from "../support/zim-writer.ts";

const titles = (word: string) => Array.from({ length: 120 }, (_, at) => `${word} ${at}`);

/** A wiki whose every page links to the next. */
function ring(word: string) {
  const pages = titles(word).map((title, at, all) => [
    title.replace(" ", "_"),
    kiwixArticle(title, [all[(at + 1) % all.length]]),
  ]);
  return zimBytes({ entries: Object.fromEntries(pages) });
}

async function snapshot(name = "ring.zim") {
  const path = join(scratchFolder({ [name]: await ring("Stop") }), name);
  const env = { WIKI_SNAPSHOT: path };
  const open = () => openWikis(readSettings(env));
  return { path, env, open, check: () => checkWiki(readSettings(env)) };
}

test("appending what snapshot add prints keeps the last line of .env, and the path", async () => {
  const { path } = await snapshot("ring #1 $HOME.zim");
  const { stdout } = await runCli(["snapshot", "add", path]);
  expect(
    readSettings(parseEnvFile(Buffer.from(`WEB_TOKEN=a-long-secret-token${stdout}`))),
  ).toMatchObject({
    WEB_TOKEN: "a-long-secret-token",
    WIKI_SNAPSHOT: [path],
  });
});

test("whichever part of an index is zeroed, each answer is right or names the index", async () => {
  const { path, open, check } = await snapshot();
  const { wikis, faults, close } = await open();
  onTestFinished(close);
  const wiki = wikis("en");
  const ask = async () => [
    wiki.graph.route("Stop 1", "Stop 0", []),
    await wiki.canonical([...titles("stop"), "Nowhere"]),
    await wiki.near("Stoq 7"),
  ];
  const right = await ask();
  const sound = readFileSync(`${path}.index`);
  for (let at = 0; at < sound.length; at += 700) {
    const zeroed = Buffer.from(sound).fill(0, at, Math.min(sound.length, at + 700));
    if (zeroed.equals(sound)) continue;
    writeFileSync(`${path}.index`, zeroed);
    await ask().then(
      (answers) => expect(answers).toEqual(right),
      (error) => expect(error.message).toMatch(/^The wiki’s files are damaged\.[^/]*$/),
    );
    expect((await check()).detail).toMatch(/index.* wikirace snapshot add /);
  }
  expect(faults()).toEqual([expect.stringContaining(`The index ${path}.index is damaged`)]);
});

test("doctor finds a damaged index, and snapshot add makes it again", async () => {
  const { path, open, check } = await snapshot();
  await (await open()).close();
  const sound = readFileSync(`${path}.index`);
  writeFileSync(`${path}.index`, Buffer.from(sound).fill(0, 3000, 5000));
  expect(await check()).toMatchObject({
    status: "failed",
    detail: expect.stringContaining(".index is damaged"),
  });
  expect((await runCli(["snapshot", "add", path])).code).toBe(0);
  expect((await check()).status).toBe("ok");
});

test("a ZIM that is overwritten while it is served is named in the log and by /healthz", async () => {
  const { path, env } = await snapshot();
  const world = await startWorld("discord", { env: { ...PRACTICE, ...env } });
  onTestFinished(() => world.close());
  const health = () => fetch(`${world.chat.botUrl}/healthz`).then((answer) => answer.json());
  utimesSync(path, 0, 0);
  expect(await health()).toMatchObject({ ok: true, wiki: true });

  writeFileSync(path, await ring("Halt"));
  expect(await health()).toMatchObject({ ok: false, wiki: false });
  await expect.poll(() => world.logged.join()).toContain(`${path} was overwritten`);
  const { ann, channel } = await world.table();
  const { text } = await ann.command(channel, "race", { start: "Stop 1", target: "Stop 4" });
  expect(text).toContain("files are damaged");
  expect(text).not.toContain(path);
});
