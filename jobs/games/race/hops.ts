import type { ReadPage } from "../../../core/course/course.ts";
import { follow } from "../../../core/course/follow.ts";
import type { Work } from "../../../core/games/game-type.ts";
import type { Report, Turn } from "../../../core/games/race/actions.ts";
import {
  cameFrom,
  isRunning,
  type Race,
  type Run,
  racersOf,
  standsOn,
} from "../../../core/games/race/race.ts";
import { choiceOf, runnerOf } from "../../../core/racers/choice.ts";
import { takeHop } from "../../../core/racers/step.ts";
import { retrying } from "../../../core/retry.ts";
import type { Runtime } from "../../runtime.ts";
import { purseOf } from "../billing.ts";
import { NotSetUp, onFailure, reportingRetries } from "../failures.ts";
import { act } from "../referee.ts";

/** One hop of one runner. */
export async function runHop(rt: Runtime, race: Race, work: Work): Promise<void> {
  const run = "runner" in work ? race.runs.get(work.runner) : undefined;
  if (!run) return;
  const racer = race.racers.find((one) => runnerOf(one) === run.runner);
  const done = rt.metrics.hopSeconds.startTimer({ runner: racer?.id ?? "player" });
  await (run.racer === undefined ? landPlayer : runRacer)(rt, race, run);
  rt.log.debug({ race: race.id, runner: run.runner, hop: run.hops.length + 1, s: done() }, "hop");
}

/** Through the same hop core as the command line. */
async function runRacer(rt: Runtime, race: Race, run: Run): Promise<void> {
  const turn = turnOf(run);
  const choices = race.racers.filter((one) => runnerOf(one) === run.runner).map(choiceOf);
  await rt.racers.learnPrices(choices);
  const racer = choices[0] && rt.racers.racer(choices[0], race.strategy);
  if (!racer || racer.name !== run.racer) {
    const cause = { code: "racer-removed", name: run.racer ?? run.runner } as const;
    throw new NotSetUp(`This worker lacks ${cause.name}.`, () =>
      act(rt, race, { do: "fail", ...turn, cause, costUsd: 0 }),
    );
  }
  const read = rt.pins.reader(race, rt.wikis(race.course.lang), "racer");
  const retry = reportingRetries(rt, race, (service) =>
    act(rt, race, { do: "wait", ...turn, service }),
  );

  let costUsd = 0;
  const report = await takeHop({
    course: race.course,
    racer,
    hops: run.hops,
    read,
    retry,
    purse: purseOf(rt, race),
    onCost(charge) {
      costUsd += charge.costUsd;
    },
  }).then(
    (step): Report =>
      "hop" in step
        ? { do: "land", ...turn, made: step.hop, oneAway: false }
        : { do: "stop", ...turn, why: step.stop, costUsd },
    onFailure((cause): Report => {
      rt.log.warn({ race: race.id, racer: racer.name, cause }, "a racer dropped out");
      return { do: "fail", ...turn, cause, costUsd };
    }),
  );
  const { game } = await act(rt, race, report);
  if (!game.closed && !racersOf(game).some(isRunning)) await rt.budget.release(game);
}

/** Loads the page that a player picked. If it will not load, the pick costs nothing. */
async function landPlayer(rt: Runtime, race: Race, run: Run): Promise<void> {
  const turn = turnOf(run);
  const once = rt.pins.reader(race, rt.wikis(race.course.lang), "player");
  const retry = reportingRetries(rt, race, (service) =>
    act(rt, race, { do: "wait", ...turn, service }),
  );
  const report = await landing(race, run, (title) => retrying(() => once(title), retry)).catch(
    onFailure((): Report => ({ do: "bounce", ...turn, why: "unavailable" })),
  );
  await act(rt, race, report);
}

async function landing(race: Race, run: Run, read: ReadPage): Promise<Report> {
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

function turnOf({ runner, hops, picks }: Run): Turn & { readonly pick: number } {
  return { runner, hop: hops.length + 1, pick: picks };
}
