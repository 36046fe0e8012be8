import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { saveEnvFile, withChanges } from "./env-store.ts";

test.each([
  ["nothing", "", "PORT=2\n"],
  ["no last newline", "A=1", "A=1\nPORT=2\n"],
  ["Windows line ends", "A=1\r\n\r\n", "A=1\r\n\r\nPORT=2\r\n"],
  ["a byte order mark", "\uFEFFPORT=1\n", "\uFEFFPORT=2\n"],
  ["export and a comment", "  export PORT = 1  # why\n", "  export PORT=2  # why\n"],
  ["a # in the old value", "PORT='1 #2' # why\n", "PORT=2 # why\n"],
  ["the setting twice", "PORT=1\nA=1\nPORT=3\n", "PORT=2\nA=1\nPORT=2\n"],
  ["a bare name", "PORT\n", "PORT=2\n"],
  ["a longer name", "PORTAL=1\n", "PORTAL=1\nPORT=2\n"],
  ["the example's line", "#PORT=3001\n\n# Next\n", "#PORT=3001\nPORT=2\n\n# Next\n"],
])("a setting is written into a .env with %s", (_, before, after) => {
  expect(withChanges(before, { PORT: "2" })).toBe(after);
});

test("a setting that is turned off stays, as a comment", () => {
  expect(withChanges("PORT=1\nA=1\n", { PORT: undefined, HOST: undefined })).toBe("#PORT=1\nA=1\n");
});

test("a link stays a link", () => {
  const folder = scratchFolder({ real: "A=1\n" });
  symlinkSync("real", join(folder, ".env"));
  saveEnvFile(join(folder, ".env"), { PORT: "2" });
  expect(lstatSync(join(folder, ".env")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, "real"), "utf8")).toBe("A=1\nPORT=2\n");
});

test.each([
  ["in UTF-16", Buffer.from("A=1\n", "utf16le"), 0o600, "not UTF-8"],
  ["in Windows-1252", Buffer.from("# café\n", "latin1"), 0o600, "not UTF-8"],
  ["with a line that cannot be read", Buffer.from("WEB_TOKEN hush\n"), 0o600, "Line 1"],
  [
    "with the name inside another value",
    Buffer.from('PORT=3\nA="one\nPORT=1\n"'),
    0o600,
    "several lines",
  ],
  ["that is read-only", Buffer.from("A=1\n"), 0o400, "read-only"],
])("a .env %s is left as it was", (_, bytes, mode, cause) => {
  const folder = scratchFolder();
  const path = join(folder, ".env");
  writeFileSync(path, bytes);
  chmodSync(path, mode);
  expect(() => saveEnvFile(path, { PORT: "2" })).toThrow(
    new RegExp(`${cause}.*left as it was`, "s"),
  );
  expect([readFileSync(path), readdirSync(folder)]).toEqual([bytes, [".env"]]);
});

test.each([
  ["a folder", (path) => mkdirSync(path), "is not a file"],
  ["a link to nothing", (path) => symlinkSync("gone", path), "ENOENT"],
])("a .env that is %s is not replaced", (_, make, cause) => {
  const path = join(scratchFolder(), ".env");
  make(path);
  expect(() => saveEnvFile(path, { PORT: "2" })).toThrow(cause);
  expect(lstatSync(path).isFile()).toBe(false);
});
