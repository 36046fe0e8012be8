import { z } from "zod";
import { ModelError, ModelFault } from "../models/fault.ts";
import { Service, type ServiceError } from "../service-error.ts";

/** Why a game or a racer's lane was stopped, or a match paused. Views put it into words. */
export const Cause = z.discriminatedUnion("code", [
  z.object({
    code: z.enum([
      "admin-cancelled",
      "racer-too-slow",
      "hunt-too-slow",
      "long-outage",
      "cannot-post",
      "wiki-changed",
      "clock-changed",
      "lobby-lapsed",
      "nobody-joined",
      "night-missed",
      "night-called-off",
      "channel-busy",
      "nobody-played",
      "no-round-scored",
      "match-ended",
      "over-budget",
      "wiki-busy",
      "no-course",
      "course-held",
    ]),
  }),
  z.object({ code: z.literal("racer-removed"), name: z.string() }),
  z.object({ code: z.literal("model-failed"), fault: ModelFault }),
  z.object({
    code: z.literal("service-failed"),
    service: Service,
    transient: z.boolean(),
    status: z.int().optional(),
  }),
  /** Format 1 stored a sentence, and not every one can be traced back to a code. */
  z.object({ code: z.literal("worded"), words: z.string() }),
]);
export type Cause = z.infer<typeof Cause>;

export function causeOf(error: ServiceError): Cause {
  if (error instanceof ModelError) return { code: "model-failed", fault: error.fault };
  const { service, transient, status } = error.failure;
  return { code: "service-failed", service, transient, status };
}
