import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect, readInfo } from "../../jobs/redis/connection.ts";
import { REWRITE_GAP_MS } from "../../jobs/store/erasures.ts";
import { onBothPlatforms } from "../support/world.ts";

onBothPlatforms((world) => {
  test("a person is told truly when their name leaves the disk, and a space's leave it too", async () => {
    const redis = await connect(world.redis.url);
    onTestFinished(() => redis.disconnect());
    await redis.config("SET", "rdbcompression", "no");
    await redis.config("SET", "appendonly", "yes");
    await expect.poll(async () => (await readInfo(redis)).aof_rewrite_in_progress).toBe("0");
    const folder = join(dirname(world.redis.url), "appendonlydir");
    const onDisk = () =>
      readdirSync(folder)
        .map((file) => readFileSync(join(folder, file), "latin1"))
        .join()
        .match(/Player \w{3}/g) ?? [];

    const { ann, bob, channel, space } = await world.table();
    const { people, removals } = world.bot.runtime;
    const name = `${world.chat.name}:${space.id}`;
    for (const one of [ann, bob])
      await people.enrol(name, { user: one.id, name: `Player ${one.name}` });
    await expect.poll(onDisk).toEqual(["Player Ann", "Player Bob"]);
    const offer = await ann.command(channel, "forget");
    expect(offer.text).toContain("within an hour");
    await ann.press(offer, "Erase my data");
    await world.wait(REWRITE_GAP_MS);
    await expect.poll(onDisk).toEqual(["Player Bob"]);

    await removals.set(name, world.now());
    await world.wait(REWRITE_GAP_MS);
    await expect.poll(onDisk).toEqual([]);

    await redis.acl("SETUSER", "default", "-bgrewriteaof");
    expect((await bob.command(channel, "forget")).text).toContain("host next rewrites");
  });
});
