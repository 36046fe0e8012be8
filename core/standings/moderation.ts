import { z } from "zod";

const Id = z.string().regex(/^[A-Za-z0-9]{1,32}$/);

const Done = z.strictObject({ at: z.int(), by: Id });

/** One thing that an admin did. Like a game's log, it names people only by their players' ids. */
export const AdminAction = z.discriminatedUnion("do", [
  Done.extend({
    do: z.enum(["void", "restore"]),
    game: Id,
    /** The games that it opened, such as a match's rounds, which go with it. */
    parts: z.array(Id),
    /** Whose run, if not the whole game. */
    player: Id.optional(),
  }),
  /** Someone who was barred and then erased their data has no id. */
  Done.extend({ do: z.enum(["bar", "unbar"]), player: Id.optional() }),
  /** `table` is such as "2027-01", "2027-W04" or "all". */
  Done.extend({ do: z.literal("export"), table: z.string() }),
]);
export type AdminAction = z.infer<typeof AdminAction>;

/** What is out of the standings, of a game that has ever been voided. */
export interface Voided {
  readonly whole: boolean;
  readonly players: readonly string[];
  readonly parts: readonly string[];
}

/** By game. Restoring a whole game puts back its runs too. */
export function voidsIn(actions: readonly AdminAction[]): Map<string, Voided> {
  const voids = new Map<string, Voided>();
  for (const action of actions) {
    if (!("game" in action)) continue;
    const { game, parts, player } = action;
    const { whole = false, players = [] } = voids.get(game) ?? {};
    const isVoid = action.do === "void";
    const others = players.filter((one) => one !== player);
    voids.set(
      game,
      player === undefined
        ? { parts, whole: isVoid, players: isVoid ? players : [] }
        : { parts, whole, players: isVoid ? [...others, player] : others },
    );
  }
  return voids;
}

/** The players who are kept out of the tables. */
export function hiddenBy(actions: readonly AdminAction[]): Set<string> {
  const hidden = new Set<string>();
  for (const action of actions) {
    if (action.do === "bar" && action.player) hidden.add(action.player);
    if (action.do === "unbar" && action.player) hidden.delete(action.player);
  }
  return hidden;
}
