import type { Decision, Refusal } from "../../core/games/game-type.ts";
import type { GameContext } from "../../core/games/index.ts";
import {
  type ActionOf,
  DamagedLog,
  decide,
  type Folded,
  type Game,
  type GameEvent,
  type GameOf,
  typeOf,
  workFor,
} from "../../core/games/index.ts";
import type { Race } from "../../core/games/race/race.ts";
import { spaceOf } from "../../core/place.ts";
import { type Task, taskId } from "../queues.ts";
import type { Acted, Ruling, Runtime } from "../runtime.ts";
import { damagedKey } from "../store/logs.ts";

/** Delivery lets the next hop send its request, or a player get their panel, before it begins. */
const HEAD_START_MS = 25;

export async function loadGame(rt: Runtime, id: string): Promise<Game | undefined> {
  return (await loadLog(rt, id))?.game;
}

export async function loadOfType<Type extends Game["type"]>(
  rt: Runtime,
  type: Type,
  id: string,
): Promise<GameOf<Type> | undefined> {
  const game = await loadGame(rt, id);
  return game && isOfType(type)(game) ? game : undefined;
}

export function loadRace(rt: Runtime, id: string): Promise<Race | undefined> {
  return loadOfType(rt, "race", id);
}

export function isOfType<Type extends Game["type"]>(
  type: Type,
): (game: Game) => game is GameOf<Type> {
  return (game): game is GameOf<Type> => game.type === type;
}

/** A space's open games, oldest first. */
export async function openGames(rt: Runtime, space: string): Promise<Game[]> {
  const games = await Promise.all((await rt.claims.openGames(space)).map((id) => loadGame(rt, id)));
  return games.flatMap((game) => (game && !game.closed ? [game] : []));
}

export async function openRaces(rt: Runtime, space: string): Promise<Race[]> {
  return (await openGames(rt, space)).filter(isOfType("race"));
}

/** The space's daily and its channels' own, until each is settled. */
export async function openDailies(rt: Runtime, space: string): Promise<Race[]> {
  const dailies = await Promise.all((await rt.claims.dailies(space)).map((id) => loadRace(rt, id)));
  return dailies.filter((race) => race !== undefined);
}

/** A game once `hasChanged` holds of it, or as it stands when `until` aborts. */
export async function awaitChange<G extends Game>(
  rt: Runtime,
  before: G,
  until: AbortSignal,
  hasChanged: (game: G) => boolean,
): Promise<G> {
  let game = before;
  for await (const _ of rt.changes.watch(game.id, until)) {
    if (rt.retry.signal?.aborted) break;
    // A log keeps its type. A moment without Redis is only a longer wait.
    game = ((await loadGame(rt, game.id).catch(() => undefined)) as G | undefined) ?? game;
    if (hasChanged(game)) break;
  }
  return game;
}

/** The game that opened this one, if any did. */
export async function loadWhole(rt: Runtime, game: Game): Promise<Game | undefined> {
  const id = typeOf(game).partOf?.(game);
  return id === undefined ? undefined : loadGame(rt, id);
}

export async function viewContextOf(rt: Runtime, game: Game): Promise<GameContext> {
  const space = spaceOf(game.place);
  const whole = await loadWhole(rt, game);
  const people = [game, ...(whole ? [whole] : [])].flatMap((one) => typeOf(one).people(one));
  const [names, users] = await Promise.all([
    rt.people.names(space, people),
    rt.people.users(space, typeOf(game).mentions?.(game) ?? []),
  ]);
  return { names, users, whole, publicUrl: rt.publicUrl };
}

/** The one door into a game, for players, racers and the clock alike. */
export async function act<G extends Game>(
  rt: Runtime,
  game: G,
  action: ActionOf<G>,
): Promise<Acted<G>> {
  const { past, ongoing } = typeOf(game).runsOnTheClock(action)
    ? await rt.presence.outages(game.place.platform, rt.now())
    : { past: [], ongoing: [] };
  // A log's first event fixes its type, so every later state of this game is a G too.
  const ruling: Ruling = (state, now) => {
    const decision = decide(state as G, action, now, [...past, ...ongoing]);
    // Until an outage is over, a tick that only notes it would do so again at every tick.
    const idle = typeof decision !== "string" && decision.every(({ type }) => type === "paused");
    return idle && ongoing.length > 0 ? [] : decision;
  };
  // Whoever ticks has just read the log, and most ticks find that nothing is due.
  if (action.do === "tick" && ruling(game, rt.now()).length === 0) {
    return { game, refusal: undefined };
  }
  return (await rt.inTurn(game.id, ruling, (all) => takeInTurn(rt, game.id, all))) as Acted<G>;
}

