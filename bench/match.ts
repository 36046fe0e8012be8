// A match of fifty in one Slack workspace, with Slack's and Wikipedia's limits on.
// Usage: npm run bench -- match [ROUNDS] [PLAYERS]
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_ROUND_PLAYERS } from "../core/games/race/kinds.ts";
import type { SlackPlatform } from "../test/stand-ins/slack/index.ts";
import type { SlackPerson } from "../test/stand-ins/slack/person.ts";
import type { Seen } from "../test/support/platform.ts";
import { median, percentile, rounded, target, timed, times } from "./support/figures.ts";
import { pastLoading, screenShowing, startRig, until } from "./support/rig.ts";

const ROUNDS = Number(process.argv[2] ?? 2);
const PLAYERS = Number(process.argv[3] ?? MAX_ROUND_PLAYERS);
const HOPS = 5;
const LINKS = 100;

/** At each hop the players spread over this many pages, none of which has been read before. */
const WAYS = 8;

/** One player in five closes the modal after each round, and comes back by the channel's Play. */
const CLOSES_EVERY = 5;
const BACK_CHANCE = 0.05;

const title = (round: number, hop: number, way: number): string =>
  `Course ${round} stop ${hop} way ${hop % HOPS === 0 ? 0 : way}`;
const others = times(LINKS - WAYS, (i) => `Some other article ${i}`);
const articles = new Map(
  times(ROUNDS, (round) =>
    times(HOPS + 1, (hop) => {
      const onward = times(WAYS, (way) => title(round, (hop + 1) % (HOPS + 1), way));
      const links = [...new Set(onward), ...others];
      return times(WAYS, (way) => [title(round, hop, way), { links }] as const);
    }),
  ).flat(2),
);

const within = (ms: number): Promise<void> => sleep(Math.random() * ms);
/** Two to eight seconds a page is brisk, and so hard on the limits. */
const think = (): Promise<void> => sleep(2000 + Math.random() * 6000);

const wiki = { articles, rates: true, latencyMs: 180 };
const rig = await startRig({ platform: "slack", wiki, workers: 1, decisionMs: 350, rates: true });
const slack = rig.chat as SlackPlatform;
const space = await slack.space();
const channel = space.channel();
const host = space.person("Host");
const players = [host, ...times(PLAYERS - 1, (i) => space.person(`Player ${i + 1}`))];
const picksMs: number[] = [];
const selfOpenedAt = times(ROUNDS, (): number[] => []);

function roundMessage(round: number, button = "Play"): Promise<Seen> {
  const isIt = ({ text, buttons }: Seen): boolean =>
    text.startsWith(`Round ${round + 1} of`) && button in buttons;
  return until(() => channel.messages().find(isIt));
}

async function run(person: SlackPerson, round: number, first: Seen): Promise<Seen> {
  let panel = first;
  for (let hop = 1, mayGoBack = true; hop <= HOPS; hop++) {
    await think();
    if (mayGoBack && hop > 1 && Math.random() < BACK_CHANCE) {
      panel = await pastLoading(person, person.press(panel, "Back"));
      mayGoBack = false;
      hop -= 2;
      continue;
    }
    const link = title(round, hop, Math.floor(Math.random() * WAYS));
    // Slack lists a select's options when it opens, which is before the pick.
    await person.links(panel);
    picksMs.push(
      await timed(async () => (panel = await pastLoading(person, person.pick(panel, link)))),
    );
    const due = hop < HOPS ? `${link} · hop` : "🏁 You arrived";
    if (!panel.text.includes(due)) throw new Error(`Not the next panel: ${panel.text}`);
  }
  return panel;
}

async function playNight(person: SlackPerson, closes: boolean): Promise<void> {
  for (let round = 0; round < ROUNDS; round++) {
    const start = `${title(round, 0, 0)} · hop 1`;
    const comesBack = closes && round > 0;
    if (comesBack) {
      const board = await roundMessage(round);
      await within(5000);
      await person.press(board, "Play");
    }
    const panel = await screenShowing(person, start);
    if (!comesBack) selfOpenedAt[round]?.push(Date.now());
    const finish = await run(person, round, panel);
    if (closes) await within(4000).then(() => person.close(finish));
  }
}

/** How long after a round's end its standings showed, and after its start the last waiting panel. */
async function watchRound(round: number): Promise<{ standingsMs: number; openedMs: number }> {
  await roundMessage(round, "Details");
  const shownAt = Date.now();
  const match = (await rig.store.logs.load(matchId))?.game;
  const race = await rig.race(match?.type === "match" ? (match.races[round] ?? "") : "");
  return {
    standingsMs: shownAt - (race.closed?.at ?? Number.NaN),
    openedMs: Math.max(race.at, ...(selfOpenedAt[round] ?? [])) - race.at,
  };
}

const routes = times(ROUNDS, (round) => times(HOPS + 1, (hop) => title(round, hop, 0)));
for (const route of routes) rig.models.route(...route);
const courses = routes.map((route) => `${route[0]} -> ${route.at(-1)}`).join("; ");
await host.command(channel, "match", { courses });
const lobby = await until(() => channel.messages()[0]);
const [matchId = ""] = await rig.openGames(space);
// The host wrote the courses, and so has to join like the others.
await Promise.all(players.map((person) => within(20_000).then(() => person.press(lobby, "Join"))));
await host.press(lobby, "Start");
const [rounds] = await Promise.all([
  Promise.all(times(ROUNDS, watchRound)),
  ...players.map((person, i) => playNight(person, i % CLOSES_EVERY === 1)),
]);
await until(async () => (await rig.store.agenda.size()) === 0, 250);
await rig.close();

const { requests } = slack;
const refused = requests.filter(({ status }) => status === 429);
console.table(
  [...new Set(requests.map(({ method }) => method))].map((name) => ({
    method: name,
    calls: requests.filter(({ method }) => method === name).length,
    "429s": refused.filter(({ method }) => method === name).length,
  })),
);
const standingsMs = Math.max(...rounds.map((round) => round.standingsMs));
const openedMs = Math.max(...rounds.map((round) => round.openedMs));
console.table({
  players: players.length,
  rounds: ROUNDS,
  picks: picksMs.length,
  "pick median ms": rounded(median(picksMs)),
  "pick p95 ms": rounded(percentile(picksMs, 0.95)),
  "slowest pick ms": rounded(Math.max(...picksMs)),
  "slowest standings ms": standingsMs,
  "slowest panel to open by itself ms": openedMs,
  "messages in the channel": channel.messages().filter(({ inThread }) => !inThread).length,
});
target("under 1% of calls get a 429", refused.length < requests.length / 100);
target("a pick gets its next panel within 3 s at p95", percentile(picksMs, 0.95) <= 3000);
target("each round's standings show within 3 s of its end", standingsMs <= 3000);
target("each waiting panel opens within 3 s of its round's start", openedMs <= 3000);
