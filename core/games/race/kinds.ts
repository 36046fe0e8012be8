import { z } from "zod";

export const Kind = z.enum(["watch", "live", "challenge", "daily", "round", "practice"]);
export type Kind = z.infer<typeof Kind>;

/** The ways to play other than the classic one. Each has a folder in modes/. */
export const ModeName = z.enum(["speed", "riddle", "together"]);
export type ModeName = z.infer<typeof ModeName>;

/** How one race is played. Its opening event holds this, and nothing else asks its kind or mode. */
export const RaceRules = z.object({
  /** The mode that made these rules, to name it and to play it again. */
  mode: ModeName.optional(),
  /** Whether the first to arrive wins, whatever their hops. */
  byArrival: z.boolean().optional(),
  /** Whether nobody sees the course, or moves, until the time to join is over. */
  countdown: z.boolean().optional(),
  /** Whether a runner has only a clue, and sees neither the target nor any route until their run is over. */
  secretTarget: z.boolean().optional(),
  /** Whether that clue is its starter's words, and not the wiki's. */
  ownClue: z.boolean().optional(),
  /** Whether its starter knows the secret, and so may not run. */
  hostWatches: z.boolean().optional(),
  /** While players are running, a racer takes one hop in each stretch of this length. */
  paceMs: z.int().optional(),
  /** The players' hop limit, where it is not the course's. */
  playerHops: z.int().optional(),
  /** Whether it moves no rating, even where it counts. */
  pointsOnly: z.boolean().optional(),
  /** Whether it gives no points or places, and all that is kept is the players' score against each racer. */
  jointScore: z.boolean().optional(),
  /** Whether it may go on for as long as its players keep moving. */
  untimed: z.boolean().optional(),
  /** Absent for any number. With 0, only racers run. */
  maxPlayers: z.int().optional(),
  /**
   * Whether everyone is there at once. Then hops are revealed as it runs, and it has the channel to
   * itself. If not, it lasts until `closesAt`, and shows no route before then.
   */
  realTime: z.boolean(),
  /** What splits players on equal hops. Only races from before format 3 go by thinking time. */
  ties: z.enum(["first-to-arrive", "shared", "thinking-time"]),
  /** How long after its board is up nothing is revealed, so that others can join. */
  joinMs: z.int().optional(),
  /** It has no result if no player has moved by then. */
  lapseMs: z.int().optional(),
  /** Once someone has moved, a player who leaves their panel alone for this long is out. */
  idleMs: z.int().optional(),
  /** Whether the racers' hop counts show to a viewer who has yet to move. */
  showsNumberToBeat: z.boolean().optional(),
  /** Whether it opens even when the spending caps are reached. */
  uncapped: z.boolean().optional(),
  /** Whether it is one player's own: it posts nothing, and keeps nothing from other games. */
  private: z.boolean().optional(),
  /** The buttons of its result, and the kind of race that they open. */
  again: z
    .object({
      kind: z.enum(["watch", "live", "challenge"]),
      offers: z.array(z.enum(["rematch", "reverse", "newCourse"])),
    })
    .optional(),
});
export type RaceRules = Readonly<z.infer<typeof RaceRules>>;

export const JOIN_MS = 15_000;
export const IDLE_MS = 2 * 60_000;
export const LAPSE_MS = 5 * 60_000;
export const ROUND_LAPSE_MS = 60_000;
export const MAX_LIVE_PLAYERS = 20;
export const MAX_ROUND_PLAYERS = 50;

const LIVE = { realTime: true, ties: "first-to-arrive" } as const;
const DAY_LONG = { realTime: false, ties: "shared" } as const;

export const KINDS: Readonly<Record<Kind, RaceRules>> = {
  watch: {
    ...LIVE,
    maxPlayers: 0,
    again: { kind: "watch", offers: ["rematch", "reverse", "newCourse"] },
  },
  live: {
    ...LIVE,
    maxPlayers: MAX_LIVE_PLAYERS,
    joinMs: JOIN_MS,
    lapseMs: LAPSE_MS,
    idleMs: IDLE_MS,
    again: { kind: "live", offers: ["rematch", "reverse", "newCourse"] },
  },
  round: { ...LIVE, maxPlayers: MAX_ROUND_PLAYERS, lapseMs: ROUND_LAPSE_MS },
  practice: { ...LIVE, maxPlayers: 1, lapseMs: LAPSE_MS, idleMs: IDLE_MS, private: true },
  challenge: { ...DAY_LONG, again: { kind: "challenge", offers: ["rematch", "reverse"] } },
  daily: {
    ...DAY_LONG,
    uncapped: true,
    showsNumberToBeat: true,
    again: { kind: "challenge", offers: ["newCourse"] },
  },
};

/** Whether people may run in it, and not only racers. */
export function isPlayed({ rules }: { readonly rules: RaceRules }): boolean {
  return rules.maxPlayers !== 0;
}
