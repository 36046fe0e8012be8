import { z } from "zod";
import { clip } from "../format.ts";
import type { ModelFault, ModelSetup } from "./fault.ts";

// What a service's error means. Services differ in the status that they give, so words decide too.

const TOO_BIG = [
  /at most \d+ options|too many (?:options|(?:input )?tokens)|(?:max_tokens|token_limit)_exceeded/i,
  /context[ _-](?:size|length|window|limit)|\bcontext\b.{0,12}\b(?:overflow|is full)|n_ctx/i,
  /max_model_len|maximum (?:model|prompt|sequence) length|token count.{0,20} exceeds/i,
  /\b(?:prompt|inputs?|messages?)\b[^"]{0,40}\btoo (?:long|large)|max_new_tokens.{0,12} must be <=/i,
  /\binput length\b|reduce the length of|must have less than \d+ tokens|space in the KV cache/i,
];

const MODERATED = /moderation|flagged|content[ _-](?:filter|policy|management)/i;

const Detail = z.object({ message: z.string().optional(), code: z.unknown().optional() });
const Said = z.union([z.string().transform((message) => Detail.parse({ message })), Detail]);
const ErrorBody = Detail.extend({
  error: Said.optional(),
  /** FastAPI's name for it. */
  detail: Said.optional().catch(undefined),
});

const ErrorStatus = z.coerce.number().int().min(400).max(599);

const REASON_LENGTH = 200;

export function readRefusal(
  httpStatus: number,
  body: string,
  setup: ModelSetup,
): Pick<ModelFault, "code" | "status" | "reason"> {
  const detail = detailOf(body);
  // Once a model has begun, OpenRouter answers 200 and puts the real status in the body.
  const status = httpStatus < 300 ? ErrorStatus.safeParse(detail.code).data : httpStatus;
  if (status === undefined) {
    return { code: isTooBig(detail.message ?? "") ? tooBig(setup) : "garbled" };
  }
  const code = codeOf(status, body, setup);
  const isUnexplained = code === "forbidden" || code === "declined" || code === "bad-request";
  return { code, status, reason: isUnexplained ? reasonOf(detail.message, setup) : undefined };
}

function codeOf(status: number, body: string, setup: ModelSetup): ModelFault["code"] {
  if (status === 429) return body.includes("insufficient_quota") ? "no-credit" : "rate-limited";
  if (status === 401) return "bad-key";
  if (status === 402) {
    return body.includes("quota_for_entity_exceeded") ? "budget-spent" : "no-credit";
  }
  if (status < 500 && MODERATED.test(body)) return "declined";
  if (status === 413 || isTooBig(body)) return tooBig(setup);
  if (status >= 500 || status === 408 || status === 409) return "outage";
  if (body.includes("customer_verification_required")) return "no-card";
  if (status === 403 && body.includes("no_providers_available")) return "wrong-tier";
  if (status === 403 || status === 451) return "forbidden";
  return status === 404 ? "not-found" : "bad-request";
}

function isTooBig(words: string): boolean {
  return TOO_BIG.some((pattern) => pattern.test(words));
}

function tooBig({ service }: ModelSetup): ModelFault["code"] {
  return service === "jev" ? "too-many-options" : "too-long";
}

export function jsonIn(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function detailOf(body: string): z.infer<typeof Detail> {
  // Google puts its error in a list.
  const [first] = [jsonIn(body)].flat();
  const { error, detail, ...outer } = ErrorBody.safeParse(first).data ?? {};
  return error ?? detail ?? outer;
}

/** It is shown in chat, and some services quote the key, whole or in part, or an account's id. */
function reasonOf(message: string | undefined, { apiKey }: ModelSetup): string | undefined {
  const words = (apiKey ? message?.replaceAll(apiKey, "…") : message)
    ?.replace(/https?:\/\/\S+|[\w*]*\*{3,}\w*|\b(?:sk|org|user|proj)[-_][\w-]+|\w{24,}/g, "…")
    .replace(/[\s\p{C}]+/gu, " ")
    .trim();
  return words ? clip(words, REASON_LENGTH) : undefined;
}
