import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { envLine, loadEnvFile, parseEnvFile } from "./env-file.ts";
import { readSettings } from "./settings.ts";

const CLEAN = "DAILY_BUDGET_USD=2.5\nWIKI_PACK=C:\\wikis\\new café\n";

test.each([
  ["nothing odd", CLEAN],
  ["a byte order mark", `\uFEFF${CLEAN}`],
  ["a byte order mark before a comment", `\uFEFF# Mine\n${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["no last newline", CLEAN.trim()],
  ["lines of spaces", `  \n${CLEAN.replace("\n", "\n \t\u00a0\n")}`],
  ["indented comments", `  # Ann's PORT=1\n${CLEAN.replace("\n", "\n\t# PORT=2\n")}`],
  ["comments after values", CLEAN.replaceAll("\n", " # why\n")],
  ["export", CLEAN.replace(/^\b/gm, "export ")],
  ["spaces around everything", CLEAN.replace(/^(\w+)=(.*)/gm, "  $1 = $2  ")],
  ["single quotes", CLEAN.replace(/=(.*)/g, "='$1'")],
  ["double quotes", CLEAN.replace("2.5", '"2.5"')],
  ["curled quotes", CLEAN.replace(/=(.*)/g, "=“$1”")],
  ["an empty setting first", `WEB_TOKEN=\n${CLEAN}`],
  ["a bare name, which Compose takes from the environment", `WEB_TOKEN\n${CLEAN}`],
])("a .env with %s is read right", (_, text) => {
  const clean = readSettings({ DAILY_BUDGET_USD: "2.5", WIKI_PACK: "C:\\wikis\\new café" });
  expect(readSettings(parseEnvFile(Buffer.from(text)))).toEqual(clean);
});

test.each([
  ["PowerShell's UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["UTF-16 with no mark", Buffer.from("PORT=1\n", "utf16le")],
  ["Windows-1252", Buffer.from(CLEAN, "latin1")],
])("a .env in %s is refused", (_, bytes) => {
  expect(() => parseEnvFile(bytes)).toThrow(".env is not UTF-8 text. Save it again");
});

test.each([
  "WEB_TOKEN hush",
  "web_token=hush",
  "set WEB_TOKEN=hush",
  '$env:WEB_TOKEN="hush"',
  '"WEB_TOKEN=hush"',
])("the line %s is named, and not dropped", (line) => {
  expect(() => parseEnvFile(Buffer.from(`${CLEAN}${line}`))).toThrow(
    /^Line 3 of .env should be written as WEB_TOKEN=value.$/,
  );
});

test.each([
  "WEB_TOKEN=k#9fLq2xVb7RmT4",
  "WEB_TOKEN=#9fLq2xVb7RmT4",
  "export WEB_TOKEN = k#9fL # mine",
  "WEB_TOKEN: k#9fL",
  "WEB_TOKEN='k#9fL",
  "WEB_TOKEN=“k#9fL”",
  "WEB_TOKEN=k'a'#9fL",
])("the line %s is named, and not cut at its #", (line) => {
  expect(() => parseEnvFile(Buffer.from(`${CLEAN}${line}`))).toThrow(
    /^Line 3 of .env has a # inside the value of WEB_TOKEN(?!.*9fL)/,
  );
});

test.each([
  ["WEB_TOKEN='k#9fL'", "k#9fL"],
  ['WEB_TOKEN="k#9fL"# mine', "k#9fL"],
  ["WEB_TOKEN=k9fL # see ticket#4", "k9fL"],
  ["WEB_TOKEN= # none yet", ""],
  ["COLOUR=#fff\nWEB_TOKEN=k", "k"],
])("the line %s is read", (line, value) => {
  expect(parseEnvFile(Buffer.from(line)).WEB_TOKEN).toBe(value);
});

test.each(["plain", "k#9 $x", "C:\\new\\tea", "/home/o'neil/#1", 'say "hi"'])(
  "the value %s is read back as it was written",
  (value) => {
    expect(parseEnvFile(Buffer.from(envLine(["WIKI_PACK", value]))).WIKI_PACK).toBe(value);
  },
);

test("a Windows path that double quotes would break is named", () => {
  expect(() => parseEnvFile(Buffer.from('DATA_DIR="C:\\races"'))).toThrow(
    /^DATA_DIR .* single quotes/,
  );
});

test("the environment wins, and no file or a folder is no settings", () => {
  const folder = mkdtempSync(join(tmpdir(), "wikirace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, ".env"), "PORT=1\nHOST=here\nREDIS_URL=/theirs");
  const env = { PORT: "2", REDIS_URL: "" };
  for (const name of ["absent", ".", ".env"]) loadEnvFile(join(folder, name), env);
  expect(env).toEqual({ PORT: "2", HOST: "here", REDIS_URL: "" });
});
