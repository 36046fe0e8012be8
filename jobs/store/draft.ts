import type { Redis } from "ioredis";
import type { Credit } from "../../core/standings/credit.ts";
import type { Result } from "../../core/standings/result.ts";
import { overVoidedDaily } from "../../core/standings/row.ts";
import { spaceKey } from "../redis/keys.ts";
import { script } from "../redis/script.ts";
import { RECOUNTS } from "./agenda.ts";
import { newPlayerId } from "./ids.ts";
import { moderationKeys } from "./moderation.ts";
import { changesOf, type RedisCommand, type RowChange, rowWrites } from "./result-writes.ts";
import { keysAfter } from "./scan.ts";

/**
 * A space's standings, being counted again from the start under keys of their own. Play goes on
 * with the old ones until the draft takes their place, in one step.
 */
export interface Draft {
  count(credit: Credit): void;
  /** Carries the streaks of these players, or of all, over a daily that was voided. */
  carryStreaks(daily: NonNullable<Result["daily"]>, players?: readonly string[]): void;
  /** Sends on what has been counted. Call it often, so that no step holds Redis up. */
  save(): Promise<void>;
  /**
   * Puts the draft in force, with `also`, if the space still has so many `results` and `actions`.
   * When it is "behind" on results, count those and try again. When it is "outdated", it is gone.
   */
  commit(
    seen: { readonly results: number; readonly actions: number },
    also: readonly RedisCommand[],
  ): Promise<"done" | "behind" | "outdated">;
}

/** The keys of a space that follow from its counted games and its admins' actions. */
const COUNTED = /^((rows|ranks|season|placings):|(gains|hidden)$)/;

/** The draft of a process that died goes by itself. */
const DRAFT_KEPT_MS = 3_600_000;

const COMMANDS_A_STEP = 1000;

const RUN = `for _, command in ipairs(cjson.decode(ARGV[1])) do redis.call(unpack(command)) end`;

const COMMIT = `
if redis.call("LLEN", KEYS[2]) ~= tonumber(ARGV[3]) then return "outdated" end
if redis.call("ZCARD", KEYS[1]) ~= tonumber(ARGV[2]) then return "behind" end
${RUN}
return "done"`;

export function ledgerKey(space: string): string {
  return spaceKey(space, "results");
}

/** How many of the admins' actions the standings were last counted under. */
export function revisionKey(space: string): string {
  return spaceKey(space, "revision");
}

export async function openDraft(
  redis: Redis,
  space: string,
  hidden: ReadonlySet<string>,
): Promise<Draft> {
  const run = script<null>(redis, RUN);
  const commit = script<"done" | "behind" | "outdated">(redis, COMMIT);
  const keys = moderationKeys(space);
  const suffix = newPlayerId();
  const drafted = (key: string): string =>
    spaceKey(space, "draft", suffix, key.slice(spaceKey(space, "").length));

  // A key that is made after this is made by a result that the draft will count too.
  const replaced: string[] = [];
  for await (const names of keysAfter(redis, spaceKey(space, ""))) {
    replaced.push(...names.filter((name) => COUNTED.test(name)).map((n) => spaceKey(space, n)));
  }

  const rows = new Map<string, RowChange>();
  const unsavedRows = new Set<string>();
  const unsaved: RedisCommand[] = [...hidden].map((player) => ["SADD", keys.hidden, player]);
  const written = new Set<string>();

  function put(change: RowChange): void {
    const name = `${change.table} ${change.id}`;
    rows.set(name, change);
    unsavedRows.add(name);
  }

  async function send(commands: readonly RedisCommand[]): Promise<void> {
    for (let from = 0; from < commands.length; from += COMMANDS_A_STEP) {
      const step = commands.slice(from, from + COMMANDS_A_STEP);
      const words = step.flatMap(([verb = "", key = "", ...rest]) => {
        const expiry = written.has(key) ? [] : [["PEXPIRE", drafted(key), `${DRAFT_KEPT_MS}`]];
        written.add(key);
        return [[verb, drafted(key), ...rest], ...expiry];
      });
      await run([], [JSON.stringify(words)]);
    }
  }

  return {
    count(credit) {
      const changes = changesOf(credit, ({ table, id }) => rows.get(`${table} ${id}`)?.row);
      for (const change of changes.rows) put(change);
      for (const command of changes.others) unsaved.push(command);
    },

    carryStreaks(daily, players) {
      for (const change of rows.values()) {
        if (players && !players.includes(change.id)) continue;
        const row = overVoidedDaily(change.row, daily);
        if (row !== change.row) put({ ...change, row });
      }
    },

    save: () => send(unsaved.splice(0)),

    async commit({ results, actions }, also) {
      // A row changes with each of its results, so rows are sent last, and once.
      const changed = [...unsavedRows].flatMap((name) => rows.get(name) ?? []);
      unsavedRows.clear();
      await send(unsaved.splice(0));
      while (changed.length > 0) {
        const some = changed.splice(-COMMANDS_A_STEP / 2);
        await send(some.flatMap((change) => rowWrites(space, change, hidden)));
      }
      const commands = [
        ...[...replaced, ...written].map((key) => ["UNLINK", key]),
        ...[...written].flatMap((key) => [
          ["RENAME", drafted(key), key],
          ["PERSIST", key],
        ]),
        ...also,
        ["SET", revisionKey(space), `${actions}`],
        ["ZREM", RECOUNTS, space],
      ];
      const outcome = await commit(
        [ledgerKey(space), keys.actions],
        [JSON.stringify(commands), results, actions],
      );
      if (outcome === "outdated" && written.size > 0) await redis.unlink([...written].map(drafted));
      return outcome;
    },
  };
}
