// Redraws the manual's pictures of a race, from real races against Scout on the practice wiki.
// Usage: npm run build && node --import tsx test/pictures/make.ts
import { fileURLToPath } from "node:url";
import pRetry from "p-retry";
import type { Browser } from "playwright-core";
import type { Payload } from "../stand-ins/discord/state.ts";
import { launchChromium } from "../support/chromium.ts";
import { PRACTICE } from "../support/drawn.ts";
import type { Channel, Person, Seen } from "../support/platform.ts";
import { startWorld } from "../support/world.ts";
import { startSite } from "../web/site.ts";
import { clickLinks, heading, rename, startRace } from "../web/tabs.ts";
import { type ChatMessage, drawChat } from "./draw-chat.ts";

const COURSE = { start: "Coffee", target: "Moon" };
const FIRST_HOPS = ["Plant", "Brazil"] as const;

const imagePath = (name: string): string =>
  fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));

/** The scenarios' own ways to wait need vitest to be running. */
function found(look: () => Seen | undefined, what: string): Promise<Seen> {
  const attempt = (): Seen | Promise<Seen> => look() ?? Promise.reject(new Error(`No ${what}.`));
  return pRetry(attempt, { retries: 300, factor: 1, minTimeout: 50 });
}

function shownIn(channel: Channel, words: string): Promise<Seen> {
  return found(() => channel.messages().find(({ text }) => text.includes(words)), words);
}

async function walk(person: Person, from: Seen, ...links: string[]): Promise<Seen> {
  const loaded = (): Seen | undefined =>
    person.screen()?.text.startsWith("Loading") ? undefined : person.screen();
  let panel = from;
  for (const link of links) {
    await person.pick(panel, link);
    panel = await found(loaded, link);
  }
  return panel;
}

/** Two players each take their own first hop, and the shortest route from there. Gives the chat, drawn. */
async function playInChat(): Promise<string> {
  // With no key the rival is Scout. The models' stand-in must never be pictured as Jev.
  const world = await startWorld("discord", { env: { ...PRACTICE, AI_GATEWAY_API_KEY: "" } });
  try {
    const space = await world.chat.space();
    const channel = space.channel();
    const [host, guest] = [space.person("Player 1"), space.person("Player 2")];
    const { graph } = world.bot.runtime.wikis("en");
    const onward = (from: string): string[] => graph.route(from, COURSE.target, []).slice(1);

    await host.command(channel, "race", COURSE);
    const board = await shownIn(channel, "Press Join");
    const joined = await guest.press(board, "Join");
    const panel = await walk(host, await host.press(board, "Go"), FIRST_HOPS[0]);
    await walk(host, panel, ...onward(FIRST_HOPS[0]));
    await walk(guest, joined, FIRST_HOPS[1], ...onward(FIRST_HOPS[1]));
    const result = await shownIn(channel, "Best route");

    const message = (caption: string, { payload }: Seen): ChatMessage => ({
      caption,
      payload: payload as Payload,
    });
    const messages = [
      message("only Player 1 sees this", panel),
      message("in the channel", await shownIn(channel, "Hop 1 · Scout")),
      message("in the channel", result),
    ];
    return drawChat(messages, { names: new Map(), now: world.now });
  } finally {
    await world.close();
  }
}

async function drawRaceInChat(browser: Browser): Promise<void> {
  const html = await playInChat();
  const page = await browser.newPage({ viewport: { width: 700, height: 100 } });
  await page.setContent(html);
  await page.screenshot({ path: imagePath("race-in-chat"), fullPage: true });
}

async function drawRacePage(browser: Browser): Promise<void> {
  const site = await startSite();
  try {
    const viewport = { width: 1100, height: 700 };
    const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
    await page.goto(site.url);
    await page.getByRole("combobox").first().waitFor();
    await rename(page, "Player 1");
    await page.reload();
    await startRace(page, COURSE.start, COURSE.target);
    await clickLinks(page, FIRST_HOPS[0]);
    await heading(page, FIRST_HOPS[0]);
    await page.getByText("scores, not probabilities").first().waitFor();
    await page.mouse.move(0, 0);
    await page.screenshot({ path: imagePath("race-page") });
    await page.close();
  } finally {
    await site.close();
  }
}

const browser = await launchChromium();
try {
  await drawRaceInChat(browser);
  await drawRacePage(browser);
} finally {
  await browser.close();
}
