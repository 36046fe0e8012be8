import { APICallError, InvalidResponseDataError } from "ai";
import { retryAfterMs } from "../service-error.ts";
import { timeLimited } from "../time-limit.ts";
import { reportedCost } from "./cost.ts";
import { ModelError, type ModelSetup } from "./fault.ts";
import { jsonIn, readRefusal } from "./refusal.ts";

/** A proxy gave up waiting, and the model behind it may have gone on. 524 is Cloudflare's. */
const PROXY_TIMEOUTS = [504, 524];

/** A connection that broke once it was made. */
const HANG_UPS = ["UND_ERR_SOCKET", "ECONNRESET"];

/**
 * One attempt at a model. Whatever goes wrong becomes a `ModelError`. The call may `keep` a reply
 * before the SDK checks it, so that its cost is known even if it is rejected.
 */
export function callModel<T>(
  setup: ModelSetup,
  signal: AbortSignal | undefined,
  call: (signal: AbortSignal, keep: (reply: unknown) => void) => Promise<T>,
): Promise<T> {
  async function attempt(limit: AbortSignal): Promise<T> {
    let kept: unknown;
    try {
      return await call(limit, (reply) => {
        kept = reply;
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (limit.aborted) throw new ModelError(setup, "timed-out", { bill: "unknown" });
      throw diagnose(error, kept, setup);
    }
  }
  return timeLimited(setup.timeoutMs, attempt, signal);
}

/** The gateway's error classes blur billing and outages, so this goes by the response under them. */
function diagnose(error: unknown, kept: unknown, setup: ModelSetup): ModelError {
  const response = responseUnder(error);
  if (!response) {
    const isDeclined = error instanceof Error && error.name.endsWith("DecisionRefusalError");
    const reply = kept ?? (InvalidResponseDataError.isInstance(error) && error.data);
    const bill = reportedCost(reply) ?? "unknown";
    return new ModelError(setup, isDeclined ? "declined" : "garbled", { bill });
  }
  const { statusCode: status, responseBody = "", responseHeaders } = response;
  if (status === undefined) {
    return new ModelError(setup, "unreachable", hasHungUp(response) ? { bill: "unknown" } : {});
  }
  const { code, ...refusal } = readRefusal(status, responseBody, setup);
  const mayBeBilled = status < 300 || PROXY_TIMEOUTS.includes(status);
  return new ModelError(setup, code, {
    ...refusal,
    retryAfterMs: retryAfterMs(responseHeaders?.["retry-after"]),
    bill: reportedCost(jsonIn(responseBody)) ?? (mayBeBilled ? "unknown" : undefined),
  });
}

export function responseUnder(error: unknown): APICallError | undefined {
  return [error, error instanceof Error && error.cause].find(APICallError.isInstance);
}

function hasHungUp(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return ("code" in error && HANG_UPS.includes(String(error.code))) || hasHungUp(error.cause);
}
