import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { envLine, parseEnvFile } from "../env-file.ts";
import { InputError } from "../settings.ts";

/** Settings by name, as text. In a change, one that is undefined is to be turned off. */
export type Values = Readonly<Record<string, string | undefined>>;

/** The comment that ends a line, with the spaces before it. */
const TRAILING_COMMENT = /^[^=:]*[=:](?:\s*(["'`]).*?\1|[^#]*?)(\s+#.*)$/;

/** The settings in the file, which may be absent. It throws now if saving would fail later. */
export function readEnvFile(path: string): Values {
  return orLeftAlone(path, () => parseEnvFile(Buffer.from(openForChange(path).text)));
}

/** The file is replaced in one step, so nobody ever reads half of it, and is its owner's alone. */
export function saveEnvFile(path: string, changes: Values): void {
  orLeftAlone(path, () => {
    // Read afresh, since it may have been edited during a download.
    const { target, text, stats } = openForChange(path);
    const changed = withChanges(text, changes);
    const partial = `${target}.${randomUUID()}.partial`;
    try {
      fs.writeFileSync(partial, changed, { mode: 0o600, flag: "wx", flush: true });
      // Under sudo, the file would otherwise become root's, and the bot could not read it.
      if (stats && process.getuid?.() === 0) fs.chownSync(partial, stats.uid, stats.gid);
      fs.renameSync(partial, target);
    } finally {
      fs.rmSync(partial, { force: true });
    }
  });
}

/** Every other line and comment stays. A setting that is turned off becomes a comment. */
export function withChanges(text: string, changes: Values): string {
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const lines = text === "" ? [] : text.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/);
  for (const [name, value] of Object.entries(changes)) change(lines, name, value);
  const changed = lines.map((line) => line + newline).join("");

  const isSet = (values: Values): Values =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
  const wanted = isSet({ ...parseEnvFile(Buffer.from(text)), ...changes });
  if (!isDeepStrictEqual(isSet(parseEnvFile(Buffer.from(changed))), wanted)) {
    throw new InputError("A value in .env runs over several lines. Close its quotes on one.");
  }
  return changed;
}

function change(lines: string[], name: string, value: string | undefined): void {
  const setting = new RegExp(`^(\\s*(?:export\\s+)?)${name}\\s*(?:[=:]|$)`);
  const written = value === undefined ? undefined : envLine([name, value]);
  for (const [at, line] of lines.entries()) {
    const before = setting.exec(line)?.[1];
    if (before === undefined) continue;
    const comment = TRAILING_COMMENT.exec(line)?.[2] ?? "";
    lines[at] = written ? before + written + comment : line.replace(/^\s*/, "$&#");
  }
  if (!written || lines.some((line) => setting.test(line))) return;
  // In a copy of .env.example, it goes under its own explanation.
  const example = lines.findLastIndex((line) => line.startsWith(`#${name}=`));
  lines.splice(example < 0 ? lines.length : example + 1, 0, written);
}

function openForChange(path: string): { target: string; text: string; stats?: fs.Stats } {
  const isThere = fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  // A link stays a link: it is the file behind it that changes.
  const target = isThere ? fs.realpathSync(path) : path;
  fs.accessSync(dirname(target), fs.constants.W_OK);
  if (!isThere) return { target, text: "" };
  const stats = fs.statSync(target);
  if (!stats.isFile()) throw new InputError(`${path} is not a file. Move it away.`);
  // Replacing a file asks only for its folder's permission, and root needs none.
  if ((stats.mode & 0o200) === 0) throw new InputError(`${path} is read-only.`);
  fs.accessSync(target, fs.constants.W_OK);
  const bytes = fs.readFileSync(target);
  // Refuses another encoding, which would not survive being read as text.
  parseEnvFile(bytes);
  return { target, text: bytes.toString(), stats };
}

function orLeftAlone<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const isSystem = error instanceof Error && "syscall" in error;
    if (!(isSystem || error instanceof InputError)) throw error;
    const cause = isSystem
      ? `Cannot change ${path} (${error.message.split(",")[0]}).`
      : error.message;
    throw new InputError(`${cause}\n${path} was left as it was.`);
  }
}
