import type { Game } from "../../core/game.ts";
import { follow } from "../../core/hop/follow.ts";
import { takeHop } from "../../core/hop/step.ts";
import type { Hunt } from "../../core/hunt/log.ts";
import { huntRound } from "../../core/hunt/round.ts";
import type { RaceAction, Turn } from "../../core/race/actions.ts";
import {
  cameFrom,
  isRunning,
  type Race,
  type Run,
  racersOf,
  standsOn,
} from "../../core/race/race.ts";
import { type Patience, retrying } from "../../core/retry.ts";
import { type Service, ServiceError } from "../../core/service-error.ts";
import type { ReadPage } from "../../core/wiki/course.ts";
import { type Acted, act, actInHunt, actInRace } from "../referee.ts";
import type { Runtime } from "../runtime.ts";
import { billed, charging } from "./billing.ts";

/** One hop of one racer, through the same hop core as the command line. */
export async function runRacer(rt: Runtime, race: Race, run: Run): Promise<void> {
  const entered = race.racers.find(({ id }) => id === run.runner);
  const racer = entered && rt.racers.racer(entered.id, race.strategy);
  if (!racer || racer.name !== run.racer) {
    return notSetUp(rt, race, run.racer ?? run.runner);
  }
  const turn = turnOf(run);
  const read = rt.pins.reader(race, rt.wikis(race.course.lang), "racer");
  const patience = telling(rt, race, (service) =>
    actInRace(rt, race, { do: "wait", ...turn, service }),
  );
  await voidOnFailure(rt, race, async () => {
    const { game } = await billed(rt, race, async (onCost) => {
      const { course } = race;
      const step = await takeHop({ course, racer, hops: run.hops, read, patience, onCost });
      const action: RaceAction =
        "hop" in step
          ? { do: "land", ...turn, made: step.hop, oneAway: false }
          : { do: "stop", ...turn, why: step.stop, costUsd: step.costUsd };
      return actInRace(rt, race, action);
    });
    if (!game.closed && !racersOf(game).some(isRunning)) await rt.budget.release(game);
  });
}

/** Loads the page that a player picked. If it will not load, the pick costs nothing. */
export async function landPlayer(rt: Runtime, race: Race, run: Run): Promise<void> {
  const turn = turnOf(run);
  const once = rt.pins.reader(race, rt.wikis(race.course.lang), "player");
  const patience = telling(rt, race, (service) =>
    actInRace(rt, race, { do: "wait", ...turn, service }),
  );
  const action = await landing(race, run, (title) => retrying(() => once(title), patience)).catch(
    (error: unknown): RaceAction => {
      if (!(error instanceof ServiceError)) throw error;
      return { do: "bounce", ...turn, why: "unavailable" };
    },
  );
  await actInRace(rt, race, action);
}

/** One round of a hunt: its best leads, opened together. */
export async function runHunt(rt: Runtime, hunt: Hunt): Promise<void> {
  const { quest } = hunt;
  const { decider } = rt.racers;
  const modelled = quest.hunter.basis === "probabilities";
  if (modelled && decider?.name !== quest.hunter.name) return notSetUp(rt, hunt, quest.hunter.name);
  const after = hunt.readings.length;
  await voidOnFailure(rt, hunt, async () => {
    const readings = await huntRound(quest, hunt.readings, {
      wiki: rt.wikis(quest.lang),
      fetcher: rt.fetcher,
      decider: modelled && decider ? charging(rt, hunt, decider) : undefined,
      patience: telling(rt, hunt, (service) =>
        actInHunt(rt, hunt, { do: "stall", after, service }),
      ),
    });
    await actInHunt(rt, hunt, { do: "read", after, readings });
  });
}

async function landing(race: Race, run: Run, read: ReadPage): Promise<RaceAction> {
  const turn = turnOf(run);
  const from = standsOn(race, run);
  const link = run.picked?.link;
  const page = await read(
    link === undefined ? (cameFrom(race.course.start, run.hops) ?? from) : from,
  );
  if (!page) return { do: "bounce", ...turn, why: "unavailable" };
  const landed =
    link === undefined ? { to: page.title, page } : await follow(race.course, page, link, read);
  if (landed.to === undefined) return { do: "bounce", ...turn, why: landed.dud };
  const oneAway = Boolean(landed.page?.toTarget.length);
  return { do: "land", ...turn, made: { from, to: landed.to, link }, oneAway };
}

function turnOf(run: Run): Turn {
  return { runner: run.runner, hop: run.hops.length + 1 };
}

/** Patience that tells the board what it is waiting for, and runs out if nobody needs the work. */
function telling(
  rt: Runtime,
  game: Game,
  tell: (service: Service) => Promise<Acted<Game>>,
): Patience {
  return {
    ...rt.patience,
    async onWait({ service, status }, waitMs) {
      rt.log.warn({ race: game.id, service, status, waitMs }, "waiting for a service");
      const { refusal } = await tell(service);
      if (refusal) throw new Moot();
    },
  };
}

/** The game has moved on without this job. */
export class Moot extends Error {
  override readonly name = "Moot";
}

async function voidOnFailure(rt: Runtime, game: Game, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    await act(rt, game, { do: "void", why: error.message });
  }
}

async function notSetUp(rt: Runtime, game: Game, name: string): Promise<void> {
  const why = `${name} is not set up on a worker. Give every process the same settings.`;
  await act(rt, game, { do: "void", why });
}
