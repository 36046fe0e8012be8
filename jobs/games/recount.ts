import { DamagedLog, type Game } from "../../core/games/index.ts";
import type { Credit } from "../../core/standings/credit.ts";
import { hiddenBy, type Voided, voidsIn } from "../../core/standings/moderation.ts";
import type { Draft } from "../store/draft.ts";
import { historyWrites } from "../store/history.ts";
import type { Store } from "../store/store.ts";
import { jobsOf } from "./index.ts";

/** Some 20 ms of work, after which others have their turn. */
const GAMES_A_STEP = 200;

/** A game that has been voided, in whole or in part, or restored. */
interface Revised extends Voided {
  /** As it would have been without the voided runs. Absent if its log is lost. */
  readonly game: Game | undefined;
}

/**
 * Counts a space's standings again, as its admins' actions leave them. Ratings depend on every
 * result before them, so nothing less than all of it is right. Any number may run at once.
 */
export async function recount(store: Store, space: string): Promise<void> {
  for (;;) {
    const actions = await store.moderation.actions(space);
    // With none, the standings are right as they are, or the space has been erased.
    if (actions.length === 0) return store.recounts.set(space, Infinity);
    const revised = await revise(store, voidsIn(actions));
    const listings = [...revised.values()].flatMap(({ game }) => (game ? historyWrites(game) : []));
    const draft = await store.standings.draft(space, hiddenBy(actions));
    let results = 0;
    let outcome = "behind";
    while (outcome === "behind") {
      const ids = await store.standings.ledger(space, results, GAMES_A_STEP);
      for (const credit of await creditsOf(store, space, ids)) {
        countIn(draft, credit, revised.get(credit.game));
      }
      results += ids.length;
      if (ids.length === GAMES_A_STEP) await draft.save();
      else outcome = await draft.commit({ results, actions: actions.length }, listings);
    }
    if (outcome === "done") return;
  }
}

function countIn(draft: Draft, credit: Credit, revised: Revised | undefined): void {
  if (!revised || (!revised.whole && revised.players.length === 0)) {
    draft.count(credit);
    return;
  }
  const { whole, players, game } = revised;
  const rest = !whole && game && jobsOf(game).credit?.(game);
  if (rest) draft.count(rest);
  if ("prize" in credit || !credit.daily) return;
  const arrived = credit.finishes.filter((one) => one.arrived && players.includes(one.row));
  draft.carryStreaks(credit.daily, whole ? undefined : arrived.map(({ row }) => row));
}

async function revise(
  store: Store,
  voids: ReadonlyMap<string, Voided>,
): Promise<Map<string, Revised>> {
  const revised = new Map<string, Revised>();
  for (const [id, voided] of voids) {
    const without = async (one: string, parts: readonly Game[]): Promise<Game | undefined> => {
      const log = await soundGame(store, one);
      const isWhole = !log || voided.players.length === 0;
      const game = isWhole ? log : jobsOf(log).without?.(log, voided.players, parts);
      revised.set(one, { ...voided, game });
      return game;
    };
    const parts = await Promise.all(voided.parts.map((part) => without(part, [])));
    await without(
      id,
      parts.flatMap((part) => part ?? []),
    );
  }
  return revised;
}

/** What each game added when it was counted. Where that was not kept, its log says. */
async function creditsOf(store: Store, space: string, ids: readonly string[]): Promise<Credit[]> {
  const kept = await store.standings.credits(space, ids);
  const credits = await Promise.all(
    ids.map(async (id, i) => {
      const game = kept[i] ? undefined : await soundGame(store, id);
      return kept[i] ?? (game && jobsOf(game).credit?.(game));
    }),
  );
  return credits.flatMap((credit) => credit ?? []);
}

/** One damaged log must not stop the work on all the others. */
export async function soundGame(
  { logs }: Pick<Store, "logs">,
  id: string,
): Promise<Game | undefined> {
  try {
    return (await logs.load(id))?.game;
  } catch (error) {
    if (error instanceof DamagedLog) return undefined;
    throw error;
  }
}
