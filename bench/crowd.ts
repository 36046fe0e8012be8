// A crowd in one daily: everyone presses Join at the same moment, and then picks at the same moment.
// Usage: npm run bench -- crowd [discord|slack|fold] [PLAYERS]
import { setTimeout as sleep } from "node:timers/promises";
import { readClick } from "../core/cards/click.ts";
import { connect } from "../jobs/redis/connection.ts";
import { createLogs, logKey, writeEvent } from "../jobs/store/logs.ts";
import type { Person } from "../test/support/platform.ts";
import { OPENED, tabletop } from "../test/support/races.ts";
import { startRedis } from "../test/support/redis.ts";
import { median, rounded, target, timed, times } from "./support/figures.ts";
import { type Rig, startRig, until } from "./support/rig.ts";

const [only, size = "500"] = process.argv.slice(2);
const MANY = Number(size);
const FEW = MANY / 10;
const FOLDED_PLAYERS = 2000;

const LINKS = 100;
/** The crowd spreads over this many of the first page's links. */
const FAVOURITES = 10;
const PANEL_WITHIN_MS = 60_000;

/** Courses are drawn from the first 50 pages, which never link to each other: no pick ends a run. */
const page = (n: number): string => `Page ${n % 300}`;
const articles = new Map(
  times(300, (n) => [page(n), { links: times(LINKS, (i) => page(n + 51 + i)) }] as const),
);

/** Only a playable panel has Give up, and its click says which hop is next. */
function hasPanel(person: Person, hop: number): boolean {
  const clicks = Object.values(person.screen()?.buttons ?? {}).map(readClick);
  return clicks.some((click) => click?.do === "quit" && click.hop === hop);
}

/** Has everyone act in one turn of the event loop, and waits for their panels for `hop`. */
async function burst(
  rig: Rig,
  people: readonly Person[],
  hop: number,
  act: (person: Person, i: number) => Promise<unknown>,
) {
  await sleep(1000);
  rig.chat.acknowledgementsMs.length = 0;
  const [cpuBefore, startedAt] = [await rig.cpuMs(), performance.now()];
  const answers = await Promise.allSettled(people.map(act));
  const served = (): number => people.filter((person) => hasPanel(person, hop)).length;
  const giveUpAt = startedAt + PANEL_WITHIN_MS;
  await until(() => served() === people.length || performance.now() > giveUpAt, 100);
  const lastPanelMs = performance.now() - startedAt;
  // Each panel that was shown is then written to the log.
  await sleep(500);
  return {
    players: people.length,
    unanswered: answers.filter(({ status }) => status === "rejected").length,
    "slowest ack ms": rounded(Math.max(...rig.chat.acknowledgementsMs)),
    panels: served(),
    "last panel ms": rounded(lastPanelMs),
    "CPU ms": rounded((await rig.cpuMs()) - cpuBefore),
  };
}

async function crowd(rig: Rig, players: number) {
  const space = await rig.chat.space();
  const channel = space.channel();
  // These open the daily and its favourite pages, so that no fixed cost flatters the ratio.
  for (const [i, early] of times(FAVOURITES, (n) => space.person(`Early ${n}`)).entries()) {
    await early.pick(await early.command(channel, "daily"), i);
  }
  const board = await until(() => channel.messages()[0]);
  const people = times(players, (i) => space.person(`P${i}`));
  const joins = await burst(rig, people, 1, (person) => person.press(board, "Join"));

  // Slack lists a select's options when it opens, which is before the pick.
  const seated = people.filter((person) => hasPanel(person, 1));
  const panels = seated.flatMap((person) => person.screen() ?? []);
  for (const [i, person] of seated.entries()) await person.links(panels[i]);
  const picks = await burst(rig, seated, 2, (person, i) => person.pick(panels[i], i % FAVOURITES));
  return { Joins: joins, picks };
}

async function measureBursts(platform: "discord" | "slack"): Promise<void> {
  const rig = await startRig({ platform, wiki: { articles }, workers: 1 });
  // Otherwise the few would pay for compiling the code.
  await crowd(rig, 2 * FEW);
  const [few, many] = [await crowd(rig, FEW), await crowd(rig, MANY)];
  await rig.close();
  const actions = ["Joins", "picks"] as const;
  console.table(
    actions.flatMap((action) => [few, many].map((run) => ({ platform, action, ...run[action] }))),
  );
  for (const action of actions) {
    const row = many[action];
    const ratio = row["CPU ms"] / few[action]["CPU ms"];
    target(
      `${MANY} ${action} are acknowledged within 3 s`,
      row.unanswered === 0 && row["slowest ack ms"] <= 3000,
    );
    target(`${MANY} ${action} get their panels`, row.panels === MANY);
    target(`they cost at most 12 times the CPU of ${FEW} (${rounded(ratio, 1)})`, ratio <= 12);
  }
}

/** One player's four hops, played by the rules, and then told again for each of the others. */
function crowdedLog(): string[] {
  const game = tabletop({ kind: "daily", closesAt: OPENED.at + 86_400_000 });
  game.join("player");
  for (const title of ["A", "B", "C", "Target"]) {
    game.act({ do: "show", ...game.turn("player") });
    game.run("player", title);
  }
  const events = game.log.flatMap((event) =>
    "runner" in event ? times(FOLDED_PLAYERS, (i) => ({ ...event, runner: `p${i}` })) : [event],
  );
  return events.map((event) => writeEvent(event));
}

async function measureFold(): Promise<void> {
  const server = await startRedis();
  const redis = await connect(server.url);
  const lines = crowdedLog();
  await redis.rpush(logKey(OPENED.id), ...lines);
  const runsMs: number[] = [];
  const cpusMs: number[] = [];
  for (const logs of times(5, () => createLogs(redis))) {
    const before = process.cpuUsage();
    runsMs.push(await timed(() => logs.load(OPENED.id)));
    const { user, system } = process.cpuUsage(before);
    cpusMs.push((user + system) / 1000);
    const game = (await logs.load(OPENED.id))?.game;
    if (game?.type !== "race" || game.runs.size <= FOLDED_PLAYERS)
      throw new Error("Runs are lost.");
  }
  redis.disconnect();
  await server.close();
  const [firstMs = Number.NaN] = runsMs;
  const took = {
    "first ms": rounded(firstMs),
    "median of 5 ms": rounded(median(runsMs)),
    "first CPU ms": rounded(cpusMs[0] ?? Number.NaN),
    "median CPU ms": rounded(median(cpusMs)),
  };
  console.table([{ players: FOLDED_PLAYERS, events: lines.length, ...took }]);
  target(`a log of ${FOLDED_PLAYERS} players is read and folded in 200 ms`, median(runsMs) <= 200);
  target("so it is the first time, before the code is compiled", firstMs <= 200);
}

if ((only ?? "fold") === "fold") await measureFold();
for (const platform of ["discord", "slack"] as const) {
  if ((only ?? platform) === platform) await measureBursts(platform);
}
