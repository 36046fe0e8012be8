import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parseEnvFile } from "../../bot/env-file.ts";
import { startDiscordStandIn } from "../stand-ins/discord/index.ts";
import { startKiwix } from "../stand-ins/kiwix.ts";
import { startModels } from "../stand-ins/models.ts";
import { startSlackStandIn } from "../stand-ins/slack/index.ts";
import { startWikipedia } from "../stand-ins/wikipedia.ts";
import { ATLAS, COFFEE, JEV_ROUTE } from "../support/atlas.ts";
import { runCli, startCli } from "../support/cli.ts";
import { composeServices, haveCompose } from "../support/compose.ts";
import { freePort } from "../support/free-port.ts";
import { hold } from "../support/hold.ts";
import { kiwixArticle, pathOf } from "../support/kiwix.ts";
import { have } from "../support/needs.ts";
import { scratchFolder } from "../support/scratch.ts";
import { createTable } from "../support/table.ts";
import { zimBytes } from "../support/zim-writer.ts";
import { CTRL_C, CTRL_U, DOWN, ENTER, startSetup } from "./terminal.ts";

async function startServices() {
  const pages = JEV_ROUTE.map((title, at) => [
    pathOf(title),
    kiwixArticle(title, [JEV_ROUTE[(at + 1) % JEV_ROUTE.length]]),
  ]);
  const bytes = await zimBytes({ entries: Object.fromEntries(pages) });
  const [discord, slack, models, wiki, kiwix] = await Promise.all([
    startDiscordStandIn(),
    startSlackStandIn({ install: "token" }),
    startModels(),
    startWikipedia(ATLAS),
    startKiwix([{ name: "wikipedia_en_top", flavour: "nopic", month: "2026-09", bytes }]),
  ]);
  models.route(...JEV_ROUTE);
  const { DISCORD_API_URL, SLACK_API_URL, AI_GATEWAY_BASE_URL, ...secrets } = {
    ...discord.env,
    ...slack.env,
    ...models.env,
  } as Record<string, string>;
  const addresses = {
    DISCORD_API_URL,
    SLACK_API_URL,
    AI_GATEWAY_BASE_URL,
    KIWIX_CATALOG_URL: `${kiwix.url}/catalog/v2`,
  };
  const close = () => Promise.all([discord, slack, models, wiki, kiwix].map((one) => one.close()));
  return { discord, slack, wiki, addresses, secrets, close };
}

let services: Awaited<ReturnType<typeof startServices>>;
beforeAll(async () => {
  services = await startServices();
});
afterAll(() => services.close());

const envIn = (folder: string) => readFileSync(join(folder, ".env"), "utf8");
const valuesIn = (folder: string) => parseEnvFile(Buffer.from(envIn(folder)));
const choice = (at: number) => DOWN.repeat(at) + ENTER;
const [PAGES, RIVAL, DISCORD, SLACK] = [
  "pages come from?",
  "people race?",
  "in Discord?",
  "in Slack?",
];
const ASKED = "(empty to skip)";
const MINE = "# Ann’s own\nDAILY_BUDGET_USD=2 # for now\nOTHER_TOOL='a#b'";

