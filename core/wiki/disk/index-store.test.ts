import {
  chmodSync,
  mkdirSync,
  readdirSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { ensureIndex } from "./index-store.ts";

function store() {
  const [folder, spareFolder] = [scratchFolder(), join(scratchFolder(), "indexes")];
  let builds = 0;
  const file = {
    path: join(folder, "x.zim"),
    identity: "one",
    indexBytes: 100,
    async write(out) {
      out.write("places", Uint32Array.of(++builds));
      await Promise.resolve();
    },
  };
  /** Gives the number of the build that made the index. */
  async function ensure(changes = {}, onProgress = undefined) {
    const stored = await ensureIndex({ ...file, ...changes }, { spareFolder, onProgress });
    const build = stored.file.numberAt("places", 0);
    stored.close();
    return { build, folder: dirname(stored.path) };
  }
  return { folder, spareFolder, index: `${file.path}.index`, ensure };
}

test("an index lies beside its file, and is made again when that changes or it is cut", async () => {
  const { folder, index, ensure } = store();
  expect([await ensure(), await ensure()]).toEqual(Array(2).fill({ build: 1, folder }));
  expect((await ensure({ identity: "two" })).build).toBe(2);
  truncateSync(index, 50);
  expect((await ensure({ identity: "two" })).build).toBe(3);
  expect(readdirSync(folder)).toEqual(["x.zim.index"]);
});

test("a read-only folder is not written to", async () => {
  const { folder, spareFolder, ensure } = store();
  chmodSync(folder, 0o555);
  expect([await ensure(), await ensure()]).toEqual(
    Array(2).fill({ build: 1, folder: spareFolder }),
  );
  expect(readdirSync(folder)).toEqual([]);
});

test("of several that start at once, one makes it", async () => {
  const { ensure } = store();
  const all = await Promise.all([ensure(), ensure(), ensure()]);
  expect(all.map(({ build }) => build)).toEqual([1, 1, 1]);
});

test.each([
  ["at work", [], 60],
  ["in a stage that lets no timer run", ["busy"], 3600],
])("a process killed %s is waited for until its lock is old", async (_, marks, ageS) => {
  const { folder, index, ensure } = store();
  for (const end of ["part", ...marks]) writeFileSync(`${index}.${end}`, "left behind");
  mkdirSync(`${index}.locked`);
  const age = (s) => utimesSync(`${index}.locked`, 0, Date.now() / 1000 - s);
  age(ageS / 10);
  const stages = [];
  await ensure({}, (stage) => {
    stages.push(stage);
    age(ageS);
  });
  expect(stages).toEqual([`Waiting for the process that holds ${index}.locked`]);
  expect(readdirSync(folder)).toEqual(["x.zim.index"]);
});

const FULL = Object.assign(new Error("ENOSPC"), { code: "ENOSPC", syscall: "write" });

test.each([
  [{ indexBytes: 9e14 }, /index of x\.zim needs about 900 TB, and the disk .* has .* free/],
  [{ write: () => Promise.reject(FULL) }, /cannot be made: the disk is full/],
])("a full disk is named, and nothing is left: %j", async (changes, message) => {
  const { folder, ensure } = store();
  await expect(ensure(changes)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});
