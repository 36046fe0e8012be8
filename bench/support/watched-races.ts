import { setTimeout as sleep } from "node:timers/promises";
import { hold } from "../../test/support/hold.ts";
import type { Channel } from "../../test/support/platform.ts";
import { percentile, rounded, times } from "./figures.ts";
import { type Rig, type RigOptions, startRig, until } from "./rig.ts";
import { articlesOf, endsOf, routeOf } from "./routes.ts";

const HOPS = 12;
const RACES_A_SPACE = 20;
const COMMANDS_A_SECOND = 100;

const routes = times(50, (i) => routeOf(`Route ${i}`, HOPS));

export interface Load {
  readonly races: number;
  readonly links: number;
  /** Whether to go on after the last hop, until the channels have everything. */
  readonly toLastCard?: boolean;
}

/** Runs watched races, all at once, on a rig of their own. */
export async function measureLoad(platform: RigOptions["platform"], load: Load) {
  const { races, links, toLastCard } = load;
  const rig = await startRig({
    platform,
    wiki: { articles: articlesOf(routes, links) },
    workers: 1,
  });
  for (const route of routes) rig.models.route(...route);
  const spaces = await rig.spaces(races / RACES_A_SPACE);
  const idleBytes = await rig.redisBytes();

  // Jev holds back its first answers until every race is open, so that all are under way at once.
  const { held, release } = hold();
  rig.models.fault = () => held;
  const started = [];
  const channels = [];
  for (const [i, space] of spaces.flatMap((one) => times(RACES_A_SPACE, () => one)).entries()) {
    const options = { ...endsOf(routes[i % routes.length] ?? []), watch: true };
    const channel = space.channel();
    channels.push(channel);
    started.push(space.person(`P${i}`).command(channel, "race", options));
    await sleep(1000 / COMMANDS_A_SECOND);
  }
  await Promise.all(started);
  const ids = (await Promise.all(spaces.map(rig.openGames))).flat();
  if (ids.length !== races) throw new Error(`Only ${ids.length} races opened.`);

  const cpuBeforeMs = await rig.cpuMs();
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
  const callsByThen = rig.chat.calls.length;
  const cards = toLastCard ? await awaitCards(rig, channels, releasedAt) : {};
  const [botMb = 0, workerMb = 0] = rig.peaksMb();
  const row = {
    platform,
    races,
    links,
    seconds: rounded(seconds, 1),
    "hops/s": rounded(hops / seconds),
    "chat calls by then": callsByThen,
    ...cards,
    "CPU ms a hop": rounded(((await rig.cpuMs()) - cpuBeforeMs) / hops, 2),
    "ack p99 ms": rounded(percentile(rig.chat.acknowledgementsMs, 0.99)),
    "bot MB": botMb,
    "worker MB": workerMb,
    "Redis MB": rounded((peakBytes - idleBytes) / 1e6, 1),
  };
  await sleep(1000);
  await rig.close();
  return row;
}

/** A game leaves the agenda once its last message is as it should be. */
async function awaitCards(rig: Rig, channels: readonly Channel[], releasedAt: number) {
  await until(async () => (await rig.store.agenda.size()) === 0, 250);
  const counts = channels.map((channel) => channel.messages().length);
  // A card for each hop, and the board, which becomes the result.
  if (counts.some((n) => n !== HOPS + 1)) throw new Error(`Channels hold ${counts} messages.`);
  const lastPostAt = rig.chat.calls.findLast(({ kind }) => kind === "post")?.at ?? Number.NaN;
  const seconds = (lastPostAt - releasedAt) / 1000;
  return {
    "seconds to last card": rounded(seconds, 1),
    "hops/s to last card": rounded((channels.length * HOPS) / seconds),
    "chat calls in all": rig.chat.calls.length,
  };
}
