// Four workers with every limit on: a busy space, a quiet one, and a race of twenty players.
// Usage: npm run bench -- limits [discord|slack] [SECONDS]
import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, Space } from "../test/support/platform.ts";
import { chosen, median, rounded, sizeAsked, timed, times } from "./support/figures.ts";
import { pastLoading, startRig, until } from "./support/rig.ts";
import { articlesOf, endsOf, routeOf } from "./support/routes.ts";

const HOPS = 5;
const BUSY_MS = 1000 * sizeAsked(90);
const AT_ONCE = 20;

const routes = times(400, (i) => routeOf(`Route ${i}`, HOPS));

const shows = (channel: Channel, words: string): boolean =>
  channel.messages().some(({ text }) => text.includes(words));

async function measure(platform: "discord" | "slack") {
  const wiki = { articles: articlesOf(routes, 100), rates: true, latencyMs: 180 };
  const rig = await startRig({ platform, wiki, workers: 4, decisionMs: 350, rates: true });
  for (const route of routes) rig.models.route(...route);
  const unused = [...routes];
  const fresh = (): string[] => unused.pop() ?? [];
  let wrong = 0;

  /** Gives how long the race took to be shown whole, or nothing if it was refused. */
  async function watch(space: Space, route: string[]): Promise<number | undefined> {
    const channel = space.channel();
    const startedAt = performance.now();
    const reply = await space
      .person("Someone")
      .command(channel, "race", { ...endsOf(route), watch: true });
    if (!reply.text.includes("is on")) return undefined;
    await until(
      () =>
        shows(channel, "Stopped") ||
        (shows(channel, "Jev arrived") && shows(channel, `Hop ${HOPS}`)),
      100,
    );
    const firstWords = channel.messages().map(({ text }) => text.slice(0, 5));
    wrong += Number(`${firstWords}` !== `${["Route", ...times(HOPS, (i) => `Hop ${i + 1}`)]}`);
    return performance.now() - startedAt;
  }

  async function crowd(space: Space, route: string[]): Promise<number[]> {
    const channel = space.channel();
    const players = times(20, (i) => space.person(`Player ${i}`));
    await players[0]?.command(channel, "race", endsOf(route));
    const board = await until(() => channel.messages()[0]);
    const panels = await Promise.all(players.map((player) => player.press(board, "Join")));
    const delays = [];
    for (const [k, title] of route.slice(1).entries()) {
      await Promise.all(
        players.map(async (player, i) => {
          await sleep(5000 + Math.random() * 10_000);
          panels[i] = await pastLoading(player, player.pick(panels[i] ?? board, title));
        }),
      );
      delays.push(await timed(() => until(() => shows(channel, `Hop ${k + 1} · Jev`), 5)));
    }
    return delays;
  }

  const [busy, quiet, many, full] = [
    await rig.chat.space(),
    await rig.chat.space(),
    await rig.chat.space(),
    await rig.chat.space(),
  ];
  const known = fresh();
  const aloneMs = (await watch(quiet, known)) ?? Number.NaN;
  const reveals = crowd(full, known);
  const together = await Promise.all(times(AT_ONCE, () => watch(many, known)));

  // The busy space asks for a new cold race every half second, and the quiet one five times.
  const keepAsking = async (space: Space, everyMs: number): Promise<(number | undefined)[]> => {
    const races = [];
    for (let ms = everyMs; ms <= BUSY_MS; ms += everyMs) {
      await sleep(everyMs);
      races.push(watch(space, fresh()));
    }
    return Promise.all(races);
  };
  const [busyRaces, quietRaces] = await Promise.all([
    keepAsking(busy, 500),
    keepAsking(quiet, BUSY_MS / 5),
  ]);
  const run = (races: (number | undefined)[]): number[] => races.filter((ms) => ms !== undefined);
  const sent = rig.wiki.requests.map(({ at }) => at);
  const row = {
    platform,
    "wiki peak a minute": Math.max(
      ...sent.map((at) => sent.filter((other) => other >= at && other < at + 60_000).length),
    ),
    "wiki violations": rig.wiki.violations.length,
    "chat calls": rig.chat.calls.length,
    "chat 429s": rig.chat.calls.filter(({ status }) => status === 429).length,
    "of 20 at once": run(together).length,
    "wrong channels": wrong,
    "busy ran": `${run(busyRaces).length} of ${busyRaces.length}`,
    "quiet ran": `${run(quietRaces).length} of ${quietRaces.length}`,
    "quiet s, alone": rounded(aloneMs / 1000, 1),
    "quiet s, beside": rounded(median(run(quietRaces)) / 1000, 1),
    "slowest reveal ms": rounded(Math.max(...(await reveals))),
  };
  await rig.close();
  return { row, starved: run(quietRaces).length < quietRaces.length };
}

const results = [];
for (const platform of chosen("discord", "slack")) results.push(await measure(platform));
const rows = results.map(({ row }) => row);
for (const row of rows) console.table(row);
const faults = results.flatMap(({ row, starved }) => [
  row["wiki violations"] > 0 && "Wikipedia's allowance was passed.",
  (row["of 20 at once"] < AT_ONCE || row["wrong channels"] > 0) && "A race lost its messages.",
  starved && "The busy space starved the quiet one.",
]);
if (faults.some(Boolean)) throw new Error(faults.filter(Boolean).join(" "));
