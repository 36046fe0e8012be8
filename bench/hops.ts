// A five-hop race through the queue, beside the plain uncached loop and the floor.
// Usage: npm run bench -- hops [the start of a row's name]
import { Queue, Worker } from "bullmq";
import { readSettings } from "../bot/settings.ts";
import { createRacers } from "../bot/wiring/racers.ts";
import { openWikis } from "../bot/wiring/wikis.ts";
import { MAX_OPTIONS, QUESTION } from "../core/models/question.ts";
import { linksOf } from "../core/wiki/wiki.ts";
import { connectPatiently } from "../jobs/redis/connection.ts";
import { logKey } from "../jobs/store/logs.ts";
import type { StandInArticle } from "../test/stand-ins/wikipedia.ts";
import { haveSharedData } from "../test/support/needs.ts";
import { recordedPage } from "../test/support/recorded-pages.ts";
import { median, rounded, target, timed, times } from "./support/figures.ts";
import { startRig, until } from "./support/rig.ts";
import { articlesOf, endsOf, routeOf } from "./support/routes.ts";

const PAGE_MS = 180;
const DECISION_MS = 350;
const HOPS = 5;
const RUNS = 5;
const WARM_UP_RACES = 25;

/** A recorded article's markup, which is twenty times as heavy as a bare list of its links. */
function heavy(routes: string[][]): Map<string, StandInArticle> {
  const page = recordedPage("parsoid-en-United_States-2019");
  const body = page.slice(
    page.indexOf(">", page.indexOf("<body")) + 1,
    page.lastIndexOf("</body>"),
  );
  const linkTo = (title: string): string =>
    `<p><a rel="mw:WikiLink" href="./${title.replaceAll(" ", "_")}">${title}</a></p>`;
  return new Map(
    [...articlesOf(routes, 1)].map(([title, { links }]) => [
      title,
      { links, html: linkTo(Object.values(links).flat()[0] ?? "") + body },
    ]),
  );
}

const sizes = [
  { name: "100 links", decisions: 1, pages: (routes: string[][]) => articlesOf(routes, 100) },
  { name: "700 links", decisions: 2, pages: (routes: string[][]) => articlesOf(routes, 700) },
  { name: "1500 links", decisions: 2, pages: (routes: string[][]) => articlesOf(routes, 1500) },
  ...(haveSharedData() ? [{ name: "Recorded", decisions: 2, pages: heavy }] : []),
]
  .filter(({ name }) => name.startsWith(process.argv[2] ?? ""))
  .map((size) => ({
    ...size,
    routes: times(RUNS + 1, (i) => routeOf(`Route ${i} Of ${size.name}`, HOPS)),
  }));

const articles = new Map(sizes.flatMap(({ pages, routes }) => [...pages(routes)]));
const rig = await startRig({
  platform: "discord",
  wiki: { articles, latencyMs: PAGE_MS },
  workers: 1,
  decisionMs: DECISION_MS,
});
for (const route of sizes.flatMap(({ routes }) => routes)) rig.models.route(...route);
const settings = readSettings(rig.env);
const { decider } = createRacers(settings);

/** Resolves the target, and then fetches a page and asks about its first 255 links until it is there. */
async function plainLoop(route: string[]): Promise<number> {
  const { wikis, close } = await openWikis(settings);
  const ends = endsOf(route);
  const ms = await timed(async () => {
    const [goal] = await wikis("en").canonical([ends.target]);
    let page = await wikis("en").page(ends.start, "racer");
    while (page && page.title !== goal) {
      const choices = [{ instructions: QUESTION, options: linksOf(page).slice(0, MAX_OPTIONS) }];
      const answer = await decider
        ?.ask({
          state: { current: page.title, target: ends.target },
          choices,
        })
        .make(undefined);
      page = await wikis("en").page(answer?.choices[0]?.choice ?? "", "racer");
    }
    if (!page) throw new Error("The plain loop left its route.");
  });
  await close();
  return ms;
}

