import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { DomUtils, parseDocument } from "htmlparser2";
import { afterEach, describe, expect, test } from "vitest";
import { startModels } from "../../../test/stand-ins/models.ts";
import {
  file,
  kept,
  models,
  pack,
  useBenchFolder,
  wikirace,
} from "../../../test/support/bench-command.ts";
import { hold } from "../../../test/support/hold.ts";

useBenchFolder();

test("a seed gives the same courses, however many are asked for, and a level their par", async () => {
  const drawn = async (name, flags) => {
    await wikirace(`bench --racer scout --out @${name} ${flags}`);
    return kept(name).map(({ start, target, par }) => ({ start, target, par }));
  };
  const five = await drawn("a", "--courses 5 --seed 7");
  expect(new Set(five.map(({ start, target }) => start + target)).size).toBe(5);
  expect(await drawn("b", "--courses 3 --seed 7")).toEqual(five.slice(0, 3));
  expect(await drawn("c", "--courses 5 --seed 8")).not.toEqual(five);
  expect(await drawn("d", "--courses 3 --level EASY")).toMatchObject(Array(3).fill({ par: 2 }));
});

test("named models and strategies are compared on the same courses", async () => {
  const env = pack();
  models.say = (title, { model }) => (model === "stand-in/small" ? "I pick Long." : title);
  const flags = "--pairs @pairs --racer chat:stand-in/small,chat:stand-in/Large --out @out";
  const { json, code } = await wikirace(`bench ${flags} --jobs 4 --json`, env);
  expect(json).toMatchObject([
    {
      ...{ racer: "chat", model: "stand-in/small", pairs: 6, meanHops: 3, meanShortest: 2 },
      common: { courses: 6, meanOverPar: 1, efficiency: expect.closeTo(2 / 3) },
      versus: [{ model: "stand-in/Large", wins: 0, ties: 0, losses: 6, couldBeChance: false }],
    },
    {
      model: "stand-in/Large",
      meanOverPar: 0,
      versus: [{ wins: 6, p: expect.closeTo(1 / 32, 9) }],
    },
  ]);
  expect(code).toBe(0);

  const [raced] = (await wikirace("S T --json --racer chat:stand-in/small", env)).json;
  expect(raced).toMatchObject({ par: 2, hops: [{ left: 2 }, { left: 1 }, { left: 0 }] });
  expect(Object.keys(kept()[0])).toEqual(expect.arrayContaining(Object.keys(raced)));

  const { stdout, stderr } = await wikirace(`bench ${flags} --strategy full,first255`, env);
  expect(stderr).toContain("Skipping 12 races");
  expect(stdout).toMatch(/stand-in\/small \(first255\) +6 of 6 .* 3\.00 +1\.00 /);
  expect(stdout).toContain("5 repeats");
});

test("--jobs runs that many races at once, and no more", async () => {
  let [asking, most] = [0, 0];
  const { held, release } = hold();
  models.fault = async () => {
    // A model's first call goes alone.
    if (models.requests.length === 1) return;
    most = Math.max(most, ++asking);
    if (asking === 3) release();
    await held;
    asking--;
  };
  await wikirace("bench --pairs @pairs --jobs 3", pack());
  expect(most).toBe(3);
});

test("a service's failure is no loss, stops only its racer, and is made good later", async () => {
  const env = pack();
  const asked = () => models.requests.filter(({ api }) => api === "chat").length;
  models.fault = ({ api }) => (api === "chat" && asked() > 4 ? "no-credit" : undefined);
  const command = "bench --pairs @pairs --racer jev,chat --out @out --json";
  const first = await wikirace(command, env);
  expect(first.json).toMatchObject([
    { pairs: 6, failed: 0, common: { courses: 4 }, versus: [{ wins: 0, ties: 4 }] },
    { pairs: 4, reached: 4, failed: 1, stopped: "failed" },
  ]);
  expect(first.code).toBe(3);

  models.fault = undefined;
  models.requests.length = 0;
  appendFileSync(file("out"), '{"start":"S","tar');
  const second = await wikirace(command, env);
  expect(second).toMatchObject({ code: 0, json: [{ pairs: 6 }, { pairs: 6 }] });
  expect(models.requests).toHaveLength(2);
  expect(kept()).toHaveLength(12);
});

test("races side by side do not slip past the cap with a model of unknown price", async () => {
  const env = pack();
  const links = Array.from({ length: 1500 }, (_, at) => `S\tA page with a long title ${at}`);
  appendFileSync(
    file("pack/links.tsv"),
    links.map((link) => `\n${link}\n${link.slice(2)}\tS`).join(""),
  );
  const flags = "--racer chat:stand-in/unlisted-price --jobs 6 --max-cost 0.6 --json";
  const { json, code } = await wikirace(`bench --pairs @pairs ${flags}`, env);
  expect(json).toMatchObject([{ unpriced: true, stopped: "spending-cap" }]);
  expect(json[0].costUsd).toBeGreaterThan(0.3);
  expect(json[0].costUsd).toBeLessThanOrEqual(0.6);
  expect(code).toBe(1);
});

