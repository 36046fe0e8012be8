import { destination, type Logger, pino } from "pino";
import { type Settings, secretsOf } from "./settings.ts";

/** JSON lines on stderr. Whatever a library puts in an error, no secret is written. */
export function createLog(
  settings: Settings,
  out: { write(line: string): unknown } = destination(2),
): Logger {
  const secrets = secretsOf(settings).map((secret) => JSON.stringify(secret).slice(1, -1));
  const scrub = (line: string): string =>
    secrets.reduce((clean, secret) => clean.replaceAll(secret, "[secret]"), line);
  return pino(
    {
      level: settings.LOG_LEVEL,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // A failed Redis command carries its arguments, which may be a name or a workspace's token.
      serializers: { err: (error) => (error instanceof Error ? error.stack : String(error)) },
      hooks: { streamWrite: scrub },
    },
    out,
  );
}
