import { experimental_decide } from "ai";
import { type Charge, reportedCost } from "./cost.ts";
import type { ModelSetup } from "./fault.ts";
import { callModel } from "./model-call.ts";
import type { PaidCall } from "./purse.ts";
import { countOr, tokensOf } from "./question.ts";
import type { Candidate } from "./ranking.ts";
import type { Tariff } from "./tariff.ts";

type Call = Parameters<typeof experimental_decide>[0];

interface ChoiceQuestion {
  readonly instructions: string;
  /** Distinct, and no more than `maxOptions`. Any text will do, "__proto__" and "300" included. */
  readonly options: readonly string[];
}

/** One request: at least one question, all about the same state. */
export interface Questions {
  readonly state: Readonly<Record<string, string>>;
  readonly choices?: readonly ChoiceQuestion[];
  /** The instructions of each yes-or-no question. */
  readonly booleans?: readonly string[];
}

export interface Chosen {
  readonly choice: string;
  /** The choice, then the other options, best first. Empty when the model gave no probabilities. */
  readonly ranking: readonly Candidate[];
}

/** The answers, in the order of the questions. */
export interface Answers extends Charge {
  readonly choices: readonly Chosen[];
  /** The probability of yes. */
  readonly booleans: readonly number[];
}

/** Jev, or a model that speaks its format. */
export interface Decider {
  readonly name: string;
  readonly maxOptions: number;
  /** The id that its service knows it by. */
  readonly modelId: string;
  readonly tariff: Tariff;
  /** One attempt, with a time-out. Making it fails with a `ServiceError`. */
  ask(questions: Questions): PaidCall<Answers>;
}

interface DeciderParts extends ModelSetup, Pick<Decider, "maxOptions" | "modelId" | "tariff"> {
  readonly model: Extract<Call["model"], { doDecide: unknown }>;
}

export const JEV_USD_PER_TOKEN = 0.042 / 1_000_000;

/** What Jev counts for a request before any question. */
const TOKENS_PER_REQUEST = 261;

export function createDecider(parts: DeciderParts): Decider {
  return {
    name: parts.name,
    maxOptions: parts.maxOptions,
    modelId: parts.modelId,
    tariff: parts.tariff,
    ask: (questions) => ({
      model: parts,
      tokens: { input: tokensIn(questions), output: 0 },
      make: (signal) =>
        callModel(parts, signal, (limit, keep) => decide(parts, questions, limit, keep)),
    }),
  };
}

function tokensIn({ state, choices = [], booleans = [] }: Questions): number {
  const asked = choices.flatMap(({ instructions, options }) => [instructions, ...options]);
  const texts = [...Object.values(state), ...asked, ...booleans];
  return texts.reduce((sum, text) => sum + tokensOf(text), TOKENS_PER_REQUEST);
}

async function decide(
  { model, tariff }: DeciderParts,
  { state, choices = [], booleans = [] }: Questions,
  abortSignal: AbortSignal,
  keep: (reply: unknown) => void,
): Promise<Answers> {
  const named = choices.map((choice) => ({ ...choice, ...nameOptions(choice.options) }));
  const questions: Record<string, Call["questions"][string]> = {};
  for (const [index, { instructions, criteria }] of named.entries()) {
    questions[`choice${index}`] = { type: "choice", instructions, criteria };
  }
  for (const [index, instructions] of booleans.entries()) {
    questions[`boolean${index}`] = { type: "boolean", instructions };
  }

  const { answers, usage, providerMetadata } = await experimental_decide({
    model: {
      specificationVersion: model.specificationVersion,
      provider: model.provider,
      modelId: model.modelId,
      supportedQuestionTypes: model.supportedQuestionTypes,
      async doDecide(options) {
        const reply = await model.doDecide(options);
        keep(reply);
        return reply;
      },
    },
    state,
    questions,
    maxRetries: 0,
    abortSignal,
  });
  const input = countOr(usage.inputTokens, tokensIn({ state, choices, booleans }));
  // The SDK has checked that each question has one answer, of its own type and among its options.
  return {
    choices: named.flatMap((question, index) => {
      const answer = answers[`choice${index}`];
      return answer?.type === "choice" ? [rank(question, answer.choice, answer.probabilities)] : [];
    }),
    booleans: booleans.flatMap((_, index) => {
      const answer = answers[`boolean${index}`];
      return answer?.type === "boolean" ? [answer.probability] : [];
    }),
    ...tariff.charge({ input, output: 0 }, reportedCost({ providerMetadata })),
  };
}

/**
 * Options travel as an object's keys. There "__proto__" breaks the SDK's parser, and a number jumps
 * to the first place, which Jev favours. Those go in quotes.
 */
function nameOptions(options: readonly string[]): {
  names: string[];
  criteria: Record<string, string>;
} {
  // Given a plain object, V8 would make and keep a hidden class for each page's first titles.
  const criteria: Record<string, string> = Object.create(null);
  const names = options.map((option) => {
    let name = option;
    while (/^(?:\d+|__proto__)$/.test(name) || name in criteria) name = `"${name}"`;
    criteria[name] = "";
    return name;
  });
  return { names, criteria };
}

/** The model's choice leads even where rounding leaves it 0.01 behind. Ties keep their order. */
function rank(
  { options, names }: { readonly options: readonly string[]; readonly names: readonly string[] },
  chosen: string,
  probabilities: Readonly<Record<string, number>> | undefined,
): Chosen {
  const choice = options[names.indexOf(chosen)] ?? chosen;
  if (!probabilities) return { choice, ranking: [] };
  const others = names
    .map((name, i) => ({ title: options[i] ?? name, p: withoutNoise(probabilities[name]) }))
    .filter(({ title }) => title !== choice)
    .sort((a, b) => b.p - a.p);
  return {
    choice,
    ranking: [{ title: choice, p: withoutNoise(probabilities[chosen]) }, ...others],
  };
}

/** Two decimals arrive as 0.29000000000000004. */
function withoutNoise(p = 0): number {
  return Math.round(p * 1e6) / 1e6;
}
