import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { have } from "./needs.ts";
import { scratchFolder } from "./scratch.ts";

const COMPOSE = [["docker-compose"], ["docker", "compose"]].find(
  ([program, ...words]) => spawnSync(program, [...words, "version"]).status === 0,
);

export const haveCompose = () => have("Docker Compose", COMPOSE !== undefined);

/** What Compose makes of docker-compose.yml beside this `.env`. It needs no engine. */
export function composeServices(envFile: string) {
  const cwd = scratchFolder({
    ".env": envFile,
    "docker-compose.yml": readFileSync(new URL("../../docker-compose.yml", import.meta.url)),
  });
  const [program, ...words] = COMPOSE;
  const { status, stdout, stderr } = spawnSync(program, [...words, "config", "--format", "json"], {
    cwd,
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  // It prints a Compose file, in which a $ is written twice.
  return JSON.parse(stdout.replaceAll("$$", "$")).services;
}
