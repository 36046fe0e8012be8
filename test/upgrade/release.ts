import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { have } from "../support/needs.ts";

/** Each release that operators may have data from, and the format that it stores. */
export const RELEASES = [
  { commit: "f927e2e", format: 1 },
  { commit: "f8eb5ef", format: 2 },
];

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CACHE = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");

const run = (cwd: string, command: string, ...args: string[]) =>
  promisify(execFile)(command, args, { cwd });

export function haveRelease({ commit }: { commit: string }) {
  const { status } = spawnSync("git", ["cat-file", "-e", `${commit}^{tree}`], { cwd: ROOT });
  return have(`commit ${commit} in git's history (git fetch --unshallow)`, status === 0);
}

/** Gives the path of the release's program, which is built once, with its own lock file. */
export async function buildRelease(commit: string) {
  // Outside the checkout, where none of today's packages can stand in for one of the release's.
  const home = join(CACHE, "wikirace", `release-${commit}`);
  const main = join(home, "dist/bot/main.js");
  if (existsSync(main)) return main;

  mkdirSync(dirname(home), { recursive: true });
  const draft = mkdtempSync(`${home}-`);
  try {
    await run(ROOT, "git", "archive", "--output", join(draft, "source.tar"), commit);
    await run(draft, "tar", "-xf", "source.tar");
    await run(draft, "npm", "ci", "--include=dev", "--ignore-scripts", "--prefer-offline");
    await run(draft, "npm", "run", "build");
    // Only a whole build gets the name. Another run may have got there first.
    if (!existsSync(main)) renameSync(draft, home);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return main;
}
