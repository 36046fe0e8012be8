import { z } from "zod";

/** One thing to score: an option of a choice, or a boolean question, which has no option. */
export interface Asked {
  state: Record<string, unknown>;
  instructions: string;
  /** Without the quotes that a client puts around an awkward name. */
  option?: string;
}

/** For an option, a weight of 0 or more. For a boolean, the probability of yes. */
export type Scorer = (asked: Asked) => number;

const Choice = z.strictObject({
  type: z.literal("choice"),
  instructions: z.string().min(1),
  criteria: z.record(z.string().min(1), z.string().nullable()),
});
const yesOrNo = (type: string) =>
  z.strictObject({ type: z.literal(type), instructions: z.string().min(1) });
const State = z.record(z.string(), z.unknown());

export const GatewayDecision = z.strictObject({
  stateParts: z.tuple([z.strictObject({ type: z.literal("json"), value: State })]),
  questions: z.record(z.string(), z.union([Choice, yesOrNo("boolean")])),
  providerOptions: z.object({}),
});

export const DirectDecision = z.strictObject({
  model: z.string().min(1),
  state: State,
  questions: z.record(z.string(), z.union([Choice, yesOrNo("noul")])),
});

export const ChatCall = z.object({
  prompt: z.tuple([
    z.object({ role: z.literal("user"), content: z.tuple([z.object({ text: z.string() })]) }),
  ]),
  responseFormat: z.unknown().optional(),
});

/** Gemini answers 400 to a schema with an enum of about a hundred values. */
export function hasBigEnum(schema: unknown): boolean {
  if (typeof schema !== "object" || schema === null) return false;
  return Object.entries(schema).some(([key, value]) =>
    key === "enum" ? value.length >= 100 : hasBigEnum(value),
  );
}

export interface Question {
  id: string;
  instructions: string;
  /** As sent. Absent for a boolean. */
  options?: string[];
}

export function questionsOf(sent: z.infer<typeof DirectDecision>["questions"]): Question[] {
  return Object.entries(sent).map(([id, question]) => ({
    id,
    instructions: question.instructions,
    ...("criteria" in question && { options: Object.keys(question.criteria) }),
  }));
}

const textTokens = (text: string) => Math.ceil(Buffer.byteLength(text) / 4);

/** Near the reported counts: 261 a request, 8 a question and 8 an option. */
export function tokensIn(state: unknown, questions: Question[]) {
  const options = questions.flatMap((question) => question.options ?? []);
  return (
    250 +
    textTokens(JSON.stringify(state)) +
    questions.reduce((sum, { instructions }) => sum + 8 + textTokens(instructions), 0) +
    options.reduce((sum, option) => sum + 4 + textTokens(option), 0)
  );
}

/** Why the service would refuse these questions, in its own words. */
export function overLimit(state: unknown, questions: Question[], maxOptions: number) {
  if (questions.length === 0) return "questions must not be empty";
  for (const question of questions) {
    const count = question.options?.length ?? 2;
    if (count > maxOptions)
      return `TypeSafe Choice questions support at most ${maxOptions} options`;
    if (count < 2) return "Choice questions need at least 2 options";
    if (tokensIn(state, [question]) > 32_000) return "max_tokens_exceeded";
  }
  return tokensIn(state, questions) > 64_000 ? "max_tokens_exceeded" : undefined;
}

/** A fixed number from 0 to 1 for a text, so that unscripted answers vary and yet repeat. */
export function noise(text: string) {
  let hash = 2166136261;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 16777619);
  return (Math.imul(hash ^ (hash >>> 15), 2246822507) >>> 0) / 2 ** 32;
}

/** Two decimals with float noise, as in 0.35000000000000003. */
export const twoDecimals = (p: number) => Math.min(1, Math.max(0, Math.round(p * 100) * 0.01));

export function choose(state: Asked["state"], question: Question, score: Scorer) {
  const { instructions, options = [] } = question;
  const weights = options.map((name) =>
    score({ state, instructions, option: name.replace(/^"(\d+|__proto__)"$/, "$1") }),
  );
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const shares = options.map(
    (name, at) => [name, twoDecimals(total ? weights[at] / total : 1 / options.length)] as const,
  );
  return {
    type: "choice",
    choice: options[weights.indexOf(Math.max(...weights))],
    // The keys come back in any order.
    probabilities: Object.fromEntries(shares.reverse()),
  };
}
