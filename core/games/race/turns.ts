import { linksOf } from "../../wiki/wiki.ts";
import type { Instant } from "../events.ts";
import type { Decision } from "../game-type.ts";
import type { RaceAction, Report, Turn } from "./actions.ts";
import type { RaceEvent } from "./events.ts";
import { canGoBack, hopLimitOf, isCountingDown, type Race, type Run, standsOn } from "./race.ts";

/** The rules of one hop: a player's pick, and what a worker then finds. */
export function takeTurn(
  race: Race,
  run: Run,
  action: Extract<RaceAction, Turn>,
  at: Instant,
): Decision<RaceEvent> {
  const { runner } = run;
  const loading = run.picked !== undefined;
  if (isCountingDown(race)) return "not-started";
  if (action.hop !== run.hops.length + 1) return "stale-move";

  switch (action.do) {
    case "back":
      if (loading) return "stale-move";
      if (!canGoBack(race, run)) return "no-way-back";
      return [{ type: "picked", at, runner }];
    case "unpick":
      return loading ? [{ type: "bounced", at, runner, why: "unpicked" }] : [];
    case "pick": {
      if (loading || action.page.title !== standsOn(race, run)) return "stale-move";
      const link = linksOf(action.page)[action.link];
      if (link === undefined) return "no-such-link";
      return isKnownDead(run, link) ? [] : [{ type: "picked", at, runner, link }];
    }
    default:
      return report(race, run, action, at);
  }
}

/** The panel already says why that link is no hop, and another try would only lengthen the log. */
function isKnownDead({ bounced }: Run, link: string): boolean {
  return bounced?.link === link && ["missing", "same-page", "banned"].includes(bounced.why);
}

function report(race: Race, run: Run, action: Report, at: Instant): Decision<RaceEvent> {
  const { runner } = run;
  // A job can run twice, or outlast its pick.
  const awaited = run.picked !== undefined && (action.pick ?? run.picks) === run.picks;
  if (run.racer === undefined && !awaited) return "stale-move";

  switch (action.do) {
    case "wait":
      if (race.waits.get(runner)?.service === action.service) return [];
      return [{ type: "waiting", at, runner, service: action.service }];
    case "bounce":
      return [{ type: "bounced", at, runner, why: action.why }];
    case "stop":
      return [{ type: "stopped", at, runner, why: action.why, costUsd: action.costUsd }];
    case "fail": {
      const { cause: failure, costUsd } = action;
      return [{ type: "stopped", at, runner, why: "no-answer", failure, costUsd }];
    }
    case "land": {
      const { made, oneAway } = action;
      if (run.picked && run.picked.link !== made.link) return "stale-move";
      const hopped: RaceEvent = { type: "hopped", at, runner, hop: made, oneAway };
      const spent = action.hop === hopLimitOf(race, run) && made.to !== race.course.target;
      return spent ? [hopped, { type: "stopped", at, runner, why: "out-of-hops" }] : [hopped];
    }
  }
}
