#!/usr/bin/env node
import { CommanderError } from "commander";
import { ServiceError } from "../core/service-error.ts";
import { createProgram } from "./cli/program.ts";
import { inContainer } from "./compose.ts";
import { loadEnvFile } from "./env-file.ts";
import { InputError, readSettings } from "./settings.ts";
import { EXIT, tell } from "./terminal.ts";

// A reader such as `head` has seen enough, so there is no reason to go on spending.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const program = createProgram(async (command) => {
  loadEnvFile(".env", process.env);
  const settings = readSettings(process.env);
  const code = await command(process.env.IN_COMPOSE ? inContainer(settings) : settings);
  if (typeof code === "number") process.exitCode = code;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  } else if (error instanceof InputError || isOutage(error)) {
    tell(error.message);
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.serviceFailed;
  } else {
    throw error;
  }
}

/** Redis's and a chat's failures go by name, since importing their classes would load clients. */
function isOutage(error: unknown): error is Error {
  return (
    error instanceof ServiceError ||
    (error instanceof Error &&
      [
        "RedisUnreachable",
        "ChatUnreachable",
        "NewerFormat",
        "OlderStillRunning",
        "DamagedLog",
      ].includes(error.name))
  );
}
