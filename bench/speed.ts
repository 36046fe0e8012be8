// How far apart the panels of a full speed race open, in a quiet space, with each chat's limits on.
// Usage: npm run bench -- speed [RACES]
import { MAX_LIVE_PLAYERS } from "../core/games/race/kinds.ts";
import { COFFEE } from "../test/support/atlas.ts";
import { target, times } from "./support/figures.ts";
import { startRig, until } from "./support/rig.ts";

const RACES = Number(process.argv[2] ?? 3);
const FIRST_PANEL = `${COFFEE.start} · hop 1`;
const articles = new Map([
  [COFFEE.start, { links: times(100, (i) => `Article ${i}`) }],
  ["Article 0", { links: [COFFEE.target] }],
  [COFFEE.target, { links: [COFFEE.start] }],
]);

interface Opening {
  readonly chat: string;
  readonly "first panel ms after the start": number;
  readonly "spread ms": number;
}

async function openings(platform: "discord" | "slack"): Promise<Opening[]> {
  const rig = await startRig({ platform, wiki: { articles }, workers: 1, rates: true });
  const found: Opening[] = [];
  for (let race = 0; race < RACES; race++) {
    const space = await rig.chat.space();
    const channel = space.channel();
    const players = times(MAX_LIVE_PLAYERS, (i) => space.person(`Player ${i + 1}`));
    await players[0]?.command(channel, "race", { ...COFFEE, mode: "speed" });
    const board = await until(() => channel.messages()[0]);
    await Promise.all(players.slice(1).map((player) => player.press(board, "Join")));
    const openedAt = await Promise.all(
      players.map((player) =>
        until(() => player.screen()?.text.includes(FIRST_PANEL) && Date.now(), 5),
      ),
    );
    const [id = ""] = await rig.openGames(space);
    const { joinsClosedAt = Number.NaN } = await rig.race(id);
    found.push({
      chat: platform,
      "first panel ms after the start": Math.min(...openedAt) - joinsClosedAt,
      "spread ms": Math.max(...openedAt) - Math.min(...openedAt),
    });
  }
  await rig.close();
  return found;
}

const all = [...(await openings("discord")), ...(await openings("slack"))];
console.table(all);
target(
  `all ${MAX_LIVE_PLAYERS} panels open within a second of each other`,
  all.every((opening) => opening["spread ms"] <= 1000),
);
