import { askChatModel, type ChatModel, type ChatReply } from "../models/chat-model.ts";
import type { Charge } from "../models/cost.ts";
import type { Chosen } from "../models/decide.ts";
import { ModelError } from "../models/fault.ts";
import { type Heat, runHeats } from "../models/heats.ts";
import type { PaidCall } from "../models/purse.ts";
import {
  CHAT_INSTRUCTION,
  MAX_OPTIONS,
  questionFor,
  type RaceState,
  tokensOf,
} from "../models/question.ts";
import type { Strategy } from "./hop.ts";
import { type Position, type Racer, stateOf } from "./racer.ts";
import { readAnswer, readReasoning } from "./read-answer.ts";

export interface ChatAnswer extends Charge {
  /** Undefined when the text names no link, or several, or when there is a fault. */
  readonly choice: string | undefined;
  /** Why the lack of a choice is the service's failure, and not the model's. */
  readonly fault: ChatReply["fault"] | "only-thinking";
}

/** Heats and a final on a page of 1,500 links, by a model that thinks first. */
const RESERVE_TOKENS = { input: 10_000, output: 4000 };

/** The least that is set aside for a hop that is billed, and all that is when its price is unknown. */
const MIN_RESERVE_USD = 0.03;

/** What a model is taken to have written, thinking included, in an answer that was lost. */
const THINKING_TOKENS = 2000;

/** `model` is set when the model was named, as "chat:MODEL". */
export function createChatRacer(
  chat: ChatModel,
  strategy: Strategy,
  model: string | undefined,
): Racer {
  const { tariff } = chat;
  return {
    id: "chat",
    name: chat.name,
    model,
    strategy,
    reserveUsd: tariff.isBilled() ? Math.max(MIN_RESERVE_USD, tariff.estimate(RESERVE_TOKENS)) : 0,
    unpriced: !tariff.isListed(),
    pick(position) {
      // A big page has the same heats as for Jev, which also keeps a prompt within a small context.
      return runHeats(position.links, MAX_OPTIONS, async (heats) => {
        const answers = await Promise.all(heats.map((heat) => askTwice(chat, position, heat)));
        return answers.every((answer) => answer !== undefined) ? answers : undefined;
      });
    },
  };
}

async function askTwice(
  chat: ChatModel,
  position: Position,
  options: Heat,
): Promise<Chosen | undefined> {
  const ask = (): Promise<ChatAnswer> => position.think(askChat(chat, stateOf(position), options));
  const first = await ask();
  const isFinal =
    first.choice !== undefined || first.fault === "declined" || first.fault === "cut-off";
  const { choice, fault } = isFinal ? first : await ask();
  if (fault) throw new ModelError(chat, fault);
  return choice === undefined ? undefined : { choice, ranking: [] };
}

/** One attempt. Making it fails with a `ModelError`. */
export function askChat(
  chat: ChatModel,
  state: RaceState,
  links: readonly string[],
): PaidCall<ChatAnswer> {
  // Ollama silently drops the start of a prompt that overflows, so what matters most comes last.
  const prompt = `${JSON.stringify({ links, ...state })}\n\n${questionFor(state)} ${CHAT_INSTRUCTION}`;
  return {
    model: chat,
    tokens: { input: tokensOf(prompt), output: THINKING_TOKENS },
    async make(signal) {
      const { text, reasoning, fault, ...charge } = await askChatModel(chat, prompt, signal);
      if (fault) return { ...charge, fault, choice: undefined };
      if (text.trim() !== "" || reasoning.trim() === "") {
        return { ...charge, fault, choice: readAnswer(text, links, Object.values(state)) };
      }
      const choice = readReasoning(reasoning, links);
      return { ...charge, choice, fault: choice === undefined ? "only-thinking" : undefined };
    },
  };
}
