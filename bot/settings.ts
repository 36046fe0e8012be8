import { resolve } from "node:path";
import { z } from "zod";
import { ModelId } from "../core/racers/choice.ts";
import { Language } from "../core/wiki/language.ts";

const secret = z.string().regex(/^[\x21-\x7e]+$/, "one word, as the service gave it");
const httpUrl = z.url({ protocol: /^https?$/, error: "an http or https address", abort: true });
const base = httpUrl.transform((url) => url.replace(/\/+$/, ""));
const apiBase = base.refine((url) => url.endsWith("/api"), "an address that ends in /api");
const usd = z.coerce.number("a number of dollars, such as 2.5").min(0, "0 or more");
const whole = (min: number, max: number): z.ZodType<number> => {
  const error = `a whole number from ${min} to ${max}`;
  return z.coerce.number(error).int(error).min(min, error).max(max, error);
};

const list = (separator: RegExp): z.ZodType<readonly string[]> =>
  z
    .string()
    .default("")
    .transform((text) => text.split(separator).flatMap((item) => unquoted(item) || []));

const Settings = z.object({
  DISCORD_TOKEN: z
    .string()
    .overwrite((token) => token.replace(/^Bot\s+/i, ""))
    .pipe(secret)
    .optional(),
  DISCORD_API_URL: apiBase.default("https://discord.com/api"),
  SLACK_BOT_TOKEN: secret.startsWith("xoxb-", "a bot token, which starts with xoxb-").optional(),
  SLACK_APP_TOKEN: secret.startsWith("xapp-", "an app token, which starts with xapp-").optional(),
  SLACK_SIGNING_SECRET: secret.optional(),
  SLACK_API_URL: apiBase.transform((url) => `${url}/`).default("https://slack.com/api/"),
  SLACK_CLIENT_ID: secret.optional(),
  SLACK_CLIENT_SECRET: secret.optional(),
  SLACK_STATE_SECRET: secret.optional(),
  AI_GATEWAY_API_KEY: secret.optional(),
  AI_GATEWAY_BASE_URL: base.optional(),
  JEV_MODEL: secret.optional(),
  CHAT_MODEL: secret.optional(),
  CHAT_MODELS: list(/[\s,;]+/).refine(
    (models) => models.every((model) => ModelId.safeParse(model).success),
    "models' ids as their server lists them, with commas between them",
  ),
  CHAT_BASE_URL: base
    .transform((url) => (new URL(url).pathname === "/" ? `${url}/v1` : url))
    .transform((url) => url.replace(/\/chat\/completions$/, ""))
    .optional(),
  CHAT_API_KEY: secret.optional(),
  TYPESAFE_AI_API_KEY: secret.optional(),
  TYPESAFE_AI_BASE_URL: base.optional(),
  JEV_MAX_OPTIONS: whole(2, 255).default(255),
  WIKI_CONTACT: z
    .string()
    // As a mail program copies it: Ann <ann@example.org>
    .overwrite((contact) => /<([^<>]+)>$/.exec(contact)?.[1] ?? contact)
    .regex(
      /^(?=[\x21-\x7e]+$)(\S+@\S+\.\S+|https?:\/\/\S+)$/,
      "your email address, or a URL with its https://",
    )
    .optional(),
  WIKI_LANG: Language.default("en"),
  WIKI_URL: z
    .string()
    .refine(
      (url) => httpUrl.safeParse(url.replaceAll("{lang}", "en")).success && !/\.php\/?$/.test(url),
      "the address of the folder that holds api.php, such as https://{lang}.wikipedia.org/w",
    )
    .transform((url) => url.replace(/\/+$/, ""))
    .optional(),
  WIKI_PACK: z.string().optional(),
  WIKI_SNAPSHOT: list(/,/),
  KIWIX_CATALOG_URL: base
    .refine((url) => url.endsWith("/catalog/v2"), "an address that ends in /catalog/v2")
    .default("https://library.kiwix.org/catalog/v2"),
  WIKI_REQUESTS_PER_MINUTE: whole(1, 1_000_000).optional(),
  REDIS_URL: z
    .string()
    .regex(/^(rediss?:\/\/\S+|\/.+)$/, "a redis:// or rediss:// address, or a socket's path")
    .refine(
      (url) => !url.startsWith("redis") || URL.canParse(url),
      "an address, with any / ? or # in its password written as %2F, %3F or %23",
    )
    .optional(),
  DATA_DIR: z
    .string()
    .default("data")
    .transform((path) => resolve(path)),
  HOST: z.string().default("127.0.0.1"),
  PORT: whole(0, 65_535).default(3001),
  PUBLIC_URL: base.optional(),
  WEB_TOKEN: secret.optional(),
  DAILY_BUDGET_USD: usd.default(1),
  TOTAL_DAILY_BUDGET_USD: usd.default(10),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(
      z.enum(["debug", "info", "warn", "error", "silent"], "debug, info, warn, error or silent"),
    )
    .default("info"),
});
export type Settings = Readonly<z.infer<typeof Settings>>;

