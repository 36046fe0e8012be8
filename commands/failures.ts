import { ServiceError } from "../core/service-error.ts";
import { sentences } from "../core/words/text.ts";
import type { Runtime } from "../jobs/runtime.ts";
import type { Reply } from "./command.ts";
import { Refused, tryAgainIn } from "./refusals.ts";
import { INPUT_WORDS as WORDS } from "./table/words.ts";

const SHORT_WAIT_MS = 10_000;

/** Turns any failure into a reply that says what to do, so that no command goes unanswered. */
export async function guarded<T>(rt: Runtime, work: () => Promise<T>): Promise<T | Reply> {
  try {
    return await work();
  } catch (err) {
    if (err instanceof Refused) return err.reply;
    if (err instanceof ServiceError) {
      const { transient, retryAfterMs = SHORT_WAIT_MS } = err.failure;
      const message = sentences(err.text, transient && tryAgainIn(retryAfterMs));
      return new Refused("service-failed", message).reply;
    }
    rt.log.error({ err }, "a command failed");
    return new Refused("unavailable", sentences(WORDS.unavailable, tryAgainIn(SHORT_WAIT_MS)))
      .reply;
  }
}
