import type { Redis } from "ioredis";
import { jobsOf } from "../games/index.ts";
import { recount } from "../games/recount.ts";
import { spaceKey } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { openStore, type Store } from "../store/store.ts";
import { upgradeStore } from "../upgrade/upgrade.ts";
import { type Contents, entriesIn, ImportRefused, type Lines } from "./check.ts";
import { type Write, writesFor } from "./writes.ts";

/** Redis syncs its journal once for all the writes that reach it together. */
const WRITES_AT_ONCE = 100;

const WRITE = `
if KEYS[1] and redis.call("EXISTS", KEYS[1]) == 1 then return end
for _, command in ipairs(cjson.decode(ARGV[1])) do redis.call(unpack(command)) end`;

/**
 * Writes a file that has been checked, and gives the spaces that were not there already. Nothing
 * that it writes replaces what a bot has written since, so after an interruption it can run again.
 */
export async function importFile(
  redis: Redis,
  lines: Lines,
  contents: Contents,
): Promise<ReadonlySet<string>> {
  const store = await openStore(redis);
  const stored = await store.spaces.stored();
  const spaces = await spacesToWrite(redis, stored, contents);
  await upgradeStore(redis, () => {});
  const run = script<null>(redis, WRITE);
  async function write(writes: readonly Write[]): Promise<void> {
    for (let from = 0; from < writes.length; from += WRITES_AT_ONCE) {
      await Promise.all(
        writes.slice(from, from + WRITES_AT_ONCE).map(({ unless, commands }) => {
          const words = commands.map((command) => command.map((word) => `${word}`.toWellFormed()));
          return run(unless ? [unless] : [], [JSON.stringify(words)]);
        }),
      );
    }
  }
  const mark = (value: string): Write[] =>
    [...spaces].map((space) => ({ commands: [["SET", markKey(space), value]] }));

  // The outage that a move makes must not stop the clocks of spaces that have been here all along.
  const alone = spaces.size > 0 && [...stored].every((space) => spaces.has(space));
  const pending: Write[] = [];
  const bookings: Write[] = [];
  await write(mark(contents.digest));
  for await (const [entry] of entriesIn(lines)) {
    const { space, now, last } = writesFor(entry);
    if (space === undefined ? !alone : !spaces.has(space)) continue;
    if (last.length > 0) bookings.push({ commands: last });
    if (pending.push(now) === WRITES_AT_ONCE) await write(pending.splice(0));
  }
  await write(pending);
  for (const space of spaces) {
    await countAll(store, contents.ledgers.get(space) ?? []);
    await recount(store, space);
  }
  await write([...bookings, ...mark(doneMark(contents))]);
  return spaces;
}

/** Says which import a space came from. */
function markKey(space: string): string {
  return spaceKey(space, "import");
}

function doneMark({ digest }: Contents): string {
  return `${digest} done`;
}

async function spacesToWrite(
  redis: Redis,
  stored: ReadonlySet<string>,
  contents: Contents,
): Promise<Set<string>> {
  const spaces = new Set<string>();
  for (const space of contents.ledgers.keys()) {
    const mark = stored.has(space) ? await redis.get(markKey(space)) : contents.digest;
    if (mark === contents.digest) spaces.add(space);
    else if (mark !== doneMark(contents)) {
      throw new ImportRefused(
        `${space} already has other data here, and an import never overwrites. ` +
          "Import into an empty Redis, or a new DATA_DIR.",
      );
    }
  }
  return spaces;
}

async function countAll(store: Store, ledger: readonly string[]): Promise<void> {
  for (const id of ledger) {
    const game = (await store.logs.load(id))?.game;
    const credit = game && jobsOf(game).credit?.(game);
    if (credit) await store.standings.count(credit);
  }
}
