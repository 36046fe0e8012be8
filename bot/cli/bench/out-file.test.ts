import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  file,
  kept,
  models,
  pack,
  useBenchFolder,
  wikirace,
} from "../../../test/support/bench-command.ts";
import { readSettings } from "../../settings.ts";
import { bench } from "./bench.ts";

useBenchFolder();

test.each([
  [{ JEV_MODEL: "jev-1.13" }, { jevModel: "jev-1.13", maxOptions: 255 }],
  [{ JEV_MAX_OPTIONS: "26" }, { jevModel: "typesafe-ai/jev", maxOptions: 26 }],
])("races with %o are not mixed with those before", async (change, setup) => {
  const env = pack();
  const command = "bench --pairs @pairs --out @out --report @report";
  await wikirace(command, env);
  const { stderr } = await wikirace(command, { ...env, ...change });
  expect(stderr).toContain("Leaving out 6 races that Jev ran with another JEV_MODEL");
  expect(kept().slice(6)).toMatchObject(Array(6).fill(setup));
  expect(readFileSync(file("report"), "utf8")).toContain(`<dd>${setup.maxOptions}</dd>`);
  expect((await wikirace(command, env)).stderr).toContain("Skipping 6 races");
});

test("races that do not say how Jev was set up count only as the default's", async () => {
  const env = pack();
  await wikirace("bench --pairs @pairs --out @out", env);
  const older = kept().map(({ jevModel, maxOptions, ...line }) => JSON.stringify(line));
  writeFileSync(file("out"), older.join("\n"));
  expect((await wikirace("bench --pairs @pairs --out @out", env)).stderr).toContain("Skipping 6");
  await wikirace("bench --pairs @pairs --out @out", { ...env, JEV_MODEL: "jev-1.13" });
  expect(kept()).toHaveLength(12);
});

test("a second run on one --out file is refused while the first lasts", async () => {
  const settings = readSettings(pack());
  const options = { pairs: file("pairs"), out: file("out"), strategy: ["full"], jobs: 1 };
  let second: Promise<unknown> | undefined;
  models.fault = async () => {
    second ??= bench(settings, options).catch((error) => error.message);
    await second;
  };
  await wikirace("bench --pairs @pairs --out @out", pack());
  expect(await second).toContain("Another run is using");
  expect(kept()).toHaveLength(6);
});

test("the headline names a racer that was left out, and claims nothing about it", async () => {
  const env = pack();
  writeFileSync(file("pairs"), `start,target\n${"S,T\n".repeat(12)}`);
  models.say = (title, { model }) => (model === "stand-in/small" ? "Long" : title);
  const asked = () => models.requests.filter(({ model }) => model === "stand-in/Large").length;
  models.fault = ({ model }) =>
    model === "stand-in/Large" && asked() > 3 ? "no-credit" : undefined;
  const racers = "jev,chat:stand-in/small,chat:stand-in/Large";
  await wikirace(`bench --pairs @pairs --racer ${racers} --report @report`, env);
  expect(/class="lead">(.*?)<\/p>/.exec(readFileSync(file("report"), "utf8"))[1]).toMatch(
    /^Jev arrived .* beat stand-in\/small by .* stand-in\/Large is left out, .* 3 of 12 courses\. There is no credit/,
  );
});

test.each(["", " --racer jev,chat,chat:stand-in/small,scout"])(
  "a finished run%s is reported with no key, and an unfinished one asks for it",
  async (racers) => {
    const env = pack();
    const keyless = { WIKI_PACK: env.WIKI_PACK };
    const command = `bench --pairs @pairs --out @out --json${racers}`;
    const first = await wikirace(`${command} --limit 4`, env);
    const again = await wikirace(`${command} --limit 4 --report @report`, keyless);
    expect(again).toMatchObject({ code: 0, json: first.json });
    expect(readFileSync(file("report"), "utf8")).toContain("<dd>typesafe-ai/jev</dd>");
    await expect(wikirace(`${command} --report @report`, keyless)).rejects.toThrow("API_KEY");
  },
);
