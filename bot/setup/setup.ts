import { resolve } from "node:path";
import { intro, note, outro } from "@clack/prompts";
import { ENV_NAMES, InputError, readSettings, unquoted } from "../settings.ts";
import { printable } from "../terminal.ts";
import { DISCORD, SLACK } from "./chats.ts";
import { readEnvFile, saveEnvFile, type Values } from "./env-store.ts";
import { JEV } from "./jev.ts";
import { PAGES } from "./pages.ts";
import { choose, say } from "./prompts.ts";
import type { Step } from "./step.ts";

const ENV_FILE = ".env";
const STEPS = [PAGES, JEV, DISCORD, SLACK];

const BY_HAND = `Write what you want in .env, as NAME=value lines:

  Wikipedia  WIKI_CONTACT, which is your email address
  Jev        AI_GATEWAY_API_KEY or TYPESAFE_AI_API_KEY
  Discord    DISCORD_TOKEN
  Slack      SLACK_APP_TOKEN and SLACK_BOT_TOKEN

For a snapshot: wikirace snapshot add wikipedia_en_top >> .env
Then check them all: wikirace doctor`;

/**
 * Asks about each step, and saves each as it is finished, since a service shows a token only once.
 * It runs whatever is wrong with the settings, as it may be there to mend them.
 */
export async function setup(): Promise<void> {
  if (process.env.IN_COMPOSE) {
    throw new InputError(`setup cannot reach .env from inside a container. ${BY_HAND}`);
  }
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new InputError(`setup has no terminal to ask in. ${BY_HAND}`);
  }
  const before = valuesInUse();
  intro("wikirace setup");
  say("note", `Each step can be skipped, and is saved when it is done, in\n${resolve(ENV_FILE)}`);
  if (Object.keys(readEnvFile(ENV_FILE)).length > 0) summarise(before);
  let hasChanged = false;
  for (const step of STEPS) {
    const changes = await askAbout(step, valuesInUse());
    if (!changes) continue;
    saveEnvFile(ENV_FILE, changes);
    hasChanged = true;
    say("ok", "Saved.");
    warnOfShell(changes);
  }
  if (!hasChanged) return outro("Nothing was changed.");
  summarise(valuesInUse());
  outro("Start the bot, or restart it: npx wikirace serve");
}

/** Backing out of a choice leads back to the question, whose first answer changes nothing. */
async function askAbout(step: Step, values: Values): Promise<Values | undefined> {
  const choices = step.choices(values);
  const keep = { value: "keep", label: printable(`Leave it as it is: ${step.current(values)}`) };
  const options = choices.map(({ run: _, ...shown }, at) => ({ ...shown, value: String(at) }));
  for (;;) {
    const choice = choices[Number(await choose(step.question, [keep, ...options]))];
    if (!choice) return undefined;
    const changes = await choice.run(values);
    if (changes) return changes;
  }
}

/** As the bot will see them: the shell's, and then the file's. */
function valuesInUse(): Values {
  const all = { ...readEnvFile(ENV_FILE), ...process.env };
  return Object.fromEntries(
    ENV_NAMES.map((name) => [name, unquoted(all[name] ?? "") || undefined]),
  );
}

function summarise(values: Values): void {
  const lines = STEPS.map((step) => `${step.name.padEnd(8)} ${step.current(values)}`);
  note(printable(lines.join("\n")), "In use");
  try {
    readSettings(values);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    say("warning", `The bot will not start until this is mended:\n${error.message}`);
  }
}

function warnOfShell(changes: Values): void {
  for (const [name, value = ""] of Object.entries(changes)) {
    if ((process.env[name] ?? value) === value) continue;
    say("warning", `Your shell sets ${name}, and that wins over .env. Run: unset ${name}`);
  }
}
