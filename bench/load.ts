// A hundred races at once, and then a thousand, with the stand-ins' limits lifted.
import { setTimeout as sleep } from "node:timers/promises";
import { percentile, rounded, target, times } from "./support/figures.ts";
import { startRig, until } from "./support/rig.ts";
import { articlesOf, endsOf, routeOf } from "./support/routes.ts";

const HOPS = 12;
const LINKS = 100;
const RACES_A_SPACE = 20;
const COMMANDS_A_SECOND = 100;

const routes = times(50, (i) => routeOf(`Route ${i}`, HOPS));

async function measure(platform: "discord" | "slack", races: number) {
  const rig = await startRig({
    platform,
    wiki: { articles: articlesOf(routes, LINKS) },
    workers: 1,
  });
  for (const route of routes) rig.models.route(...route);
  const spaces = await rig.spaces(races / RACES_A_SPACE);
  const idleBytes = await rig.redisBytes();

  // Jev holds back its first answers until every race is open, so that all are under way at once.
  let release = (): void => {};
  const held = new Promise<undefined>((resolve) => {
    release = () => resolve(undefined);
  });
  rig.models.fault = () => held;
  const started = [];
  for (const [i, space] of spaces.flatMap((one) => times(RACES_A_SPACE, () => one)).entries()) {
    const options = { ...endsOf(routes[i % routes.length] ?? []), watch: true };
    started.push(space.person(`P${i}`).command(space.channel(), "race", options));
    await sleep(1000 / COMMANDS_A_SECOND);
  }
  await Promise.all(started);
  const ids = (await Promise.all(spaces.map(rig.openGames))).flat();
  if (ids.length !== races) throw new Error(`Only ${ids.length} races opened.`);

  const releasedAt = Date.now();
  release();
  let peakBytes = 0;
  const bystanders = spaces.map((space) => [space.person("Bystander"), space.channel()] as const);
  const asking = setInterval(() => {
    const [person, channel] = bystanders[Math.floor(Math.random() * bystanders.length)] ?? [];
    if (channel) void person?.command(channel, "leaderboard");
  }, 50);
  await until(async () => {
    peakBytes = Math.max(peakBytes, await rig.redisBytes());
    return (await Promise.all(spaces.map(rig.openGames))).flat().length === 0;
  }, 250);
  clearInterval(asking);

  const ended = await Promise.all(ids.map(rig.race));
  const hops = ended.reduce((sum, race) => sum + (race.runs.get("jev")?.hops.length ?? 0), 0);
  if (hops !== races * HOPS) throw new Error(`${hops} hops were made: ${rig.programs[1]?.output}`);
  const seconds = (Math.max(...ended.map((race) => race.closed?.at ?? 0)) - releasedAt) / 1000;
  const [botMb = 0, workerMb = 0] = rig.peaksMb();
  const row = {
    platform,
    races,
    seconds: rounded(seconds, 1),
    "hops/s": rounded(hops / seconds),
    "chat calls by then": rig.chat.calls.length,
    "ack p99 ms": rounded(percentile(rig.chat.acknowledgementsMs, 0.99)),
    "bot MB": botMb,
    "worker MB": workerMb,
    "Redis MB": rounded((peakBytes - idleBytes) / 1e6, 1),
  };
  await sleep(1000);
  await rig.close();
  return row;
}

const [only] = process.argv.slice(2);
const platforms = (["discord", "slack"] as const).filter((name) => name === (only ?? name));
const pairs = [];
for (const platform of platforms) {
  pairs.push([await measure(platform, 100), await measure(platform, 1000)] as const);
}
console.table(pairs.flat());

const big = pairs.map(([, many]) => many);
target(
  "500 hops a second",
  big.every((row) => row["hops/s"] >= 500),
);
target(
  "acknowledgements within 250 ms at p99",
  big.every((row) => row["ack p99 ms"] <= 250),
);
target(
  "under 400 MB a process",
  big.every((row) => Math.max(row["bot MB"], row["worker MB"]) < 400),
);
for (const cost of ["seconds", "worker MB", "Redis MB"] as const) {
  target(
    `ten times the races, at most ten times the ${cost}`,
    pairs.every(([few, many]) => many[cost] <= 10 * few[cost]),
  );
}
