// A five-hop race, beside its floor: the waits for the wiki and the model that cannot overlap.
// Usage: npm run bench -- hops [the start of a row's name]
import { logKey } from "../jobs/store/logs.ts";
import type { StandInArticle } from "../test/stand-ins/wikipedia.ts";
import { haveSharedData } from "../test/support/needs.ts";
import { recordedPage } from "../test/support/recorded-pages.ts";
import { median, rounded, target, times } from "./support/figures.ts";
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

/** From the slash command to the last hop's entry in the log. */
async function throughQueue(route: string[]) {
  const space = await rig.chat.space();
  const channel = space.channel();
  const asked = rig.wiki.requests.length;
  const sentAt = Date.now();
  await space.person("Ann").command(channel, "race", { ...endsOf(route), watch: true });
  const id = await until(async () => (await rig.openGames(space))[0]);
  await until(async () => (await rig.openGames(space)).length === 0, 250);
  const events = (await rig.redis.lrange(logKey(id), 0, -1)).map((line) => JSON.parse(line));
  const hops = events.filter(({ type }) => type === "hopped");
  if (hops.length !== HOPS) throw new Error(`The race took ${hops.length} hops.`);
  return {
    ms: hops.at(-1).at - sentAt,
    requests: rig.wiki.requests.length - asked,
    costUsd: hops.reduce((sum, { hop }) => sum + hop.thought.costUsd, 0),
  };
}

type Raced = Awaited<ReturnType<typeof throughQueue>>;

// A worker that has been up for a while runs compiled code.
for (const { routes } of [...sizes, ...sizes]) {
  await Promise.all(times(WARM_UP_RACES, () => throughQueue(routes[0] ?? [])));
}
await until(async () => (await rig.store.agenda.size()) === 0, 500);

const rows = [];
for (const { name, decisions, routes } of sizes) {
  const runs = { cold: [] as Raced[], warm: [] as Raced[] };
  for (const route of routes.slice(1)) {
    runs.cold.push(await throughQueue(route));
    runs.warm.push(await throughQueue(route));
  }
  for (const cache of ["cold", "warm"] as const) {
    const races = runs[cache];
    const thinkingMs = decisions * DECISION_MS;
    const floorMs = (HOPS - 1) * thinkingMs + (cache === "cold" ? HOPS * PAGE_MS : 0);
    const ms = median(races.map((race) => race.ms));
    rows.push({
      pages: name,
      cache,
      "race ms": ms,
      "floor ms": floorMs,
      "× floor": rounded(ms / floorMs, 3),
      "wiki requests": Math.max(...races.map(({ requests }) => requests)),
      "stand-in $": rounded(median(races.map(({ costUsd }) => costUsd)), 5),
    });
  }
}
console.table(rows);
await rig.close();

target(
  "on cached pages, a race is within 10% of its services' own waits",
  rows.every((row) => row.cache === "cold" || row["× floor"] <= 1.1),
);
