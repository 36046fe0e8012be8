import { expect, test } from "vitest";
import { createLog } from "./log.ts";
import { readSettings } from "./settings.ts";

test("settings are read as people type them", () => {
  const env = {
    WIKI_LANG: " DE ",
    WIKI_CONTACT: "Jürgen Roth <jr@example.org>",
    PORT: '"8080"',
    DISCORD_TOKEN: "",
    SLACK_API_URL: "http://localhost:1/api",
  };
  expect(readSettings(env)).toMatchObject({
    WIKI_LANG: "de",
    WIKI_CONTACT: "jr@example.org",
    PORT: 8080,
    SLACK_API_URL: "http://localhost:1/api/",
  });
  expect(readSettings(env).DISCORD_TOKEN).toBeUndefined();
  expect(readSettings({ DISCORD_TOKEN: "Bot a.b.c" }).DISCORD_TOKEN).toBe("a.b.c");
});

test.each([
  ["http://127.0.0.1:11434", "http://127.0.0.1:11434/v1"],
  ["http://127.0.0.1/api/v1/chat/completions/", "http://127.0.0.1/api/v1"],
  ["http://127.0.0.1/chat/completions", "http://127.0.0.1"],
])("CHAT_BASE_URL %s is %s", (CHAT_BASE_URL, read) => {
  expect(readSettings({ CHAT_BASE_URL }).CHAT_BASE_URL).toBe(read);
});

test.each([
  [{ CHAT_API_KEY: "key" }, "CHAT_API_KEY is for the server at CHAT_BASE_URL."],
  [{ CHAT_MODELS: "llama3, modèle" }, "CHAT_MODELS should be models' ids"],
  [{ REDIS_URL: "rediss://:pass/word@host" }, "REDIS_URL should be an address, with any /"],
  [{ PORT: "eighty" }, "PORT should be a whole number from 0 to 65535."],
  [{ DAILY_BUDGET_USD: "-1" }, "DAILY_BUDGET_USD should be 0 or more."],
  [{ WIKI_LANG: "en.evil.example" }, "WIKI_LANG should be a language code"],
  [{ WIKI_CONTACT: "example.org" }, "should be your email address, or a URL with its https://"],
  [{ WIKI_URL: "https://example.org/w/api.php" }, "WIKI_URL should be the address of the folder"],
  [
    { DISCORD_API_URL: "https://example.org" },
    "DISCORD_API_URL should be an address that ends in /api.",
  ],
  [{ SLACK_BOT_TOKEN: "xoxb-1" }, "Slack also needs SLACK_APP_TOKEN"],
  [{ SLACK_CLIENT_ID: "1", SLACK_APP_TOKEN: "xapp-1" }, "go together"],
])("%o is named", (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
});

test("a wrong secret is not repeated", () => {
  expect(() => readSettings({ SLACK_BOT_TOKEN: "xapp-mixed-up" })).toThrow(
    /^(?!.*mixed-up)SLACK_BOT_TOKEN/,
  );
});

test("no secret reaches the log, nor do an error's other fields", () => {
  const lines: string[] = [];
  const settings = readSettings({
    DISCORD_TOKEN: "first-secret",
    REDIS_URL: "redis://:second-secret@localhost",
  });
  const err = Object.assign(new Error("Bot first-secret"), { command: ["SET", "third-secret"] });
  createLog(settings, { write: (line) => lines.push(line) }).error(
    { err, race: "abc" },
    "at second-secret",
  );
  expect(JSON.parse(lines[0])).toMatchObject({ level: "error", race: "abc", msg: "at [secret]" });
  expect(lines[0]).not.toMatch(/-secret/);
});
