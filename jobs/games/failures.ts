import { type Cause, causeOf } from "../../core/games/cause.ts";
import type { Game } from "../../core/games/index.ts";
import type { RetryPolicy } from "../../core/retry.ts";
import type { Service } from "../../core/service-error.ts";
import { ServiceError } from "../../core/service-error.ts";
import type { Acted, Runtime } from "../runtime.ts";

/** The game has moved on without this job. */
export class Superseded extends Error {
  override readonly name = "Superseded";
}

/** This process lacks a wiki or a model that the job needs. */
export class NotSetUp extends Error {
  override readonly name = "NotSetUp";
  /** What to do instead, when no other process is set up for it either. */
  readonly fallback: () => Promise<unknown>;

  constructor(message: string, fallback: () => Promise<unknown>) {
    super(message);
    this.fallback = fallback;
  }
}

/** Retries that tell the board what they wait for, and that stop if nobody needs the work. */
export function reportingRetries(
  rt: Runtime,
  game: Game,
  tell: (service: Service) => Promise<Acted>,
): RetryPolicy {
  return {
    ...rt.retry,
    async onWait({ service, status }, waitMs) {
      rt.log.warn({ race: game.id, service, status, waitMs }, "waiting for a service");
      const { refusal } = await tell(service);
      if (refusal) throw new Superseded();
    },
  };
}

/** For `catch`: turns a service's failure into what the game is to be told. */
export function onFailure<T>(tell: (cause: Cause) => T): (error: unknown) => T {
  return (error) => {
    if (!(error instanceof ServiceError)) throw error;
    return tell(causeOf(error));
  };
}
