import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Redis } from "ioredis";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { readSettings } from "../../bot/settings.ts";
import { startSlack } from "../../bot/slack/adapter.ts";
import { slackChat } from "../../bot/slack/chat.ts";
import type { Caller, Command, Commands, Reply } from "../../commands/command.ts";
import type { Block } from "../../core/cards/card.ts";
import { buttons, heading, say } from "../../core/cards/card.ts";
import { nearestLocale } from "../../core/words/locales.ts";
import { ENGLISH, english } from "../../core/words/text.ts";
import { type SlackOptions, startSlackStandIn } from "../stand-ins/slack/index.ts";
import { LOCALES } from "./locales.ts";

const LINKS = ["AT&T", "M*A*S*H", "Paris"];

/** A game just big enough for a panel: each pick turns the page, and old picks are refused. */
function smallGame() {
  const game = {
    page: 1,
    /** The channel's language. */
    lang: "en",
    links: LINKS,
    /** What stands above the links. */
    prose: [] as Block[],
    ran: [] as { caller: Caller; command: Command }[],
    /** The name under which each command and click came. */
    callers: [] as string[],
    installs: [] as [string, boolean][],
    /** Replies wait for this. */
    gate: Promise.resolve() as Promise<unknown>,
    /** What takes the place of the panel that the click "wait" gives. */
    later: Promise.resolve<Reply | undefined>(undefined),
    panel(typed = "", screen = "A"): Reply {
      const { page } = game;
      const links = game.links
        .filter((label) => label.includes(typed))
        .map((label) => ({
          label,
          section: label === "Paris" ? "History" : "Lead",
          click: `pick.${page}.${game.links.indexOf(label)}`,
        }));
      const screens = ["A", "B"].map((label) => ({
        label,
        click: `screen.${label}`,
        current: label === screen,
      }));
      const row = buttons({ label: "Slow", click: "slow" }, { label: "Refuse", click: "refuse" });
      const picker = { type: "picker", links, screens, search: `search.${page}` } as const;
      return {
        panel: true,
        card: {
          summary: "Your move",
          blocks: [heading(`Page ${page}${screen}`), ...game.prose, picker, row],
        },
      };
    },
  };
  const refusal = (words: string): Reply => ({ card: say(words), refusal: { code: "no" } });
  const commands: Commands = {
    async run(caller, command) {
      game.ran.push({ caller, command });
      game.callers.push(caller.name);
      await game.gate;
      const why = await caller.whyCannotPost();
      if (why) return refusal(english(why));
      return command.name === "challenge" ? game.panel() : { card: say(`Ran ${command.name}`) };
    },
    async click(caller, click, typed) {
      game.callers.push(caller.name);
      await game.gate;
      const [verb, on] = click.split(".");
      if (verb === "refuse") return refusal("Not now");
      if (verb === "screen") return game.panel("", on);
      if (verb === "slow") {
        const next = async () => game.panel("", "B");
        return { panel: true, card: say("Loading"), next };
      }
      if (verb === "wait") return { ...game.panel(), later: () => game.later };
      if (verb === "pick" && Number(on) !== game.page) return refusal("You have moved on");
      if (verb === "pick") game.page++;
      return game.panel(typed);
    },
    localeOf: async ({ locale }) => nearestLocale(LOCALES, locale, game.lang),
    locales: [ENGLISH],
    suggest: async () => [],
    complete: async () => [],
    areArticles: async (_place, typed) =>
      typed.map((title) => /^(Coffee|Moon|New|York|New York)$/.test(title)),
    installed: async ({ space }, present) => void game.installs.push([space, present]),
  };
  return { game, commands };
}

/** The real adapter and chat, with a small game behind them, in a workspace of the stand-in. */
export async function startSlackBot(redis: Redis, options: SlackOptions = {}) {
  const slack = await startSlackStandIn(options);
  const settings = readSettings(slack.env);
  const { game, commands } = smallGame();
  const logged: string[] = [];
  const log = pino({ level: "debug" }, { write: (line) => void logged.push(line) });
  let adapter = await startSlack(settings, commands, redis, log);
  const server = createServer((request, response) => adapter.http?.handle(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    await adapter.stop();
    server.close().closeAllConnections();
    await slack.close();
  });
  slack.botUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await slack.connected();

  const space = await slack.space();
  const channel = space.channel();
  const place = { platform: "slack", space: space.id, channel: channel.id } as const;
  const chat = slackChat(settings, redis);
  return {
    ...{ slack, settings, game, logged, space, channel, place, chat },
    player: space.person("Player One"),
    adapter: () => adapter,
    async restart() {
      await adapter.stop();
      adapter = await startSlack(settings, commands, redis, log);
    },
    async board() {
      const row = buttons({ label: "Join", click: "join" }, { label: "Go", click: "refuse" });
      await chat.post(place, { card: say("A race", row), label: "board" });
      const board = channel.messages().at(-1);
      if (!board) throw new Error("No board was posted.");
      return board;
    },
  };
}
