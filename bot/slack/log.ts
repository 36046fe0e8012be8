import { LogLevel, type Logger as SdkLogger } from "@slack/web-api";
import type { Logger } from "pino";
import { type Settings, secretsOf } from "../settings.ts";

const ignore = (): void => {};

export const SILENT: SdkLogger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.INFO,
};

/** The SDK's log, into ours. Its debug lines hold whole payloads, so they are never written. */
export function sdkLogger(log: Logger, settings: Settings): SdkLogger {
  const secrets = secretsOf(settings);
  const writer =
    (level: "info" | "warn" | "error") =>
    (...parts: readonly unknown[]): void => {
      // String() leaves out an error's fields, where the SDK keeps requests and their tokens.
      const line = parts.map(String).join(" ");
      const clean = secrets.reduce((text, secret) => text.replaceAll(secret, "[secret]"), line);
      log[level]({ platform: "slack" }, clean.replace(/\b(xox[a-z]|xapp)-[\w.-]+/g, "[secret]"));
    };
  return { ...SILENT, info: writer("info"), warn: writer("warn"), error: writer("error") };
}
