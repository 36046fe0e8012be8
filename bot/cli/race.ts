import { reviewerOf } from "../../core/graph/review.ts";
import type { Hop, Strategy } from "../../core/racers/hop.ts";
import type { Racer } from "../../core/racers/racer.ts";
import type { Settings } from "../settings.ts";
import { EXIT, print, printJson, tell } from "../terminal.ts";
import type { Mode } from "./arguments.ts";
import { withClients } from "./clients.ts";
import {
  drawComparison,
  drawEnd,
  drawGoal,
  drawHop,
  drawPath,
  drawReview,
  onSource,
} from "./draw.ts";
import { recordOf, reviewWithTop } from "./record.ts";
import { chooseRacers, enterRacers, layTrack, plan, runCourse } from "./run.ts";

export interface RaceOptions {
  readonly racer?: string | undefined;
  readonly strategy: Strategy;
  readonly mode?: Mode;
  readonly json?: boolean;
}

/** Races one course, each racer in its own lane and at its own speed. */
export function race(
  settings: Settings,
  start: string,
  target: string,
  options: RaceOptions,
): Promise<number> {
  return withClients(settings, async ({ wiki, racers }) => {
    const choices = chooseRacers(racers, options.racer);
    const track = layTrack(wiki, await plan(wiki, start, target, options.mode));
    const field = await enterRacers(racers, choices, options.strategy);
    const { course } = track;
    const reviewer = wiki.graph && reviewerOf(wiki.graph, course);
    const show = options.json ? tell : print;
    const names = field.map(({ name }) => name);
    const laneWidth = Math.max(...names.map((name) => name.length));
    const inLane = (racer: Racer, lines: readonly string[]): readonly string[] =>
      field.length === 1 ? lines : lines.map((line) => `${racer.name.padEnd(laneWidth)} │ ${line}`);

    show(`${course.start} → ${course.target} · ${names.join(", ")}${onSource(wiki.source)}`);
    for (const line of drawGoal(course)) show(line);
    const runs = await Promise.all(
      field.map(async (racer) => {
        async function onHop(hops: readonly Hop[]): Promise<void> {
          const review = reviewer && (await reviewWithTop(reviewer, hops.slice(-1)));
          show("", ...inLane(racer, drawHop(racer, hops, review?.hops[0])));
        }
        const run = await runCourse(track, racer, { onHop });
        const review = reviewer ? drawReview(run, reviewer, await reviewer.review(run.hops)) : [];
        show("", ...inLane(racer, [drawEnd(run), drawPath(run), ...review]));
        if (run.error) tell(run.error.message);
        return run;
      }),
    );
    if (runs.length > 1) show("", ...drawComparison(runs));
    if (options.json) {
      for (const run of runs) printJson(await recordOf(run, racers, wiki.source, reviewer));
    }

    if (runs.some(({ end }) => end === "failed")) return EXIT.serviceFailed;
    return runs.every(({ end }) => end === "arrived") ? EXIT.done : EXIT.notReached;
  });
}
