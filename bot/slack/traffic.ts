import { LRUCache } from "lru-cache";

const MINUTE_MS = 60_000;

/** Slack allows a workspace about 100 updates of modals a minute. */
const UPDATES = { crowded: 60, unasked: 90 };

/** At a brisk six picks a minute, more players than this would use them up. */
const MOST_QUIET_PLAYERS = 12;
const PLAYING_MS = 2 * MINUTE_MS;

/** How hard one workspace is using its modals. One process takes all the clicks, so it counts. */
export interface Traffic {
  notePlayer(user: string): void;
  noteUpdate(): void;
  /** Whether picks must travel in submissions, which cost no update. */
  isCrowded(): boolean;
  /** How long an update that no click asked for must wait, to leave room for those that did. */
  waitMs(): number;
}

export function trafficByWorkspace(now: () => number = Date.now): (workspace: string) => Traffic {
  const all = new LRUCache<string, Traffic>({
    max: 10_000,
    memoMethod: () => createTraffic(now),
  });
  return (workspace) => all.memo(workspace);
}

function createTraffic(now: () => number): Traffic {
  /** When each of the latest players was last seen, oldest first. */
  const players = new Map<string, number>();
  let updates: number[] = [];
  const untilFewerThan = (limit: number): number =>
    Math.max(0, (updates.at(-limit) ?? -Infinity) + MINUTE_MS - now());
  return {
    notePlayer(user) {
      players.delete(user);
      players.set(user, now());
      const [oldest = ""] = players.keys();
      if (players.size > MOST_QUIET_PLAYERS + 1) players.delete(oldest);
    },
    noteUpdate() {
      updates = [...updates, now()].slice(-UPDATES.unasked);
    },
    isCrowded: () =>
      untilFewerThan(UPDATES.crowded) > 0 ||
      [...players.values()].filter((at) => at > now() - PLAYING_MS).length > MOST_QUIET_PLAYERS,
    waitMs: () => untilFewerThan(UPDATES.unasked),
  };
}
