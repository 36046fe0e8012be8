import { APICallError } from "ai";
import { retryAfterMs } from "../service-error.ts";
import { timeLimited } from "../time-limit.ts";
import { ModelError, type ModelSetup } from "./fault.ts";
import { readRefusal } from "./refusal.ts";

/** One attempt at a model. Whatever goes wrong becomes a `ModelError`. */
export function callModel<T>(
  setup: ModelSetup,
  signal: AbortSignal | undefined,
  call: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  async function attempt(limit: AbortSignal): Promise<T> {
    try {
      return await call(limit);
    } catch (error) {
      signal?.throwIfAborted();
      throw limit.aborted ? new ModelError(setup, "timed-out") : diagnose(error, setup);
    }
  }
  return timeLimited(setup.timeoutMs, attempt, signal);
}

/** The gateway's error classes blur billing and outages, so this goes by the response under them. */
function diagnose(error: unknown, setup: ModelSetup): ModelError {
  if (error instanceof Error && error.name.endsWith("DecisionRefusalError")) {
    return new ModelError(setup, "declined");
  }
  const response = responseUnder(error);
  if (!response) return new ModelError(setup, "garbled");
  const { statusCode: status, responseBody = "", responseHeaders } = response;
  if (status === undefined) return new ModelError(setup, "unreachable");
  const { code, ...refusal } = readRefusal(status, responseBody, setup);
  return new ModelError(setup, code, {
    ...refusal,
    retryAfterMs: retryAfterMs(responseHeaders?.["retry-after"]),
  });
}

export function responseUnder(error: unknown): APICallError | undefined {
  return [error, error instanceof Error && error.cause].find(APICallError.isInstance);
}
