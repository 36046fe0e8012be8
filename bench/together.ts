// A channel that votes on each hop, with the chats' limits on: a burst on Discord, and a steady crowd on Slack.
// The two run side by side, since most of their time is spent waiting for a hop to close.
// Usage: npm run bench -- together [discord|slack] [VOTERS]
import { setTimeout as sleep } from "node:timers/promises";
import { CROWD } from "../core/cards/pieces.ts";
import { closingClocks, MAX_VOTERS } from "../core/games/race/modes/together/rules.ts";
import type { SlackPlatform } from "../test/stand-ins/slack/index.ts";
import type { Person, Platform } from "../test/support/platform.ts";
import { chosen, percentile, rounded, target, times } from "./support/figures.ts";
import { screenShowing, startRig, until } from "./support/rig.ts";

const size = process.argv.map(Number).find((value) => value > 0);
const LINKS = 100;

/** At each hop the votes spread over this many links. */
const WAYS = 8;

const within = (ms: number): Promise<void> => sleep(Math.random() * ms);

async function openRace(platform: Platform["name"], voters: number, hops: number) {
  const title = (hop: number, way: number): string => `Stop ${hop} way ${hop % hops && way}`;
  const others = times(LINKS - WAYS, (i) => `Some other article ${i}`);
  const pages = times(hops + 1, (hop) => {
    const links = [...new Set(times(WAYS, (way) => title((hop + 1) % (hops + 1), way))), ...others];
    return times(WAYS, (way) => [title(hop, way), { links }] as const);
  });
  const wiki = { articles: new Map(pages.flat()), rates: true, latencyMs: 180 };
  const rig = await startRig({ platform, wiki, workers: 1, decisionMs: 350, rates: true });
  rig.models.route(...times(hops + 1, (hop) => title(hop, 0)));
  const space = await rig.chat.space();
  const channel = space.channel();
  const people = times(voters, (i) => space.person(`Voter ${i}`));
  const course = { start: title(0, 0), target: title(hops, 0) };
  await people[0]?.command(channel, "race", { ...course, mode: "together" });
  const shown = (words: string) =>
    until(() => channel.messages().find(({ text }) => text.includes(words)));
  const board = await shown("to choose hop 1");
  const [id = ""] = await rig.openGames(space);
  const vote = async (person: Person, hop: number): Promise<unknown> =>
    person.pick(await until(person.screen), title(hop, Math.floor(Math.random() * WAYS)));
  return { rig, id, people, board, shown, vote };
}

async function burstOnDiscord(voters: number): Promise<void> {
  const hops = 2;
  const { rig, id, people, board, shown, vote } = await openRace("discord", voters, hops);
  await Promise.all(people.map((person) => person.press(board, "Vote")));
  const rows = [];
  for (let hop = 1; hop <= hops; hop++) {
    await sleep(1000);
    rig.chat.acknowledgementsMs.length = 0;
    const answers = await Promise.allSettled(people.map((person) => vote(person, hop)));
    const slowestMs = Math.max(...rig.chat.acknowledgementsMs);
    const { poll, runs } = await rig.race(id);
    const run = runs.get(CROWD);
    if (!poll || run?.hops.length !== hop - 1) throw new Error("The hop closed in the burst.");
    // From when it was due to close, so that a late look at the clock counts too.
    const closesAt = Math.min(...closingClocks(poll, run).map(({ from, ms }) => from + ms));
    await shown(`Hop ${hop} · The crowd`);
    const cardMs = Date.now() - closesAt;
    for (const person of people)
      await screenShowing(person, hop < hops ? `· hop ${hop + 1}` : "The crowd arrived");
    rows.push({
      hop,
      counted: poll.votes.size,
      unanswered: answers.filter(({ status }) => status === "rejected").length,
      "slowest ack ms": rounded(slowestMs),
      "close to card ms": cardMs,
      "close to last panel ms": Date.now() - closesAt,
    });
  }
  await rig.close();
  console.table(rows);
  target(
    `${voters} votes at once on Discord are counted, and acknowledged within 3 s`,
    rows.every((row) => row.counted === voters && !row.unanswered && row["slowest ack ms"] <= 3000),
  );
  target(
    "a hop's card follows its close within 2 s",
    rows.every((row) => row["close to card ms"] <= 2000),
  );
}

/** Each voter votes a few seconds after the channel asks, whether or not their modal has followed. */
async function crowdOnSlack(voters: number): Promise<void> {
  const hops = 3;
  const { rig, id, people, board, shown, vote } = await openRace("slack", voters, hops);
  const followedMs: number[] = [];
  await Promise.all(
    people.map(async (person) => {
      await within(10_000).then(() => person.press(board, "Vote"));
      for (let hop = 1; hop <= hops; hop++) {
        await shown(`to choose hop ${hop}`);
        const askedAt = Date.now();
        const followed = screenShowing(person, `· hop ${hop}`).then(() => Date.now() - askedAt);
        await within(12_000).then(() => vote(person, hop));
        if (hop > 1) followedMs.push(await followed);
      }
    }),
  );
  await shown("The crowd wins");
  const counted = (await rig.race(id)).poll?.ballots.map(({ votes }) => votes.size) ?? [];
  await sleep(3000);
  await rig.close();
  const { requests } = rig.chat as SlackPlatform;
  const refused = requests.filter(({ status }) => status === 429).length;
  console.table({
    voters,
    "votes counted": counted.join(", "),
    calls: requests.length,
    "429s": refused,
    "next page in the modal, p95 ms": percentile(followedMs, 0.95),
  });
  target(
    `with ${voters} voters, under 1% of calls to Slack get a 429`,
    refused < requests.length / 100,
  );
  target(
    "every vote on Slack is counted",
    counted.every((votes) => votes === voters),
  );
}

await Promise.all(
  chosen("discord", "slack").map((platform) =>
    platform === "discord" ? burstOnDiscord(size ?? MAX_VOTERS) : crowdOnSlack(size ?? 50),
  ),
);
