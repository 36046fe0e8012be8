import type { Platform } from "../../core/place.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { BEAT_MS, type Part } from "../../jobs/store/presence.ts";
import type { Profile } from "../../jobs/store/processes.ts";
import { fitnessOf } from "../../jobs/work/fitness.ts";
import type { Workers } from "../../jobs/work/worker.ts";
import type { Adapter } from "../adapter.ts";
import type { OpenWikis } from "./wikis.ts";

export interface Heartbeat {
  /** Each part of this process, and whether it works. */
  parts(): [Part, boolean][];
  stop(): Promise<void>;
}

/** Tells Redis each second which parts are up, and keeps the workers to what they can do right. */
export async function startHeartbeat(
  rt: Runtime,
  profile: Profile,
  adapters: ReadonlyMap<Platform, Adapter>,
  workers: Workers | undefined,
  wiki: OpenWikis,
): Promise<Heartbeat> {
  // A worker on another wiki lands nobody's move, so players' clocks must not run on its account.
  let landsMoves = false;
  const parts = (): [Part, boolean][] => [
    ...[...adapters].map(([name, adapter]): [Part, boolean] => [name, adapter.connected()]),
    ...(workers ? [["worker", landsMoves] satisfies [Part, boolean]] : []),
  ];

  async function checkIn(): Promise<void> {
    const fitness = fitnessOf(profile, await rt.processes.checkIn(profile));
    landsMoves = fitness.queues.has("moves");
    workers?.keepTo(fitness);
  }

  let logged: readonly string[] = [];
  async function logWikiFaults(): Promise<void> {
    const faults = wiki.faults();
    for (const fault of faults) if (!logged.includes(fault)) rt.log.error(fault);
    logged = faults;
  }

  // A beat that fails is a silence, which is what it should be.
  const beat = (): Promise<unknown> =>
    Promise.allSettled([
      checkIn(),
      logWikiFaults(),
      ...parts().flatMap(([part, up]) => (up ? rt.presence.beat(part, rt.now()) : [])),
    ]);
  await Promise.allSettled([checkIn()]);
  await beat();
  const timer = setInterval(beat, BEAT_MS);
  return {
    parts,
    stop() {
      clearInterval(timer);
      return rt.processes.checkOut(profile);
    },
  };
}
