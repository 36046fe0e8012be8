import { nameOf, type ViewContext } from "../../core/cards/pieces.ts";
import { type SeenRace, type SeenRun, seenBy } from "../../core/games/race/sealing.ts";
import { type Entrant, runnerOf } from "../../core/racers/choice.ts";
import { hopJson } from "../../core/racers/hop.ts";
import { english } from "../../core/words/text.ts";
import { loadRace, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { WEB_SPACE } from "./visitor.ts";

/** The last race started from the page, as the channel may see it. Its first racer's run is on top. */
export async function latestState(rt: Runtime): Promise<object> {
  const id = await rt.web.latest(WEB_SPACE);
  const log = id === undefined ? undefined : await loadRace(rt, id);
  if (!log) return { status: "none" };
  const race = seenBy(log);
  const at = await viewContextOf(rt, log);
  const runs = race.runs.map((run) => runState(race, run, at));
  const { start, target } = race.course;
  const status = race.closed?.outcome ?? "open";
  return { status, start, target, source: race.source.name, ...runs[0], runs };
}

function runState(race: SeenRace, run: SeenRun, at: ViewContext): object {
  const racerMs = run.hops.map(({ thought }) => (thought ? thought.wikiMs + thought.modelMs : 0));
  const entrant: Entrant | undefined = race.racers.find((one) => runnerOf(one) === run.runner);
  return {
    racer: entrant?.id ?? null,
    // The plain chat racer goes by its model's id.
    model: entrant?.id === "chat" ? (entrant.model ?? entrant.name) : undefined,
    name: english(nameOf(run, at)),
    reached: run.status === "arrived",
    end: run.status,
    path: [race.course.start, ...run.hops.map((hop) => hop.to)],
    costUsd: run.costUsd,
    ms: racerMs.reduce((sum, ms) => sum + ms, run.thinkingMs),
    hops: run.hops.map(hopJson),
  };
}
