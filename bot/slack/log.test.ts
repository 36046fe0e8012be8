import { pino } from "pino";
import { expect, it } from "vitest";
import { readSettings } from "../settings.ts";
import { sdkLogger } from "./log.ts";

it("passes on the SDK's lines without tokens, secrets or payloads", () => {
  const lines = [];
  const log = pino({ level: "debug" }, { write: (line) => void lines.push(JSON.parse(line).msg) });
  const logger = sdkLogger(
    log,
    readSettings({ SLACK_BOT_TOKEN: "xoxb-1", SLACK_SIGNING_SECRET: "hush" }),
  );
  logger.debug("Received a payload");
  logger.warn("Bad signature for", "hush");
  logger.error(Object.assign(new Error("xoxb-2-installed failed"), { request: "private" }));
  expect(lines).toEqual(["Bad signature for [secret]", "Error: [secret] failed"]);
});
