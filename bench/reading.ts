// What reading costs: 200 open races on the same pages, between a worker and a bot on one Redis.
// Then the longest that the first reading of a big or a crafted page holds the event loop.
// Usage: npm run bench -- reading [RACES]

import { Redis } from "ioredis";
import { render } from "../bot/discord/render.ts";
import { readSettings } from "../bot/settings.ts";
import { openWikis } from "../bot/wiring/wikis.ts";
import { wordCard } from "../core/cards/card.ts";
import type { FrozenPage } from "../core/course/course.ts";
import { panel } from "../core/games/race/panel/panel.ts";
import { presentRace } from "../core/games/race/present.ts";
import type { RaceArticle } from "../core/reading/document.ts";
import { ENGLISH } from "../core/words/text.ts";
import { key } from "../jobs/redis/keys.ts";
import { createPins } from "../jobs/store/pins.ts";
import { startWikipedia } from "../test/stand-ins/wikipedia.ts";
import { tabletop } from "../test/support/races.ts";
import { recordedPage } from "../test/support/recorded-pages.ts";
import { startRedis } from "../test/support/redis.ts";
import { median, rounded, target, timed, times } from "./support/figures.ts";
import { firstReadings } from "./support/first-readings.ts";

const MAX_HELD_MS = 100;
const RACES = Number(process.argv[2] ?? 200);
const TEXTS = key("wiki", "texts");
const RECORDED = {
  Bengaluru: "legacy-en-Bengaluru-2026",
  Dog: "parsoid-en-Dog-2018",
  "United States": "parsoid-en-United_States-2019",
};

const articles = new Map(
  Object.entries(RECORDED).map(([title, name]) => [title, { links: [], html: recordedPage(name) }]),
);
const [wikipedia, server] = await Promise.all([startWikipedia({ articles }), startRedis()]);
const redis = new Redis(server.url);
const settings = readSettings(wikipedia.env);
const [worker, bot] = await Promise.all([
  openWikis(settings, { redis }),
  openWikis(settings, { redis }),
]);
const [workerPins, botPins] = [createPins(redis), createPins(redis)];

const races = times(RACES, (n) => {
  const game = tabletop({ id: `race${n}`, kind: "challenge" });
  game.join("ann");
  return game.race;
});

const rows = [];
const copies = new Set<RaceArticle>();
let bytesOfFirstRace = 0;
for (const title of articles.keys()) {
  const before = Number(await redis.get(`${TEXTS}-bytes`));
  const ms = { text: [] as number[], list: [] as number[], passage: [] as number[] };
  for (const [n, race] of races.entries()) {
    await workerPins.reader(race, worker.wikis("en"), "player")(title);
    const page = await botPins.reader(race, bot.wikis("en"), "player")(title);
    const run = race.runs.get("ann");
    if (!page || !run) throw new Error(`${title} would not load.`);
    const seat = { race: presentRace(race, "ann"), run };
    const show = (of: FrozenPage, article?: RaceArticle): unknown =>
      render(wordCard(panel(seat, of, { passage: n % 20 }, article), ENGLISH));
    const read = (): Promise<RaceArticle> => botPins.article(page, bot.wikis("en"), race.source);
    ms.text.push(await timed(async () => copies.add(await read())));
    ms.list.push(await timed(() => show(page)));
    ms.passage.push(await timed(async () => show(page, await read())));
    if (n === 0) bytesOfFirstRace += Number(await redis.get(`${TEXTS}-bytes`)) - before;
  }
  rows.push({
    page: title,
    "HTML, KB": rounded(Buffer.byteLength(articles.get(title)?.html ?? "") / 1000),
    "in Redis, KB": rounded((Number(await redis.get(`${TEXTS}-bytes`)) - before) / 1000),
    "first reading, ms": rounded(ms.text[0] ?? 0),
    "list panel, ms": rounded(median(ms.list), 2),
    "passage panel, ms": rounded(median(ms.passage), 2),
  });
}
console.table(rows);

const [entries, bytes, keptMs] = await Promise.all([
  redis.hlen(TEXTS),
  redis.get(`${TEXTS}-bytes`),
  redis.pttl(TEXTS),
]);
const requests = wikipedia.requests.filter(({ kind }) => kind === "page").length;
console.log(
  `${RACES} races: ${entries} texts in Redis, ${copies.size} in the bot, ${requests} page requests`,
);

const held = await firstReadings(redis);
console.table(held);

redis.disconnect();
await Promise.all([worker.close(), bot.close(), wikipedia.close(), server.close()]);
const isOneCopy = [entries, copies.size, requests].every((count) => count === articles.size);
if (!isOneCopy || Number(bytes) !== bytesOfFirstRace || keptMs <= 0) {
  throw new Error("Each page should take one request, and be kept once, for a while.");
}
target(
  `no page holds the event loop for over ${MAX_HELD_MS} ms`,
  held.every((row) =>
    Object.values(row).every((ms) => typeof ms === "string" || ms <= MAX_HELD_MS),
  ),
);
