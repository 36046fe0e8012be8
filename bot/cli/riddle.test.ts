import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  file,
  kept,
  models,
  pack,
  useBenchFolder,
  wikirace,
} from "../../test/support/bench-command.ts";

useBenchFolder();

test("a riddle's racers are sent the clue, and never the target", async () => {
  models.route("Paris", "Napoleon");
  const { code, json, stderr } = await wikirace(
    "race Paris Napoleon --mode Riddle --racer jev,chat --json",
  );
  expect(code).toBe(0);
  const [{ clue }] = json;
  expect(json).toMatchObject(Array(2).fill({ mode: "riddle", clue, reached: true }));
  expect(stderr).toContain(`Clue: ${clue[0]}\nAfter hop 3: ${clue[1]}`);
  expect(json.flatMap(({ hops }) => hops.map(({ basis }) => basis))).not.toContain("direct");
  expect(models.requests[0].state).toEqual({ current: "Paris", clue: clue[0] });
  for (const { state, questions } of models.requests) {
    expect(JSON.stringify(state) + questions[0].instructions).not.toContain("Napoleon");
  }
});

test("a classic race says so, and has no clue", async () => {
  const { json } = await wikirace("race Coffee Napoleon --racer scout --json");
  expect(json[0].mode).toBe("classic");
  expect(json[0]).not.toHaveProperty("clue");
});

test("an --out file keeps to one mode", async () => {
  const command = "bench --courses 2 --racer scout --json --out";
  const { json } = await wikirace(`${command} @out --mode riddle --report @report`);
  expect(json).toMatchObject([{ mode: "riddle", pairs: 2 }]);
  expect(kept()).toMatchObject(Array(2).fill({ mode: "riddle", clue: expect.any(Array) }));
  expect(readFileSync(file("report"), "utf8")).toContain("--mode riddle");
  expect((await wikirace(`${command} @out --mode riddle`)).stderr).toContain("Skipping 2 races");
  await expect(wikirace(`${command} @out`)).rejects.toThrow("is from --mode riddle");

  await wikirace(`${command} @old`);
  writeFileSync(
    file("old"),
    kept("old")
      .map(({ mode, ...line }) => JSON.stringify(line))
      .join("\n"),
  );
  await expect(wikirace(`${command} @old --mode riddle`)).rejects.toThrow("is from --mode classic");
  expect((await wikirace(`${command} @old`)).stderr).toContain("Skipping 2 races");
});

test.each(["race S T", "bench --courses 2"])("%s says that riddles need texts", async (command) => {
  await expect(wikirace(`${command} --mode riddle`, pack())).rejects.toThrow(
    "Riddles need the texts",
  );
});
