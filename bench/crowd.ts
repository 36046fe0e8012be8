// A crowd in one daily: everyone presses Join at the same moment, and then picks at the same moment.
// Usage: npm run bench -- crowd [discord|slack] [PLAYERS]
import { setTimeout as sleep } from "node:timers/promises";
import { readClick } from "../core/cards/click.ts";
import type { Person } from "../test/support/platform.ts";
import { chosen, rounded, sizeAsked, times } from "./support/figures.ts";
import { pastLoading, type Rig, startRig, until } from "./support/rig.ts";

const PLAYERS = sizeAsked(500);
const LINKS = 100;
/** The crowd spreads over this many of the first page's links. */
const FAVOURITES = 10;
const PANEL_WITHIN_MS = 60_000;

/** Courses are drawn from the first 50 pages, which never link to each other: no pick ends a run. */
const page = (n: number): string => `Page ${n % 300}`;
const articles = new Map(
  times(300, (n) => [page(n), { links: times(LINKS, (i) => page(n + 51 + i)) }] as const),
);

/** Only a playable panel has Read, and its click says which hop is next. */
function hasPanel(person: Person, hop: number): boolean {
  const clicks = Object.values(person.screen()?.buttons ?? {}).map(readClick);
  return clicks.some((click) => click?.do === "read" && click.hop === hop);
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
  // These open the daily and its favourite pages, so that the crowd does not wait for the wiki.
  for (const [i, early] of times(FAVOURITES, (n) => space.person(`Early ${n}`)).entries()) {
    await early.pick(await pastLoading(early, early.command(channel, "daily")), i);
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

const rows = [];
for (const platform of chosen("discord", "slack")) {
  const rig = await startRig({ platform, wiki: { articles }, workers: 1 });
  // A bot that has been up for a while runs compiled code.
  await crowd(rig, Math.ceil(PLAYERS / 5));
  const { Joins, picks } = await crowd(rig, PLAYERS);
  rows.push({ platform, action: "Joins", ...Joins }, { platform, action: "picks", ...picks });
  await rig.close();
}
console.table(rows);
if (rows.some(({ unanswered, panels }) => unanswered > 0 || panels < PLAYERS)) {
  throw new Error("Some of the crowd got no answer, or no panel.");
}
