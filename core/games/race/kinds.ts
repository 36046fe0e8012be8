import { z } from "zod";

export const Kind = z.enum(["watch", "live", "challenge", "daily", "round"]);
export type Kind = z.infer<typeof Kind>;

/** All that differs between the kinds of race. */
export interface KindRules {
  readonly maxPlayers: number;
  /**
   * Whether everyone is there at once. Then hops are revealed as it runs, idlers are put out, and it
   * has the channel to itself. If not, it lasts until `closesAt`, and shows no route before then.
   */
  readonly realTime: boolean;
  /** How long after its board is up the reveals begin. Latecomers may join even then. */
  readonly joinMs?: number;
  /** Whether the racers' hop counts show to a viewer who has yet to move. */
  readonly showsNumberToBeat?: boolean;
  /** Whether it opens even when the spending caps are reached. */
  readonly uncapped?: boolean;
  /** The kind of race that Rematch, Reverse and New course open. */
  readonly again: Exclude<Kind, "daily" | "round">;
}

export const JOIN_MS = 15_000;
export const MAX_LIVE_PLAYERS = 20;
export const MAX_ROUND_PLAYERS = 50;

const KINDS: Readonly<Record<Kind, KindRules>> = {
  watch: { maxPlayers: 0, realTime: true, again: "watch" },
  live: { maxPlayers: MAX_LIVE_PLAYERS, realTime: true, joinMs: JOIN_MS, again: "live" },
  round: { maxPlayers: MAX_ROUND_PLAYERS, realTime: true, joinMs: 20_000, again: "live" },
  challenge: { maxPlayers: Infinity, realTime: false, again: "challenge" },
  daily: {
    maxPlayers: Infinity,
    realTime: false,
    uncapped: true,
    showsNumberToBeat: true,
    again: "challenge",
  },
};

export function rulesOf({ kind }: { readonly kind: Kind }): KindRules {
  return KINDS[kind];
}

/** Whether people may run in it, and not only racers. */
export function isPlayed(race: { readonly kind: Kind }): boolean {
  return rulesOf(race).maxPlayers > 0;
}
