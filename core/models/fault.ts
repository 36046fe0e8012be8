import { z } from "zod";
import { type Failure, ServiceError } from "../service-error.ts";
import { sentences, type Text } from "../words/text.ts";
import { FAULT_WORDS as WORDS } from "./words.ts";

/** What sets a model's key, address and id, so that a failure can name the one to change. */
const ModelSettings = z.object({ key: z.string(), url: z.string(), model: z.string() });

/** Why a model gave no answer. */
export const ModelFault = z.object({
  code: z.enum([
    "timed-out",
    "unreachable",
    "garbled",
    "rate-limited",
    "outage",
    "declined",
    "too-many-options",
    "too-long",
    "cut-off",
    "only-thinking",
    "bad-key",
    "budget-spent",
    "no-credit",
    "no-card",
    "wrong-tier",
    "forbidden",
    "not-found",
    "bad-request",
    "overspent",
  ]),
  /** The model, as people see it. */
  name: z.string(),
  settings: ModelSettings,
  status: z.int().optional(),
  /** The service's own words for a refusal, with any key taken out. */
  reason: z.string().optional(),
});
export type ModelFault = z.infer<typeof ModelFault>;

/** A model as its operator knows it. */
export interface ModelSetup extends Pick<ModelFault, "name" | "settings"> {
  readonly service: "jev" | "chat-model";
  readonly timeoutMs: number;
  /** Known here only so that it can be kept out of messages. */
  readonly apiKey: string | undefined;
}

/** Says what happened and what to do, and never quotes a key. */
export function modelFaultText({ code, name, settings, status, reason }: ModelFault): Text {
  const isJevRequest = code === "bad-request" && settings.model === "JEV_MODEL";
  const words = WORDS[isJevRequest ? "badJevRequest" : code];
  return sentences(
    words({ name, ...settings, status: String(status) }),
    reason && WORDS.reason({ reason }),
  );
}

const MAY_PASS: readonly ModelFault["code"][] = [
  "timed-out",
  "unreachable",
  "garbled",
  "rate-limited",
  "outage",
];

interface Details extends Pick<Failure, "status" | "retryAfterMs">, Pick<ModelFault, "reason"> {
  /** What the failed call cost, in dollars. Unset if the service cannot have begun on it. */
  readonly bill?: number | "unknown" | undefined;
}

export class ModelError extends ServiceError {
  readonly fault: ModelFault;
  readonly bill: Details["bill"];

  constructor(
    { service, name, settings }: ModelSetup,
    code: ModelFault["code"],
    { status, retryAfterMs, reason, bill }: Details = {},
  ) {
    const fault = { code, name, settings, status, reason };
    const transient = MAY_PASS.includes(code);
    super(modelFaultText(fault), { service, transient, status, retryAfterMs });
    this.fault = fault;
    this.bill = bill;
  }
}
