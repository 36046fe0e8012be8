import { count } from "../../core/format.ts";
import type { Finding } from "../adapter.ts";
import { checkDiscord } from "../discord/application.ts";
import type { Settings } from "../settings.ts";
import { checkSlack } from "../slack/check.ts";
import { EXIT, print } from "../terminal.ts";
import { checkModels } from "../wiring/racers.ts";
import { checkWiki } from "../wiring/wikis.ts";
import { withRedis } from "../wiring/with-redis.ts";
import { checkLogs, checkProcesses } from "./check-games.ts";
import { checkRedis } from "./check-redis.ts";

type Line = Omit<Finding, "status"> & { readonly status: Finding["status"] | "off" };

/** Long enough for a passing stall, and short enough for someone who is watching. */
const REDIS_TIMEOUT_MS = 5000;

const TURN_ON = {
  Discord: "To turn it on, run wikirace setup, or set DISCORD_TOKEN.",
  Slack: "To turn it on, run wikirace setup, or set SLACK_BOT_TOKEN and SLACK_APP_TOKEN.",
};

/** Checks every service at once, and prints each one's line in a fixed order, as it comes. */
export async function doctor(settings: Settings): Promise<number> {
  const where = settings.REDIS_URL ? "at REDIS_URL" : `the bot's own in ${settings.DATA_DIR}`;
  const checks = [
    examine(
      "Redis",
      withRedis(
        settings,
        async (redis) => {
          const found = await checkRedis(redis, where);
          if (found.some(({ status }) => status === "failed")) return found;
          return [...found, ...(await checkLogs(redis)), ...(await checkProcesses(redis))];
        },
        REDIS_TIMEOUT_MS,
      ),
    ),
    examine("Wiki", checkWiki(settings)),
    examine("Jev", checkModels(settings)),
    settings.DISCORD_TOKEN ? examine("Discord", checkDiscord(settings)) : [off("Discord")],
    examine("Slack", checkSlack(settings)).then((lines) => (lines[0] ? lines : [off("Slack")])),
  ];
  let failed = 0;
  for (const check of checks) {
    for (const { status, service, detail } of await check) {
      if (status === "failed") failed++;
      const word = status === "failed" ? "FAILED" : status;
      print(`${word.padEnd(8)} ${service.padEnd(11)} ${detail.replace(/\s*\n\s*/g, " ")}`);
    }
  }
  print("", failed > 0 ? `${count(failed, "check")} failed.` : "Nothing failed.");
  return failed > 0 ? EXIT.serviceFailed : EXIT.done;
}

/** A check that throws must not hide the others. */
function examine(service: string, check: Promise<Finding | Finding[]>): Promise<Line[]> {
  return check.then(
    (found) => [found].flat(),
    (error: Error) => [{ service, status: "failed", detail: error.message }],
  );
}

function off(service: keyof typeof TURN_ON): Line {
  return { service, status: "off", detail: TURN_ON[service] };
}
