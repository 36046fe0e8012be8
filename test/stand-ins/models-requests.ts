import type { IncomingMessage } from "node:http";
import {
  type Asked,
  ChatCall,
  DirectDecision,
  GatewayDecision,
  hasBigEnum,
  type Question,
  questionsOf,
  tokensIn,
} from "./models-answers.ts";
import { CompletionCall, serverAt } from "./models-chat.ts";

export interface ModelRequest {
  api: "gateway" | "direct" | "chat";
  model: string;
  /** Whether it came to an OpenAI-compatible server. */
  server?: boolean;
  state: Asked["state"];
  questions: Question[];
  tokens: number;
}

/** Throws if the real service would refuse the request as malformed. */
export function parse({ method, url, headers }: IncomingMessage, body: unknown): ModelRequest {
  const header = (name: string, wanted?: string) => {
    const value = headers[name];
    if (!value || (wanted && value !== wanted)) throw new Error(`Bad ${name} header`);
    return String(value);
  };
  const request = (
    api: ModelRequest["api"],
    model: string,
    state: Asked["state"],
    questions: Question[],
  ) => ({ api, model, state, questions, tokens: tokensIn(state, questions) });

  // Ollama drops the start of a prompt that overflows, so the links must come before all else.
  const chat = (model: string, prompt: string) => {
    const [data, instructions] = prompt.split("\n\n");
    if (!data.startsWith('{"links":') || !instructions)
      throw new Error("The links must come first");
    const { links: options, ...state } = JSON.parse(data);
    return request("chat", model, state, [{ id: "result", instructions, options }]);
  };

  if (method !== "POST") throw new Error("Only POST is served");
  header("content-type", "application/json");
  if (url === "/v1/systemone" || url === "/own/v1/systemone") {
    const { model, state, questions } = DirectDecision.parse(body);
    return request("direct", model, state, questionsOf(questions));
  }
  if (serverAt(url)) {
    const { model, messages } = CompletionCall.parse(body);
    return { ...chat(model, messages[0].content), server: true };
  }
  header("ai-gateway-protocol-version", "0.0.1");
  if (url === "/v4/ai/decision-model") {
    header("ai-decision-model-specification-version", "4");
    const { stateParts, questions } = GatewayDecision.parse(body);
    return request("gateway", header("ai-model-id"), stateParts[0].value, questionsOf(questions));
  }
  if (url !== "/v4/ai/language-model") throw new Error("No such path");
  const { prompt, responseFormat } = ChatCall.parse(body);
  if (hasBigEnum(responseFormat)) throw new Error("The schema has too many states for serving");
  return chat(header("ai-language-model-id"), prompt[0].content[0].text);
}
