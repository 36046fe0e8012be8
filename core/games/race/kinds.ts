import { z } from "zod";

export const Kind = z.enum(["watch", "live", "challenge", "daily", "round"]);
export type Kind = z.infer<typeof Kind>;

/** How one race is played. Its opening event holds this, and nothing else asks what kind it is. */
export const RaceRules = z.object({
  /** Absent for any number. With 0, only racers run. */
  maxPlayers: z.int().optional(),
  /**
   * Whether everyone is there at once. Then hops are revealed as it runs, idlers are put out, and it
   * has the channel to itself. If not, it lasts until `closesAt`, and shows no route before then.
   */
  realTime: z.boolean(),
  /** How long after its board is up the reveals begin. Latecomers may join even then. */
  joinMs: z.int().optional(),
  /** Whether the racers' hop counts show to a viewer who has yet to move. */
  showsNumberToBeat: z.boolean().optional(),
  /** Whether it opens even when the spending caps are reached. */
  uncapped: z.boolean().optional(),
  /** The kind of race that Rematch, Reverse and New course open. */
  again: z.enum(["watch", "live", "challenge"]),
});
export type RaceRules = Readonly<z.infer<typeof RaceRules>>;

export const JOIN_MS = 15_000;
export const MAX_LIVE_PLAYERS = 20;
export const MAX_ROUND_PLAYERS = 50;

export const KINDS: Readonly<Record<Kind, RaceRules>> = {
  watch: { maxPlayers: 0, realTime: true, again: "watch" },
  live: { maxPlayers: MAX_LIVE_PLAYERS, realTime: true, joinMs: JOIN_MS, again: "live" },
  round: { maxPlayers: MAX_ROUND_PLAYERS, realTime: true, joinMs: 20_000, again: "live" },
  challenge: { realTime: false, again: "challenge" },
  daily: { realTime: false, uncapped: true, showsNumberToBeat: true, again: "challenge" },
};

export function rulesOf({
  kind,
  rules,
}: {
  readonly kind: Kind;
  readonly rules?: RaceRules | undefined;
}): RaceRules {
  return rules ?? KINDS[kind];
}

/** Whether people may run in it, and not only racers. */
export function isPlayed(race: { readonly kind: Kind }): boolean {
  return rulesOf(race).maxPlayers !== 0;
}