/** Queues all that a game calls for. Doing so twice does no harm. */
export async function dispatch(rt: Runtime, game: Game): Promise<void> {
  await enqueue(rt, workFor(game));
  deliverSoon(rt, game);
}

/**
 * Whether a game's work and its delivery are all in the queues already, as they are at every look
 * while the workers are behind. The end of that work will queue another delivery.
 */
export async function isAllQueued(rt: Runtime, game: Game): Promise<boolean> {
  const work = workFor(game);
  if (work.length === 0) return false;
  const found = await Promise.all([...work, ...deliveriesOf(game)].map(rt.queues.has));
  return found.every(Boolean);
}

/** Rules on each action in order, and appends all their events at once. */
async function takeInTurn(rt: Runtime, id: string, rulings: readonly Ruling[]): Promise<Acted[]> {
  // The callers have just read the log, and an append fails if another process has added to it.
  for (let recalled = rt.logs.recall(id); ; recalled = undefined) {
    const loaded = recalled ?? (await loadLog(rt, id));
    if (!loaded) throw new Error(`The log of ${id} is gone.`);
    const now = rt.now();
    const { events, refusals } = ruleOnAll(loaded.game, rulings, now);
    if (recalled && events.length === 0) continue;
    const after = events.length > 0 ? await rt.logs.append(loaded, events, now) : loaded;
    if (!after) continue;
    const { game } = after;
    if (events.length > 0) await followUp(rt, loaded.game, game, events);
    return refusals.map((refusal) => ({ game, refusal }));
  }
}

function ruleOnAll(
  before: Game,
  rulings: readonly Ruling[],
  now: number,
): { events: GameEvent[]; refusals: (Refusal | undefined)[] } {
  let game = before;
  const decisions = rulings.map((ruling, i): Decision<GameEvent> => {
    const decision = ruling(game, now);
    const bears = typeof decision !== "string" && decision.length > 0 && i < rulings.length - 1;
    if (bears) game = typeOf(game).apply(game, decision);
    return decision;
  });
  return {
    events: decisions.flatMap((decision) => (typeof decision === "string" ? [] : decision)),
    refusals: decisions.map((decision) => (typeof decision === "string" ? decision : undefined)),
  };
}

async function followUp(
  rt: Runtime,
  before: Game,
  after: Game,
  events: readonly GameEvent[],
): Promise<void> {
  const queued = new Set(workFor(before).map(taskId));
  await enqueue(
    rt,
    workFor(after).filter((work) => !queued.has(taskId(work))),
  );
  if (events.some(({ type }) => !typeOf(after).unseen.includes(type))) deliverSoon(rt, after);
}

function deliverSoon(rt: Runtime, game: Game): void {
  setTimeout(enqueue, HEAD_START_MS, rt, deliveriesOf(game));
}

function deliveriesOf(game: Game): Task[] {
  const ids = [game.id, ...(typeOf(game).shownIn?.(game) ?? [])];
  return ids.map((id) => ({ do: "deliver", game: id, to: game.place.platform }));
}

async function enqueue(rt: Runtime, tasks: readonly Task[]): Promise<void> {
  // The event is safe in the log, and the agenda will queue whatever fails here.
  const add = (task: Task): Promise<void> =>
    rt.queues.add(task).catch((err) => rt.log.warn({ race: task.game, err }, "could not queue"));
  await Promise.all(tasks.map(add));
}

/** A game whose log is damaged is gone from then on, and so are its claims. No other suffers. */
export async function loadLog(rt: Runtime, id: string): Promise<Folded | undefined> {
  try {
    return await rt.logs.load(id);
  } catch (error) {
    if (!(error instanceof DamagedLog)) throw error;
    if (await rt.logs.setAside(id)) {
      const said = `The log of game ${id} is damaged, and was set aside as ${damagedKey(id)}.`;
      rt.log.error({ race: id }, `${said} ${error.message}`);
    }
    return undefined;
  }
}
