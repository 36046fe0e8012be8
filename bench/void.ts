// How long a void takes in a space with many results, and what it does to play there meanwhile.
// Usage: npm run bench -- void [discord|slack] [RESULTS]
import { resultOf } from "../core/games/race/result.ts";
import { logKey, writeEvent } from "../jobs/store/logs.ts";
import type { Person, Space } from "../test/support/platform.ts";
import { tabletop } from "../test/support/races.ts";
import { chosen, percentile, rounded, sizeAsked, target, timed } from "./support/figures.ts";
import { pastLoading, type Rig, screenShowing, startRig, until } from "./support/rig.ts";
import { articlesOf, endsOf, routeOf } from "./support/routes.ts";

const RESULTS = sizeAsked(20_000);
const PLAYERS = 500;
const TARGET_MS = 10_000;

/** A year of play. */
const SPAN_MS = 365 * 86_400_000;

/** Short, so that races finish and are counted while the void is under way. */
const routes = Array.from({ length: 25 }, (_, i) => routeOf(`Route ${i}`, 3));

/** Races that count, each of two players and Jev. The cheat is in the first alone. */
async function storeResults({ redis, store, chat }: Rig, space: string): Promise<void> {
  const place = { platform: chat.name, space, channel: "1" };
  for (let i = 0; i < RESULTS; i++) {
    const [one, other] = [i === 0 ? "cheat" : `p${i % PLAYERS}`, `p${(i * 7 + 1) % PLAYERS}`];
    const at = Math.round(Date.now() - SPAN_MS * (1 - i / RESULTS));
    const game = tabletop({ id: `r${i}`, at, place, starter: one });
    for (const player of [one, other]) game.join(player);
    game.act({ do: "go", runner: one });
    game.run("jev", "A", "B", "Target");
    game.run(one, "A", "Target");
    game.run(other, "A", "B", "C", "Target");
    game.act({ do: "settle" });
    const result = resultOf(game.race);
    if (!result) throw new Error(`Race ${i} has no result.`);
    await Promise.all([
      redis.rpush(logKey(game.race.id), ...game.log.map(writeEvent)),
      store.standings.count(result),
    ]);
  }
}

/** Plays one race, and gives the wait after each click. */
async function race(space: Space, person: Person, route: string[]): Promise<number[]> {
  await person.command(space.channel(), "race", endsOf(route));
  let panel = await screenShowing(person, "· hop 1");
  const waits = [];
  for (const title of route.slice(1)) {
    const listed = await person.search(panel, "");
    waits.push(
      await timed(async () => {
        panel = await pastLoading(person, person.pick(listed, title));
      }),
    );
  }
  return waits;
}

const rows = [];
for (const platform of chosen("discord", "slack")) {
  const rig = await startRig({ platform, wiki: { articles: articlesOf(routes, 100) }, workers: 1 });
  for (const route of routes) rig.models.route(...route);
  const space = await rig.chat.space();
  const name = `${platform}:${space.id}`;
  const admin = space.person("Admin", { admin: true });
  await rig.redis.config("SET", "appendfsync", "no");
  await storeResults(rig, space.id);
  await rig.redis.config("SET", "appendfsync", "always");
  const [warmUp = [], ...toPlay] = routes;
  await race(space, space.person("Early"), warmUp);

  const question = await admin.command(space.channel(), "admin void", { game: "r0" });
  let isDone = false;
  const voiding = timed(async () => {
    await admin.press(question, "Void it");
    await screenShowing(admin, "counted again");
    isDone = true;
  });
  const waits = [];
  let races = 0;
  for (const route of toPlay) {
    if (isDone) break;
    waits.push(...(await race(space, space.person(`P${races++}`), route)));
  }
  const voidMs = await voiding;

  await until(async () => (await rig.store.standings.ledger(name)).length > RESULTS + races);
  const jev = (await rig.store.standings.allTime(name, "racer:Jev"))?.row;
  const isRight =
    jev?.rated === RESULTS - 1 &&
    jev.friendlies === races + 1 &&
    !(await rig.store.standings.allTime(name, "cheat"));
  if (!isRight) throw new Error(`Wrong standings. Jev has ${JSON.stringify(jev)}`);
  await rig.close();
  rows.push({
    platform,
    "void ms": rounded(voidMs),
    "races meanwhile": races,
    "slowest click ms": rounded(percentile(waits, 1)),
  });
}
console.table(rows);
target(
  `A void among ${RESULTS} results is done in ${TARGET_MS / 1000} s`,
  rows.every((row) => row["void ms"] <= TARGET_MS),
);
target(
  "No click there waits a second meanwhile",
  rows.every((row) => row["slowest click ms"] <= 1000),
);
