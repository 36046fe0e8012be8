import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";
import { THIS_PROGRAM } from "../support/cli.ts";
import { eventually } from "../support/table.ts";

export const ENTER = "\r";
export const DOWN = "\u001b[B";
export const CTRL_C = "\u0003";
/** Empties the line. */
export const CTRL_U = "\u0015";

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Runs `wikirace setup` on a real pseudo-terminal, which util-linux's `script` provides. */
export function startSetup(cwd: string, env: Record<string, string>) {
  const command = [process.execPath, ...THIS_PROGRAM, "setup"].map(quoted).join(" ");
  // Not tethered, since `script` would wait for the tether as for a child of its own.
  const child = spawn("script", ["-qefc", `stty cols 100 rows 40; exec ${command}`, "/dev/null"], {
    cwd,
    env: { PATH: process.env.PATH, TERM: "xterm-256color", ...env },
  });
  onTestFinished(() => void child.kill());
  let written = "";
  let seenUpTo = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => {
    written += text;
  });
  /** All that was ever on the screen, even for a moment. */
  const shown = () => stripVTControlCharacters(written);
  return {
    shown,
    exited: once(child, "close").then(([code]) => code),
    /** For each pair, waits for the words to be shown anew, and then presses the keys. */
    async converse(turns: readonly (readonly string[])[]) {
      for (const [words, keys = ""] of turns) {
        seenUpTo = await eventually(
          () => {
            const at = shown().indexOf(words, seenUpTo);
            return at < 0 ? undefined : at + words.length;
          },
          () => `The terminal never showed “${words}”. It showed:\n${shown().slice(-1500)}`,
        );
        if (keys) child.stdin.write(keys);
      }
    },
  };
}
