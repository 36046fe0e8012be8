import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { checkDiscord } from "../discord/application.ts";
import { InputError } from "../settings.ts";
import { checkSlack } from "../slack/check.ts";
import type { Values } from "./env-store.ts";
import { askChecked, say } from "./prompts.ts";
import { type Step, settingsOf, turnOff } from "./step.ts";

/** What lies near a token on each service's pages, known by its shape. */
type Lookalikes = readonly (readonly [shape: RegExp, name: string])[];

const ON_DISCORD: Lookalikes = [
  [/^[\w-]{32}$/, "the client secret"],
  [/^[\da-f]{64}$/, "the public key"],
  [/^\d{17,20}$/, "the application ID"],
];
const ON_SLACK: Lookalikes = [
  [/^xapp-/, "the app-level token"],
  [/^xoxb-/, "the bot token"],
  [/^xoxp-/, "a user token"],
  [/^[\da-f]{32}$/, "the signing secret or the client secret"],
];

const SLACK_TOKENS = {
  SLACK_APP_TOKEN: { called: "the app-level token", start: "xapp-" },
  SLACK_BOT_TOKEN: { called: "the bot token", start: "xoxb-" },
};

export const DISCORD: Step = {
  name: "Discord",
  question: "Play in Discord?",
  current: ({ DISCORD_TOKEN }) => (DISCORD_TOKEN ? "on" : "off"),
  choices: (values) => [
    { label: values.DISCORD_TOKEN ? "Give it a new token" : "Set it up", run: askDiscord },
    ...turnOff(values, "Turn it off", ["DISCORD_TOKEN"]),
  ],
};

export const SLACK: Step = {
  name: "Slack",
  question: "Play in Slack?",
  current({ SLACK_CLIENT_ID, SLACK_BOT_TOKEN }) {
    if (SLACK_CLIENT_ID) return "on, for many workspaces";
    return SLACK_BOT_TOKEN ? "on" : "off";
  },
  choices: (values) => [
    { label: values.SLACK_BOT_TOKEN ? "Give it new tokens" : "Set it up", run: askSlack },
    ...turnOff(values, "Turn it off", [
      ...Object.keys(SLACK_TOKENS),
      "SLACK_SIGNING_SECRET",
      "SLACK_CLIENT_ID",
      "SLACK_CLIENT_SECRET",
      "SLACK_STATE_SECRET",
    ]),
  ],
};

async function askDiscord(values: Values): Promise<Values | undefined> {
  say(
    "note",
    [
      "1. Open https://discord.com/developers/applications",
      values.DISCORD_TOKEN ? "2. Choose your app." : "2. Press New Application, and name it.",
      "3. On its Bot page, press Reset Token, and copy the token.",
    ].join("\n"),
  );
  const DISCORD_TOKEN = await askChecked({
    message: "The bot’s token",
    secret: "DISCORD_TOKEN",
    async check(DISCORD_TOKEN) {
      refuseLookalike(
        DISCORD_TOKEN,
        ON_DISCORD,
        "The token is on the Bot page, under Reset Token.",
      );
      const settings = settingsOf(values, ["DISCORD_API_URL"], { DISCORD_TOKEN });
      say("note", "Asking Discord…");
      return [await checkDiscord(settings)];
    },
  });
  if (!DISCORD_TOKEN) return undefined;
  say(
    "note",
    "Open the invite link, which the bot also prints, and choose a server.\nOnce the bot runs, it says hello there. Press Play, or type /race.",
  );
  return { DISCORD_TOKEN };
}

/** Both tokens or neither, since the bot will not start with one. */
async function askSlack(values: Values): Promise<Values | undefined> {
  say(
    "note",
    `1. ${values.SLACK_BOT_TOKEN ? "If you need a new app, open" : "Open"} this link, choose a workspace, and press Create:\n${createAppLink()}`,
  );
  say(
    "note",
    "2. Under Basic Information, generate an app-level token with the\n   scope connections:write.",
  );
  const SLACK_APP_TOKEN = await askSlackToken(values, "SLACK_APP_TOKEN");
  if (!SLACK_APP_TOKEN) return undefined;
  say("note", "3. Under Install App, install it, and copy the Bot User OAuth Token.");
  const SLACK_BOT_TOKEN = await askSlackToken(values, "SLACK_BOT_TOKEN");
  if (!SLACK_BOT_TOKEN) return undefined;
  say(
    "note",
    "Once the bot runs, type /invite @wikirace in a channel. It says hello: press Play, or type /race.",
  );
  return { SLACK_APP_TOKEN, SLACK_BOT_TOKEN };
}

function askSlackToken(
  values: Values,
  name: keyof typeof SLACK_TOKENS,
): Promise<string | undefined> {
  const { called, start } = SLACK_TOKENS[name];
  return askChecked({
    message: `Paste ${called}, ${start}…`,
    secret: name,
    async check(token) {
      if (!token.startsWith(start)) {
        refuseLookalike(token, ON_SLACK, `This step needs ${called}, which starts with ${start}`);
      }
      const settings = settingsOf(values, ["SLACK_API_URL"], { [name]: token });
      say("note", "Asking Slack…");
      return checkSlack(settings);
    },
  });
}

function refuseLookalike(answer: string, lookalikes: Lookalikes, advice: string): void {
  const name = lookalikes.find(([shape]) => shape.test(answer))?.[1];
  if (name) throw new InputError(`That looks like ${name}. ${advice}`);
}

/** Slack's own page for a new app, with our manifest filled in. */
function createAppLink(): string {
  const path = createRequire(import.meta.url).resolve("#content/slack-manifest.json");
  const manifest = JSON.stringify(JSON.parse(readFileSync(path, "utf8")));
  return `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(manifest)}`;
}
