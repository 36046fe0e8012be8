import { generateText, type LanguageModelMiddleware, wrapLanguageModel } from "ai";
import { type Charge, reportedCost } from "./cost.ts";
import type { ModelSetup } from "./fault.ts";
import { callModel, responseUnder } from "./model-call.ts";
import { countOr, tokensOf } from "./question.ts";
import type { Tariff } from "./tariff.ts";

export interface ChatReply extends Charge {
  readonly text: string;
  /** What the server set apart as the model's thinking. */
  readonly reasoning: string;
  /** Why the text is not the model's whole answer. It was paid for all the same. */
  readonly fault: "declined" | "cut-off" | "garbled" | undefined;
}

export interface ChatModel extends ModelSetup {
  readonly model: Parameters<typeof wrapLanguageModel>[0]["model"];
  readonly tariff: Tariff;
}

/**
 * One attempt. It sends no schema and no sampling options: Gemini refuses an enum of a hundred
 * values, and servers and reasoning models each refuse some option or other.
 */
export function askChatModel(
  chat: ChatModel,
  prompt: string,
  signal?: AbortSignal,
): Promise<ChatReply> {
  return callModel(chat, signal, async (abortSignal) => {
    const result = await generateText({
      model: wrapLanguageModel({ model: chat.model, middleware: KEEP_RESPONSE }),
      prompt,
      maxRetries: 0,
      abortSignal,
    });
    const { text, reasoningText: reasoning = "", usage, providerMetadata, steps } = result;
    const tokens = {
      input: countOr(usage.inputTokens, tokensOf(prompt)),
      output: countOr(usage.outputTokens, tokensOf(reasoning + text)),
    };
    const reportedUsd = reportedCost({ providerMetadata, usage: steps[0]?.usage.raw });
    const fault = faultIn(`${result.finishReason} ${result.rawFinishReason}`);
    return { text, reasoning, fault, ...chat.tariff.charge(tokens, reportedUsd) };
  });
}

/** The SDK knows only OpenAI's names for why a reply ended, so the server's own is read too. */
function faultIn(finishReasons: string): ChatReply["fault"] {
  if (/length|max_\w*tokens|context|limit/i.test(finishReasons)) return "cut-off";
  if (/filter|safety|refusal/i.test(finishReasons)) return "declined";
  return /error|abort|insufficient/i.test(finishReasons) ? "garbled" : undefined;
}

/** `generateText` swaps the gateway's 401 for an error with no status, unless it is unwrapped first. */
const KEEP_RESPONSE: LanguageModelMiddleware = {
  async wrapGenerate({ doGenerate }) {
    try {
      return await doGenerate();
    } catch (error) {
      throw responseUnder(error) ?? error;
    }
  },
};
