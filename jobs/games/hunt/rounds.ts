import { huntRound } from "../../../core/games/hunt/round.ts";
import type { Hunt, HuntAction } from "../../../core/games/hunt/rules.ts";
import type { Runtime } from "../../runtime.ts";
import { purseOf } from "../billing.ts";
import { NotSetUp, onFailure, reportingRetries } from "../failures.ts";
import type { GameJobs } from "../game-jobs.ts";
import { act } from "../referee.ts";

export const HUNT_JOBS: GameJobs<Hunt> = {
  work: { lang: ({ quest }) => quest.lang, run: runHunt },
};

/** One round of a hunt: its best leads, opened together. */
async function runHunt(rt: Runtime, hunt: Hunt): Promise<void> {
  const { quest } = hunt;
  const { decider } = rt.racers;
  const modelled = quest.hunter.basis === "probabilities";
  if (modelled && decider?.name !== quest.hunter.name) {
    const cause = { code: "racer-removed", name: quest.hunter.name } as const;
    throw new NotSetUp(`This worker lacks ${cause.name}.`, () =>
      act(rt, hunt, { do: "void", cause }),
    );
  }
  const after = hunt.readings.length;
  const wiki = rt.wikis(quest.lang);
  const { fetcher } = rt;
  const retry = reportingRetries(rt, hunt, (service) =>
    act(rt, hunt, { do: "stall", after, service }),
  );
  const purse = purseOf(rt, hunt);
  const action = await huntRound(quest, hunt.readings, {
    wiki,
    fetcher,
    decider,
    retry,
    purse,
  }).then(
    (readings): HuntAction => ({ do: "read", after, readings }),
    onFailure((cause): HuntAction => ({ do: "void", cause })),
  );
  await act(rt, hunt, action);
}
