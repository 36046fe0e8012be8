import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { parse, populate } from "dotenv";
import { ENV_NAMES, InputError } from "./settings.ts";

/** The name that a line begins with, after any shell's way of setting one. */
const LEADING_NAME = /^\s*(?:(?:export|setx?)\s+|\$env:)?["']?(\w+)/i;

/** A value with no quotes round it, up to a `#` that no space comes before. */
const CUT_AT_HASH = /^[^=:]*[=:](?!\s*(["'`]).*\1\s*(?:#|$))[^#]*(?<!\s)#/;

/** Adds the settings in a file to `env`, where they are not set already. The file may be absent. */
export function loadEnvFile(path: string, env: NodeJS.ProcessEnv): void {
  try {
    populate(env, parseEnvFile(readFileSync(path)));
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    // A folder called .env is usually Python's.
    if (error.code === "ENOENT" || error.code === "EISDIR") return;
    throw new InputError(`Cannot read ${path} (${error.code}).`);
  }
}

/** A fault is named by its line. No value is ever quoted, since it may be a secret. */
export function parseEnvFile(bytes: Buffer): Record<string, string> {
  // UTF-16 with no byte order mark is valid UTF-8, with a NUL after each letter.
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new InputError(".env is not UTF-8 text. Save it again, with UTF-8 as its encoding.");
  }
  const text = bytes.toString();
  const found = parse(text);
  // dotenv passes over a line that it cannot read, and the setting would silently keep its default.
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const name = LEADING_NAME.exec(line)?.[1]?.toUpperCase() ?? "";
    if (!ENV_NAMES.includes(name)) continue;
    if (!(name in found) && line.trim() !== name) {
      throw new InputError(`Line ${index + 1} of .env should be written as ${name}=value.`);
    }
    if (CUT_AT_HASH.test(line)) {
      throw new InputError(
        `Line ${index + 1} of .env has a # inside the value of ${name}. Put the value in single quotes, or a space before a comment.`,
      );
    }
  }
  const broken = ENV_NAMES.find((name) => /[\r\n]/.test(found[name] ?? ""));
  if (broken) {
    throw new InputError(
      `${broken} in .env holds a line break. Close its quotes, and put a Windows path in single quotes.`,
    );
  }
  return found;
}

/** A setting as a line that this program and Docker Compose both read as it is given. */
export function envLine([name, value]: readonly [string, string]): string {
  if (/^[\w/.,:@+=-]*$/.test(value)) return `${name}=${value}`;
  if (!/['\r\n]|\\$/.test(value)) return `${name}='${value}'`;
  if (!/["$\\\r\n]/.test(value)) return `${name}="${value}"`;
  throw new InputError(`${name} has quotes, a $ or a \\ where .env cannot hold them.`);
}