type Env = Readonly<Record<string, string | undefined>>;

export const ENV_NAMES: readonly string[] = Object.keys(Settings.shape);

/** A mistake in the settings or on the command line. The program exits with 2. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** Checks the environment. A wrong setting is named, and its value never is. */
export function readSettings(env: Env): Settings {
  const settings = readEachSetting(env);
  const faults = missingPartners(settings);
  if (faults.length > 0) throw new InputError(faults.join("\n"));
  return settings;
}

/** Like `readSettings`, but a setting may come without another that it needs. */
export function readEachSetting(env: Env): Settings {
  const given = ENV_NAMES.flatMap((name) => {
    const value = unquoted(env[name] ?? "");
    return value ? [[name, value]] : [];
  });
  const parsed = Settings.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(
    ({ path, message }) => `${path.join()} should be ${message}.`,
  );
  throw new InputError([...new Set(faults)].join("\n"));
}

/** Docker's env files keep the quotes that a shell would take off, and some editors curl them. */
export function unquoted(value: string): string {
  return value.trim().replace(/^(["'])((?:(?!\1).)*)\1$|^[“‘](.*)[”’]$/, "$2$3");
}

/** A message for each setting that is given without another that it needs. */
function missingPartners(settings: Settings): string[] {
  const oauth = [
    settings.SLACK_CLIENT_ID,
    settings.SLACK_CLIENT_SECRET,
    settings.SLACK_STATE_SECRET,
  ];
  const speaks = Boolean(settings.SLACK_BOT_TOKEN || settings.SLACK_CLIENT_ID);
  const listens = Boolean(settings.SLACK_APP_TOKEN || settings.SLACK_SIGNING_SECRET);
  return [
    oauth.some(Boolean) &&
      !oauth.every(Boolean) &&
      "SLACK_CLIENT_ID, SLACK_CLIENT_SECRET and SLACK_STATE_SECRET go together. Set all three.",
    settings.CHAT_API_KEY &&
      !settings.CHAT_BASE_URL &&
      "CHAT_API_KEY is for the server at CHAT_BASE_URL. Set that too, or use AI_GATEWAY_API_KEY.",
    speaks &&
      !listens &&
      "Slack also needs SLACK_APP_TOKEN (for Socket Mode) or SLACK_SIGNING_SECRET (for HTTP).",
    listens && !speaks && "Slack also needs SLACK_BOT_TOKEN, or SLACK_CLIENT_ID for OAuth.",
  ].filter((fault) => typeof fault === "string");
}

/** The values that must never reach a log. */
export function secretsOf(settings: Settings): readonly string[] {
  const named = Object.entries(settings).filter(([name]) => /_(TOKEN|KEY|SECRET)$/.test(name));
  const redisPassword = settings.REDIS_URL?.match(/^rediss?:\/\/[^:@]*:(.+)@/)?.[1];
  return [...named.map(([, value]) => value), redisPassword].filter(
    (value) => typeof value === "string",
  );
}
