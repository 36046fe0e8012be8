import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { spawnTethered } from "../support/tether.ts";

/** The build, which starts in a fraction of the time that the source takes. */
export const MAIN =
  process.env.WIKIRACE_MAIN ?? fileURLToPath(new URL("../../dist/bot/main.js", import.meta.url));

/** One `wikirace serve`, started again whenever it ends, as Docker or systemd would. */
export function supervise(role: "bot" | "worker", env: Record<string, string>, main = MAIN) {
  let child: ChildProcess;
  let url: string | undefined;
  let retired = false;
  let launches = 0;
  let printed = "";
  const program = {
    /** All that it has ever printed. */
    output: "",
    /** Each time that it ended unasked, once it had been ready. */
    crashes: [] as string[],
    /** Resolves with its address. */
    async ready() {
      for (const earlier = launches; !url; await sleep(50)) {
        if (launches > earlier + 2) throw new Error(`The ${role} will not start: ${printed}`);
      }
      return url;
    },
    pid: () => child.pid,
    kill() {
      url = undefined;
      child.kill("SIGKILL");
    },
    async pause(ms: number) {
      const paused = child;
      paused.kill("SIGSTOP");
      await sleep(ms);
      paused.kill("SIGCONT");
    },
    /** Ends it for good, and gives its exit code. */
    async retire(signal: NodeJS.Signals) {
      retired = true;
      if (child.kill(signal)) await once(child, "close");
      return child.exitCode;
    },
  };

  function launch() {
    launches++;
    printed = "";
    child = spawnTethered(process.execPath, [main, "serve", "--role", role], {
      env,
      cwd: tmpdir(),
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text) => {
        program.output += text;
        printed += text;
        const port = /Health: http:\/\/localhost:(\d+)/.exec(text)?.[1];
        if (port) url = `http://127.0.0.1:${port}`;
      });
    }
    child.once("close", async (code, signal) => {
      if (url && !retired && signal !== "SIGKILL") {
        program.crashes.push(`The ${role} ended with ${signal ?? code}: ${printed.slice(-1500)}`);
      }
      url = undefined;
      await sleep(200);
      if (!retired) launch();
    });
  }
  launch();
  return program;
}

export type Program = ReturnType<typeof supervise>;
