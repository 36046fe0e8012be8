import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { receiptsKey } from "../../jobs/delivery/receipts.ts";
import { openNights } from "../../jobs/games/night/nights.ts";
import { connect } from "../../jobs/redis/connection.ts";
import { logKey } from "../../jobs/store/logs.ts";
import { emptyRedis, exportLines, importLines } from "../operations/archive.ts";
import { ace, PRACTICE } from "../support/drawn.ts";
import type { Options } from "../support/platform.ts";
import { eventually, onScreen, type Table } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const MINUTE = 60_000;
const DAY = 86_400_000;

onBothPlatforms(
  (world) => {
    const nameOf = ({ space }: Table) => `${world.chat.name}:${space.id}`;
    const nightsOf = (table: Table) => openNights(world.bot.runtime, nameOf(table));
    const waitUntil = async (at: number) => {
      await world.idle();
      world.skip(at - world.now());
    };
    const count = ({ channel }: Table, words: string) =>
      channel.messages().filter(({ text }) => text.includes(words)).length;

    /** The one open night, once it is another than `last` and its message is up. */
    async function announced(table: Table, last?: { id: string }) {
      const night = await eventually(
        async () => {
          // A night looks at its match every few seconds.
          if (last) await world.wait(5000);
          return (await nightsOf(table)).find(({ id, announced }) => announced && id !== last?.id);
        },
        () => `No night was announced:\n${table.transcript()}`,
      );
      const board = table.channel.messages().findLast(({ buttons }) => buttons["I’m in"]);
      return { ...night, board };
    }

    async function schedule(table: Table, options: Options) {
      const reply = await table.admin.command(table.channel, "match", {
        rival: "none",
        ...options,
      });
      expect(reply.text).toContain("Scheduled for");
      return announced(table);
    }

    test("a night that an admin pauses stays paused when a player opens their panel", async () => {
      const table = await world.table();
      const { ann, admin, shown } = table;
      const night = await schedule(table, { at: "in 5 minutes" });
      await ann.press(await shown("Press Join to play"), "Join");
      await waitUntil(night.startsAt);
      const panel = await onScreen(ann, "· hop 1");
      await world.idle();
      await admin.press(await shown(/the round ends/i), "Pause");
      await ace(world, ann, panel);
      const paused = await shown("Paused.");
      expect((await ann.press(paused, "Play")).text).toContain("Paused.");
      await admin.press(paused, "Next round");
      await onScreen(ann, "· hop 1");
    });

    test("a night calls those who asked and the role, and starts by itself", async () => {
      const table = await world.table();
      const { ann, bob, cyd, space, channel, shown } = table;
      const role = space.role("Racers");
      const night = await schedule(table, {
        at: "Friday 20:00",
        ping: role.mention,
        rounds: 2,
        rival: "jev",
      });
      expect(night.board.text).toMatch(/20:00 · Match · 2 rounds/);
      for (const person of [ann, ann, cyd]) await person.press(night.board, "I’m in");
      await bob.press(await bob.press(night.board, "I’m in"), "I’m out");
      await cyd.press(await cyd.command(channel, "forget"), "Erase my data");
      await shown("1 is in: Ann");
      await world.restart();

      await waitUntil(night.startsAt - 10 * MINUTE);
      const lobby = await shown("Press Join to play");
      expect(lobby.pinged.toSorted()).toEqual([ann.id, role.id].toSorted());
      expect(lobby.text).toContain("@Racers @Ann");
      expect(lobby.text).toContain("It needs 1 more player, and then starts by itself.");
      expect((await bob.press(night.board, "I’m in")).text).toContain("has begun");
      await bob.press(lobby, "Join");
      expect(await world.booked(space)).toBe(0);
      await waitUntil(night.startsAt);
      await onScreen(bob, "· hop 1");
      await shown("This night has begun.");
      expect(channel.messages().flatMap(({ pinged }) => pinged)).toHaveLength(2);
      await table.admin.press(await table.admin.command(channel, "cancel"), "Cancel it");
    });

    test("a weekly night keeps its hour across a clock change, an empty lobby and an outage", async () => {
      const table = await world.table();
      const { admin, channel, shown } = table;
      const zone = "Europe/Berlin";
      const face = (at: number) => DateTime.fromMillis(at, { zone }).toFormat("ccc HH:mm ZZ");
      await admin.command(channel, "settings", { "time-zone": zone });
      const today = DateTime.fromMillis(world.now(), { zone });
      const march = today.set({ month: 3, day: 31 });
      const spring = march > today.plus({ days: 20 }) ? march : march.plus({ years: 1 });
      // The Tuesday before March's last Sunday.
      await waitUntil(spring.minus({ days: (spring.weekday % 7) + 5 }).toMillis());
      const first = await schedule(table, { at: "Friday 20:00", repeat: "weekly" });
      expect(face(first.startsAt)).toBe("Fri 20:00 +01:00");

      await waitUntil(first.startsAt - 10 * MINUTE);
      await shown("Press Join to play");
      await waitUntil(first.startsAt + 5 * MINUTE + 1000);
      await shown("so it was skipped");
      const second = await announced(table, first);
      expect(face(second.startsAt)).toBe("Fri 20:00 +02:00");
      expect(second.startsAt - first.startsAt).toBe(7 * DAY - 60 * MINUTE);

      await world.idle();
      await world.restart(() =>
        world.outage(second.startsAt + 7 * DAY + 16 * MINUTE - world.now()),
      );
      await shown("was skipped. The bot was down");
      const third = await announced(table, second);
      expect(third.startsAt - second.startsAt).toBe(14 * DAY);
      expect([count(table, "🗓"), count(table, "Fewest hops")]).toEqual([3, 1]);

      const listed = await admin.command(channel, "cancel");
      expect(listed.text).toMatch(/Scheduled nights\n1\. .* · every week · Match/);
      expect((await table.ann.command(channel, "cancel")).buttons).toEqual({});
      expect((await table.ann.press(listed, "Cancel night 1")).text).toContain("Only");
      await admin.press(listed, "Cancel night 1");
      await shown("so are the weeks after it");
      await world.wait(8 * DAY);
      await world.idle();
      expect(await nightsOf(table)).toEqual([]);
    });

    test("a lobby waits for the channel, for ten minutes", async () => {
      const table = await world.table();
      const { ann, bob, channel, shown } = table;
      const first = await schedule(table, { at: "in 11 minutes", repeat: "weekly" });
      await ann.command(channel, "match");
      expect((await bob.command(channel, "race")).text).toMatch(
        /Ann or an admin can end it sooner with \/race.cancel/,
      );
      await waitUntil(first.startsAt - 10 * MINUTE);
      await shown("opens when the game in this channel ends");
      await world.wait(10 * MINUTE);
      await shown("Another game kept this channel");

      const second = await announced(table, first);
      await waitUntil(second.startsAt - 11 * MINUTE);
      await shown("Nobody started it in time");
      await world.idle();
      await ann.command(channel, "match");
      await waitUntil(second.startsAt - 10 * MINUTE);
      await shown("opens when the game in this channel ends");
      await ann.command(channel, "cancel");
      await world.wait(MINUTE);
      await shown("Press Join to play");
      await world.bot.runtime.spaces.purge(nameOf(table));
    });

    test("a lobby that an outage cuts off does not start hours late", async () => {
      const table = await world.table();
      await schedule(table, { at: "in 5 minutes" });
      await table.bob.press(await table.shown("Press Join to play"), "Join");
      await world.idle();
      await world.restart(() => world.outage(180 * MINUTE));
      await table.shown("The bot was down when it was to start");
      expect(count(table, "Round 1")).toBe(0);
    });

    test("a night two months off rests, keeps its message, and is exported and erased with its space", async () => {
      const table = await world.table();
      const { runtime } = world.bot;
      const { id, startsAt } = await schedule(table, { at: "in 59 days at 20:00" });
      const live = await connect(world.redis.url);
      await world.idle();
      await expect
        .poll(async () => (await runtime.agenda.at(id)) - world.now())
        .toBeGreaterThan(DAY);
      await table.ann.press(await table.shown("Game night"), "I’m in");
      await table.shown("1 is in");
      expect(await live.pttl(receiptsKey(id))).toBeGreaterThan(startsAt - world.now());

      const { redis } = await emptyRedis();
      await importLines(redis, await exportLines(live, world.now));
      expect(await redis.lrange(logKey(id), 0, -1)).toEqual(await live.lrange(logKey(id), 0, -1));
      await runtime.removals.set(nameOf(table), world.now());
      await expect.poll(() => live.exists(logKey(id))).toBe(0);
      live.disconnect();
    });

    test("bad input, and the wrong person, get a private reply and post nothing", async () => {
      const table = await world.table();
      const { admin, ann, space, channel } = table;
      const at = "Friday 20:00";
      const refusals: [Options, string][] = [
        [{ at: "yesterday 20:00" }, "is past"],
        [{ at: "in 61 days at 20:00" }, "only 60 days ahead"],
        [{ at: "Friday at 8" }, "morning or evening"],
        [{ at, repeat: "daily" }, "Use weekly"],
        [{ repeat: "weekly" }, "Add its time"],
        [{ at, rounds: 99 }, "rounds"],
        world.chat.name === "discord"
          ? [{ at, ping: `<@&${space.id}>` }, "whole server"]
          : [{ at, ping: `<@${ann.id}>` }, "is not a role"],
      ];
      for (const [options, why] of refusals)
        expect((await admin.command(channel, "match", options)).text).toContain(why);
      const hosts = space.role("Hosts");
      await admin.command(channel, "settings", { hosts: hosts.mention });
      expect((await ann.command(channel, "match", { at })).text).toMatch(/can’t schedule.*@Hosts/);
      await world.idle();
      expect(channel.messages()).toEqual([]);
    });

    test("a host schedules five at most, and no two at once in a channel", async () => {
      const table = await world.table();
      const { admin, space, channel } = table;
      const hosts = space.role("Hosts");
      const host = space.person("Hal", { roles: [hosts] });
      await admin.command(channel, "settings", { hosts: hosts.mention });
      const ask = async (days: number, who = host) =>
        (await who.command(channel, "match", { at: `in ${days} days at 20:00` })).text;
      expect(await ask(1, admin)).toContain("Scheduled");
      expect(await ask(1)).toContain("already has a night");
      for (const days of [2, 3, 4, 5]) expect(await ask(days)).toContain("Scheduled");
      expect(await ask(6)).toContain("5 nights are scheduled");
      const listed = await host.command(channel, "cancel");
      expect((await host.press(listed, "Cancel night 1")).text).toContain(
        "Cancelled the game night",
      );
      expect(await ask(6)).toContain("Scheduled");
    });
  },
  { env: PRACTICE },
);