describe.runIf(have("util-linux’s script", process.platform === "linux"))("in a terminal", () => {
  test("from nothing, past wrong answers, to a race in Discord and in Slack", async () => {
    const { addresses, secrets, discord, slack } = services;
    // Only quotes keep this folder's name whole in .env.
    const DATA_DIR = join(scratchFolder(), "a #1 $b");
    const folder = scratchFolder();
    const terminal = startSetup(folder, { ...addresses, DATA_DIR });
    const clientSecret = "aB3_".repeat(8);
    await terminal.converse([
      [PAGES, choice(3)],
      [ASKED, `wikipedia_xx_top${ENTER}`],
      ["no book called wikipedia_xx_top"],
      [ASKED, ENTER],
      [PAGES, choice(2)],
      ["2026-09.zim is "],
      ["Download it?", ENTER],
      ["It has 4 articles"],
      [RIVAL, choice(1)],
      [ASKED, `vck_a_wrong_key${ENTER}`],
      ["AI_GATEWAY_API_KEY"],
      [ASKED, `  "${secrets.AI_GATEWAY_API_KEY}" ${ENTER}`],
      ["answered in"],
      [DISCORD, choice(1)],
      [ASKED, clientSecret + ENTER],
      ["looks like the client secret"],
      [ASKED, `a.wrong.token${ENTER}`],
      ["Discord refused"],
      [ASKED, `Bot ${secrets.DISCORD_TOKEN}${ENTER}`],
      ["https://discord.com/oauth2/authorize?client_id="],
      [SLACK, choice(1)],
      [ASKED, secrets.SLACK_BOT_TOKEN + ENTER],
      ["looks like the bot token"],
      [ASKED, secrets.SLACK_APP_TOKEN + ENTER],
      ["Bot User OAuth Token"],
      [ASKED, secrets.SLACK_APP_TOKEN + ENTER],
      ["looks like the app-level token"],
      [ASKED, `xoxb-wrong${ENTER}`],
      ["Slack refused"],
      [ASKED, `'${secrets.SLACK_BOT_TOKEN}'${ENTER}`],
      ["Start the bot"],
    ]);
    expect(await terminal.exited).toBe(0);
    for (const secret of [...Object.values(secrets), clientSecret, "a_wrong_key"]) {
      expect(terminal.shown()).not.toContain(secret);
    }
    const link = new URL(/https:\/\/api.slack.com\/apps\?new_app=1\S+/.exec(terminal.shown())[0]);
    const manifest = readFileSync(
      new URL("../../content/slack-manifest.json", import.meta.url),
      "utf8",
    );
    expect(JSON.parse(link.searchParams.get("manifest_json"))).toEqual(JSON.parse(manifest));

    const WIKI_SNAPSHOT = join(DATA_DIR, "snapshots/wikipedia_en_top_nopic_2026-09.zim");
    expect(valuesIn(folder)).toEqual({ ...secrets, WIKI_SNAPSHOT });
    expect([readdirSync(folder), statSync(join(folder, ".env")).mode & 0o777]).toEqual([
      [".env"],
      0o600,
    ]);
    if (haveCompose()) {
      expect(composeServices(envIn(folder)).bot.environment).toMatchObject(valuesIn(folder));
    }

    const bot = startCli(["serve"], {
      env: { ...addresses, PORT: "0" },
      files: { ".env": envIn(folder) },
    });
    onTestFinished(async () => void (bot.child.kill() && (await bot.exited)));
    await expect.poll(() => bot.output.stderr, { timeout: 50_000 }).toContain("wikirace is ready");
    await Promise.all(
      [discord, slack].map(async (chat) => {
        await chat.connected();
        const { ann, channel, shown } = createTable(await chat.space());
        await ann.command(channel, "race", { ...COFFEE, watch: true });
        await shown("Jev arrived");
      }),
    );
  });

  test("run again, it shows what is set, and changes only what is asked", async () => {
    const { addresses, secrets, wiki } = services;
    const before = `${MINE}\nWIKI_SNAPSHOT=/old/top.zim\nDISCORD_TOKEN=an.old.token # the test bot\n`;
    const folder = scratchFolder({ ".env": before });
    const env = { ...addresses, WIKI_URL: wiki.env.WIKI_URL };
    const first = startSetup(folder, env);
    await first.converse([
      ["Pages    top.zim"],
      ["Discord  on"],
      [PAGES, choice(1)],
      [ASKED, `${CTRL_U}Klingon tongue${ENTER}`],
      ["should be a language code"],
      // A line copied on Windows ends in two characters, and is still one answer.
      [ASKED, `${CTRL_U}English${ENTER}\n`],
      ["Wikimedia asks"],
      [ASKED, `ann${ENTER}`],
      ["should be your email address"],
      [ASKED, `@example.org${ENTER}`],
      ["gave a page"],
      [RIVAL, ENTER],
      [DISCORD, choice(1)],
      [ASKED, `DISCORD_TOKEN="${secrets.DISCORD_TOKEN}\u200b" # new${ENTER}\n`],
      [SLACK, ENTER],
    ]);
    expect(await first.exited).toBe(0);
    const after = `${MINE}\n#WIKI_SNAPSHOT=/old/top.zim\nDISCORD_TOKEN=${secrets.DISCORD_TOKEN} # the test bot\nWIKI_LANG=en\nWIKI_CONTACT=ann@example.org\n`;
    expect(envIn(folder)).toBe(after);
    expect(first.shown()).not.toContain("an.old.token");

    const second = startSetup(folder, env);
    await second.converse([
      ...[PAGES, RIVAL, DISCORD, SLACK].map((step) => [step, ENTER]),
      ["Nothing was changed"],
    ]);
    expect([await second.exited, envIn(folder)]).toEqual([0, after]);
  });

  test("each service that cannot be reached offers to save the answer unchecked", async () => {
    const closed = `http://127.0.0.1:${await freePort()}/api`;
    const names = ["WIKI_URL", "AI_GATEWAY_BASE_URL", "DISCORD_API_URL", "SLACK_API_URL"];
    const folder = scratchFolder();
    const terminal = startSetup(folder, Object.fromEntries(names.map((name) => [name, closed])));
    const unchecked = (answer: string) => [
      [ASKED, answer + ENTER],
      ["Save it anyway?", "y"],
    ];
    await terminal.converse([
      [PAGES, choice(1)],
      [ASKED, ENTER],
      ["Wikimedia asks"],
      ...unchecked("ann@example.org"),
      [RIVAL, choice(1)],
      ...unchecked("vck_key"),
      [DISCORD, choice(1)],
      [ASKED, `a.first.thought${ENTER}`],
      ["Save it anyway?", ENTER],
      ...unchecked("a.b.c"),
      [SLACK, choice(1)],
      ...unchecked("xapp-1"),
      ...unchecked("xoxb-1"),
    ]);
    expect(await terminal.exited).toBe(0);
    expect(valuesIn(folder)).toEqual({
      WIKI_LANG: "en",
      WIKI_CONTACT: "ann@example.org",
      AI_GATEWAY_API_KEY: "vck_key",
      DISCORD_TOKEN: "a.b.c",
      SLACK_APP_TOKEN: "xapp-1",
      SLACK_BOT_TOKEN: "xoxb-1",
    });
  });

  const past = (...steps: string[]) => steps.map((step) => [step, ENTER]);
  test.each([
    ["the first question", [[PAGES]]],
    ["the email address", [[PAGES, choice(1)], [ASKED, ENTER], ["Your email address"]]],
    ["the download", [[PAGES, choice(2)], ["Download it?"]]],
    ["half of Jev's key", [...past(PAGES), [RIVAL, choice(1)], [ASKED, "vck_ha"]]],
    ["Discord's token", [...past(PAGES, RIVAL), [DISCORD, choice(1)], [ASKED]]],
    [
      "Slack's second token",
      [
        ...past(PAGES, RIVAL, DISCORD),
        [SLACK, choice(1)],
        [ASKED, `xapp-1-stand-in${ENTER}`],
        ["Paste the bot token"],
      ],
    ],
  ])("Ctrl-C at %s leaves .env as it was", async (_, turns) => {
    const folder = scratchFolder({ ".env": MINE });
    const terminal = startSetup(folder, {
      ...services.addresses,
      WIKI_URL: services.wiki.env.WIKI_URL,
    });
    await terminal.converse([...turns, ["", CTRL_C]]);
    expect([await terminal.exited, envIn(folder), readdirSync(folder)]).toEqual([
      130,
      MINE,
      [".env"],
    ]);
  });

  test("Ctrl-C during a check keeps the steps before it, and an early paste is not echoed", async () => {
    const { addresses, secrets, slack } = services;
    const answer = hold();
    slack.methodGate = () => answer.held;
    onTestFinished(() => {
      slack.methodGate = undefined;
      answer.release();
    });
    const folder = scratchFolder({ ".env": MINE });
    const terminal = startSetup(folder, addresses);
    await terminal.converse([
      ...past(PAGES, RIVAL),
      [DISCORD, choice(1)],
      [ASKED, secrets.DISCORD_TOKEN + ENTER],
      [SLACK, choice(1)],
      [ASKED, secrets.SLACK_APP_TOKEN + ENTER],
      ["Asking Slack", secrets.SLACK_BOT_TOKEN + CTRL_C],
    ]);
    expect(await terminal.exited).toBe(130);
    expect(envIn(folder)).toBe(`${MINE}\nDISCORD_TOKEN=${secrets.DISCORD_TOKEN}\n`);
    expect(terminal.shown()).not.toContain(secrets.SLACK_BOT_TOKEN);
  });

  test("a .env that cannot be written is refused before anything is asked", async () => {
    const folder = scratchFolder({ ".env": MINE });
    chmodSync(join(folder, ".env"), 0o400);
    const terminal = startSetup(folder, services.addresses);
    expect([await terminal.exited, envIn(folder)]).toEqual([2, MINE]);
    expect(terminal.shown()).toMatch(/^\s*.env is read-only.\s+.env was left as it was.\s+$/);
  });
});

test("with no terminal it asks nothing, and says which settings to write", async () => {
  expect(await runCli(["setup"])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(
      /WIKI_CONTACT.*AI_GATEWAY_API_KEY.*DISCORD_TOKEN.*SLACK_BOT_TOKEN/s,
    ),
  });
});
