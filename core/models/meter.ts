import { type RetryPolicy, retrying } from "../retry.ts";
import { type Charge, sumCharges } from "./cost.ts";
import { type PaidCall, type Purse, UNCAPPED } from "./purse.ts";

/** What a hop, or one page of a hunt, took. */
interface Usage extends Charge {
  readonly pageMs: number;
  readonly modelMs: number;
}

/** Retries calls and adds up what they take. Back-off, or a wait for money, is nobody's time. */
export interface Meter {
  /** Loads something from a wiki or a site. */
  load<T>(call: () => Promise<T>): Promise<T>;
  /** Makes one model call. One with no model, such as Scout's own reckoning, needs no money. */
  think<T extends Charge>(call: PaidCall<T> | Pick<PaidCall<T>, "make">): Promise<T>;
  usage(): Usage;
}

/** `onCost` hears of each call as it is answered, since it is paid for even if the work then fails. */
export function startMeter(
  retry: RetryPolicy,
  purse: Purse = UNCAPPED,
  onCost?: (charge: Charge) => void,
): Meter {
  const page = stopwatch();
  const model = stopwatch();
  let spent: Charge = { costUsd: 0 };
  let failure: unknown;
  return {
    load: (call) => retrying(() => page.time(call), retry),
    async think(call) {
      const make: typeof call.make = async (signal) => {
        // Once one call has failed the work, those that still wait for money are of no use.
        if (failure) throw failure;
        return model.time(() => call.make(signal));
      };
      const attempt = (): ReturnType<typeof make> =>
        "model" in call ? purse({ ...call, make }, retry.signal) : make(retry.signal);
      const answer = await retrying(attempt, retry).catch((error) => {
        failure ??= new Error("Another call has failed this work.", { cause: error });
        throw error;
      });
      spent = sumCharges([spent, answer]);
      onCost?.(answer);
      return answer;
    },
    usage: () => ({ pageMs: page.ms(), modelMs: model.ms(), ...spent }),
  };
}

/** Runs while any call is under way, so calls made side by side count once. */
function stopwatch(): { time<T>(call: () => Promise<T>): Promise<T>; ms(): number } {
  let running = 0;
  let totalMs = 0;
  return {
    async time(call) {
      if (running++ === 0) totalMs -= performance.now();
      try {
        return await call();
      } finally {
        if (--running === 0) totalMs += performance.now();
      }
    },
    ms: () => Math.round(totalMs),
  };
}