test.each([
  ["lacks the model", [{ id: "other", pricing: { prompt: "0.00001", completion: "0.00001" } }]],
  ["prices it at -1", [{ id: "acme/big:nitro", pricing: { prompt: "-1", completion: "-1" } }]],
  ["calls it free", [{ id: "acme/big:nitro", pricing: { prompt: "0", completion: "0" } }]],
  ["answers 503", 503],
])("64 jobs keep to the cap when a server's list %s", async (_, listed) => {
  Object.assign(models, { listed, bill: () => 0.25 });
  const command = "bench --courses 20 --jobs 64 --racer chat:acme/big:nitro --json";
  const { json } = await wikirace(command, models.routerEnv);
  expect(json).toMatchObject([{ stopped: "spending-cap" }]);
  expect(models.requests).toHaveLength(4);
});

test("a reply that is cut off is the service's failure, and no loss", async () => {
  models.fault = () => "cut-off";
  const { json, stderr } = await wikirace("bench --pairs @pairs --racer chat --json", pack());
  expect(json).toMatchObject([{ pairs: 0, failed: 1, stopped: "failed" }]);
  expect(stderr).toContain("context or output limit");
});

describe("bad input spends nothing", () => {
  afterEach(() => expect(models.answerTimesMs).toEqual([]));

  test.each([
    ["bench", "--courses 50"],
    ["bench --courses 2 --racer jev,chat:stand-in/nope", "no model called “stand-in/nope”"],
    ["Coffee Moon --racer jev,chat:stand-in/nope", "no model called “stand-in/nope”"],
    ["bench --courses 2 --report @nowhere/report", "No report can be written"],
    ["bench --courses 2 --out @nowhere/out", "Check --out"],
    ["bench --courses 2 --out @a --report @a", "a file of their own"],
    ["bench --courses 2 --jobs 1000", "256 at most"],
    ["bench --courses 2 --strategy full,best", "full or first255"],
  ])("%s", (words, message) => expect(wikirace(words)).rejects.toThrow(message));

  test("a server that is not there", async () => {
    const gone = await startModels();
    await gone.close();
    const racing = wikirace("bench --courses 2 --racer all", { ...models.env, ...gone.ollamaEnv });
    await expect(racing).rejects.toThrow(/could not be reached.*CHAT_BASE_URL/);
  });

  test("more courses than a wiki has", async () => {
    await expect(wikirace("bench --courses 99", pack())).rejects.toThrow("Ask for fewer");
  });

  test("an --out file from elsewhere, which is left as it was", async () => {
    await wikirace("bench --courses 1 --seed 7 --racer scout --out @out");
    await wikirace("bench --pairs @pairs --limit 1 --racer scout --out @packed", pack());
    writeFileSync(file("notes"), "Do not lose me");
    const before = kept();
    const twin = pack("twin/pack");
    appendFileSync(file("twin/pack/links.tsv"), "\nS\tT");
    for (const [flags, env, message] of [
      ["--courses 1 --out @out", models.env, "is from seed 7, and this run is from seed 1"],
      ["--courses 1 --seed 7 --level hard --out @out", models.env, "seed 7 at level hard"],
      ["--courses 1 --seed 7 --out @out", twin, "another wiki: the practice wiki"],
      ["--pairs @pairs --out @packed", twin, "S → T had another par"],
      ["--courses 1 --out @notes", models.env, "line 1: this is not a result of bench"],
    ]) {
      await expect(wikirace(`bench ${flags}`, env)).rejects.toThrow(message);
    }
    expect(kept()).toEqual(before);
    expect(readFileSync(file("notes"), "utf8")).toBe("Do not lose me");
  });
});

test("the report is whole, loads nothing, keeps names as text, and is made again offline", async () => {
  const title = `"><img src=x onerror=alert(1)>&amp;`;
  const env = { ...pack("pack", [title, "Long"]), ...models.ollamaEnv };
  const command = "bench --pairs @pairs --racer jev,scout,chat:<b>stand-in</b>:1b --out @out";
  await wikirace(command, env);
  await models.close();
  expect((await wikirace(`${command} --report @report`, env)).code).toBe(0);

  const page = parseDocument(readFileSync(file("report"), "utf8"));
  const all = (tag) => DomUtils.getElementsByTagName(tag, page);
  const text = DomUtils.textContent(all("main"));
  expect(["script", "img", "link", "b", "a"].flatMap(all)).toEqual([]);
  expect(text).toContain(title);
  expect(text).toContain("--racer 'jev,scout,chat:<b>stand-in</b>:1b'");
  expect(text).toMatch(/Jev at 127\.0\.0\.1.*unpriced.*the pack pack \(en\).*wikirace \d/s);
  expect(text).not.toMatch(/NaN|undefined|false|null/);
  expect(all("svg").map(({ attribs }) => attribs["aria-label"])).toEqual([
    "Efficiency against model time a race",
    "Efficiency against cost a race",
    "Picks on a shortest route against probability given to the pick",
  ]);
  expect(all("section")).toHaveLength(6);
});