/** From the slash command to the last hop's entry in the log. */
async function throughQueue(route: string[]) {
  const space = await rig.chat.space();
  const channel = space.channel();
  const asked = rig.wiki.requests.length;
  const answered = rig.models.answerTimesMs.length;
  const sentAt = Date.now();
  await space.person("Ann").command(channel, "race", { ...endsOf(route), watch: true });
  const id = await until(async () => (await rig.openGames(space))[0]);
  await until(async () => (await rig.openGames(space)).length === 0, 250);
  const events = (await rig.redis.lrange(logKey(id), 0, -1)).map((line) => JSON.parse(line));
  const hops = events.filter(({ type }) => type === "hopped");
  if (hops.length !== HOPS) throw new Error(`The race took ${hops.length} hops.`);
  return {
    ms: hops.at(-1).at - sentAt,
    ownMs: hops
      .slice(0, -1)
      .map(({ at, hop }, i) => at - (hops[i - 1] ?? events[0]).at - hop.thought.modelMs),
    modelMs: hops.slice(0, -1).map(({ hop }) => hop.thought.modelMs),
    answersMs: rig.models.answerTimesMs.slice(answered),
    requests: rig.wiki.requests.length - asked,
    costUsd: hops.reduce((sum, { hop }) => sum + hop.thought.costUsd, 0),
  };
}

type Raced = Awaited<ReturnType<typeof throughQueue>>;

/** A job that appends one event and queues the next. */
async function bareHopMs(): Promise<number> {
  const connection = await connectPatiently(rig.env.REDIS_URL);
  const queue = new Queue("bare", { connection, defaultJobOptions: { removeOnComplete: true } });
  const at: number[] = [];
  const hop = async (): Promise<void> => {
    at.push(performance.now());
    await connection.rpush("bare", "{}");
    if (at.length < 300) await queue.add("hop", {});
  };
  const worker = new Worker("bare", hop, { connection });
  await hop();
  await until(() => at.length === 300, 200);
  await Promise.all([worker.close(), queue.close()]);
  connection.disconnect();
  return median(at.slice(1).map((time, i) => time - (at[i] ?? 0)));
}

// A worker that has been up for a while runs compiled code.
for (const { routes } of [...sizes, ...sizes]) {
  await Promise.all(times(WARM_UP_RACES, () => throughQueue(routes[0] ?? [])));
}
await until(async () => (await rig.store.agenda.size()) === 0, 500);

const rows = [];
for (const { name, decisions, routes } of sizes) {
  const runs = { plain: [] as number[], cold: [] as Raced[], warm: [] as Raced[] };
  for (const route of routes.slice(1)) {
    runs.plain.push(await plainLoop(route));
    runs.cold.push(await throughQueue(route));
    runs.warm.push(await throughQueue(route));
  }
  for (const cache of ["cold", "warm"] as const) {
    const races = runs[cache];
    const thinkingMs = decisions * DECISION_MS;
    const floorMs = (HOPS - 1) * thinkingMs + (cache === "cold" ? HOPS * PAGE_MS : 0);
    const ms = median(races.map((race) => race.ms));
    const plainMs = median(runs.plain);
    const answerMs = median(races.flatMap(({ answersMs }) => answersMs));
    rows.push({
      pages: name,
      cache,
      "queue ms": ms,
      "floor ms": floorMs,
      "plain ms": rounded(plainMs),
      "× floor": rounded(ms / floorMs, 3),
      "× plain": rounded(ms / plainMs, 2),
      "own ms a hop":
        median(races.flatMap(({ ownMs }) => ownMs)) - (cache === "cold" ? PAGE_MS : 0),
      "SDK ms a hop": rounded(
        median(races.flatMap(({ modelMs }) => modelMs)) - decisions * answerMs,
        1,
      ),
      "wiki requests": Math.max(...races.map(({ requests }) => requests)),
      "stand-in $": rounded(median(races.map(({ costUsd }) => costUsd)), 5),
    });
  }
}
console.table(rows);
console.log(`A bare BullMQ hop: ${rounded(await bareHopMs(), 1)} ms`);
await rig.close();

const warm = rows.filter(({ cache }) => cache === "warm");
target(
  "every case is within 10% of its floor, the recorded markup aside",
  rows.filter(({ pages }) => pages !== "Recorded").every((row) => row["× floor"] <= 1.1),
);
target(
  "at most 10 ms of our own a hop outside the model calls, on a cached page",
  warm.every((row) => row["own ms a hop"] <= 10),
);
target(
  "one request a hop and three to set up, at most",
  rows.every((row) => row["wiki requests"] <= HOPS - 1 + 3),
);
target(
  "a repeat costs no request",
  warm.every((row) => row["wiki requests"] === 0),
);
