import { expect, onTestFinished, test } from "vitest";
import { NIGHT_JOBS, openNights } from "../../jobs/games/night/nights.ts";
import { createDice } from "../chaos/dice.ts";
import { PRACTICE } from "../support/drawn.ts";
import { eventually } from "../support/table.ts";
import { startWorld } from "../support/world.ts";

const MINUTE = 60_000;
const SPACES = 6;
const WEEKS = 3;

/** Every write on a night's way, from its lobby to the next week's message. */
const WRITES = { logs: ["append"], claims: ["open", "release"], agenda: ["rest"], queues: ["add"] };

test.each([
  ["discord", 1],
  ["slack", 2],
] as const)(
  "on %s, each night opens once, whichever writes fail, or land and are not answered",
  async (name, seed) => {
    const world = await startWorld(name, { env: PRACTICE });
    onTestFinished(() => world.close());
    const rt = world.bot.runtime;
    const tables = [];
    while (tables.length < SPACES) {
      const table = await world.table();
      const role = table.space.role("Racers");
      await table.admin.command(table.channel, "match", {
        at: "Fridays 20:00",
        ping: role.mention,
      });
      tables.push(table);
    }
    const nights = async () =>
      (await Promise.all(tables.map(({ space }) => openNights(rt, `${name}:${space.id}`)))).flat();

    const dice = createDice(String(seed));
    const deaths = { before: 0, after: 0 };
    let lostPosts = 0;
    let odds = 0.15;
    const mayDie = (when: keyof typeof deaths) => {
      if (dice.chance(odds)) throw new Error(`Death ${++deaths[when]} ${when} a write.`);
    };
    for (const [part, methods] of Object.entries(WRITES)) {
      for (const method of methods) {
        const write = rt[part][method];
        rt[part][method] = async (...args) => {
          mayDie("before");
          const written = await write(...args);
          mayDie("after");
          return written;
        };
      }
    }
    world.chat.fault = (kind) => {
      if (kind !== "post" || !dice.chance(2 * odds)) return undefined;
      lostPosts++;
      return "lost";
    };

    /** Lets leases lapse, while two more workers take up every night at once. */
    const until = (isDone: (night) => unknown) =>
      eventually(
        async () => {
          const open = await nights();
          await Promise.allSettled([...open, ...open].map((night) => NIGHT_JOBS.mend(rt, night)));
          await world.wait(2500);
          return open.length === SPACES && open.every(isDone) ? open : undefined;
        },
        () => tables.map((table) => table.transcript()).join("\n----\n"),
      );
    const lobbies = ({ channel }) =>
      channel.messages().filter(({ text }) => text.includes("Fewest hops"));

    for (let week = 1; week <= WEEKS; week++) {
      const [{ startsAt }] = await until(
        ({ announced, startsAt }) => announced && startsAt > world.now(),
      );
      world.skip(startsAt - 10 * MINUTE - world.now());
      await until(({ match }) => match && tables.every((table) => lobbies(table).length >= week));
      world.skip(Math.max(0, startsAt + 6 * MINUTE - world.now()));
    }
    odds = 0;
    await until(({ announced, startsAt }) => announced && startsAt > world.now());

    for (const table of tables) {
      expect(lobbies(table).map(({ pinged }) => pinged.length)).toEqual(Array(WEEKS).fill(1));
      expect(table.channel.messages()).toHaveLength(2 * WEEKS + 1);
    }
    expect(Math.min(deaths.before, deaths.after)).toBeGreaterThan(20);
    expect(lostPosts).toBeGreaterThan(2);
    expect(world.chat.violations).toEqual([]);
  },
  120_000,
);
