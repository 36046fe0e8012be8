import type { Role } from "../../jobs/store/processes.ts";
import type { Settings } from "../settings.ts";
import { speaksSlack } from "./runtime.ts";
import type { Running } from "./start.ts";

/** What an operator reads at start-up: what is in use, and which setting turns on the rest. */
export function greeting(
  settings: Settings,
  role: Role,
  { runtime, greeting, url }: Running,
): string[] {
  const { source, lang } = runtime.wikis(runtime.defaultLang);
  const rival = runtime.racers.decider?.name;
  const chatless = !settings.DISCORD_TOKEN && !speaksSlack(settings);
  return [
    `wikirace is ready${role === "all" ? "" : `, as the ${role}`}. Health: ${url}/healthz`,
    source.kind === "practice"
      ? `Pages: ${source.name}. For Wikipedia, set WIKI_CONTACT to your email address, or run: npx wikirace snapshot add wikipedia_en_top`
      : `Pages: ${source.name} (${lang}).`,
    rival
      ? `Rival: ${rival}.`
      : "Rival: Scout, which needs no key. For Jev, set AI_GATEWAY_API_KEY or TYPESAFE_AI_API_KEY.",
    ...(chatless
      ? [
          "Chat: off. For Discord, set DISCORD_TOKEN. For Slack, set SLACK_BOT_TOKEN and SLACK_APP_TOKEN.",
          "Without them, the race page works, and so does the command line: npx wikirace Coffee Napoleon",
        ]
      : []),
    ...(source.kind === "practice" || !rival || chatless
      ? ["To be led through any of that, run: npx wikirace setup"]
      : []),
    ...greeting,
  ];
}
