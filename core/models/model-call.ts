import { APICallError } from "ai";
import { retryAfterMs } from "../service-error.ts";
import { timeLimited } from "../time-limit.ts";
import { ModelError, type ModelFault, type ModelSetup } from "./fault.ts";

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
  if (status < 300) return new ModelError(setup, "garbled");
  return new ModelError(setup, codeOf(status, responseBody, setup), {
    status,
    retryAfterMs: retryAfterMs(responseHeaders?.["retry-after"]),
  });
}

export function responseUnder(error: unknown): APICallError | undefined {
  return [error, error instanceof Error && error.cause].find(APICallError.isInstance);
}

/** Services differ in the status that they give a question that is too big, so its words decide. */
const TOO_BIG =
  /at most \d+ options|too many options|max_tokens_exceeded|exceed_context_size|context_length_exceeded|maximum context length/i;

function codeOf(status: number, body: string, { service }: ModelSetup): ModelFault["code"] {
  if (status === 429) return "rate-limited";
  if (TOO_BIG.test(body)) return service === "jev" ? "too-many-options" : "too-long";
  if (status >= 500 || status === 408 || status === 409) return "outage";
  if (status === 401) return "bad-key";
  if (status === 402) {
    return body.includes("quota_for_entity_exceeded") ? "budget-spent" : "no-credit";
  }
  if (status === 403) {
    return body.includes("customer_verification_required") ? "no-card" : "wrong-tier";
  }
  return status === 404 ? "not-found" : "bad-request";
}
