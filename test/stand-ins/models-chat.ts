import { z } from "zod";

/** The gateway's chat models, with dollars a token. Those under "stand-in/" are nobody's. */
export const GATEWAY_MODELS: Record<string, { input: number; output: number } | undefined> = {
  "google/gemini-3.5-flash-lite": { input: 0.3e-6, output: 2.5e-6 },
  "stand-in/small": { input: 0.3e-6, output: 1e-6 },
  "stand-in/Large": { input: 5e-6, output: 25e-6 },
  "stand-in/unlisted-price": undefined,
};

export function gatewayCatalogue() {
  return {
    models: Object.entries(GATEWAY_MODELS).map(([id, price]) => ({
      id,
      name: id,
      pricing: price && { input: price.input.toFixed(9), output: price.output.toFixed(9) },
      specification: { specificationVersion: "v4", provider: id.split("/")[0], modelId: id },
      modelType: "language",
    })),
  };
}

/** The request fields that both Ollama's and llama.cpp's docs list, less those for tools. */
export const CompletionCall = z.strictObject({
  model: z.string().min(1),
  messages: z.tuple([z.strictObject({ role: z.literal("user"), content: z.string() })]),
  stream: z.literal(false).optional(),
  max_tokens: z.int().optional(),
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  seed: z.int().optional(),
});

interface Server {
  /** What `GET /v1/models` lists. */
  models: { id: string; owned_by: string; pricing?: object }[];
  serves(model: string): boolean;
  /** Unset where any key will do. */
  key?: string;
  error(status: number, type: string, message: string): object;
  /** The field that holds a model's thinking, when the server splits it from the answer. */
  thinking: string;
  usdPerToken?: number;
  /** What it does when its context overflows: forget the prompt's start, or fail every slot. */
  overflow?: "drop" | "abort";
}

const OLLAMA_MODELS = ["stand-in:latest", "stand-in:4b", "<b>stand-in</b>:1b"];

/** OpenAI-compatible servers, each under its own path. */
export const SERVERS = {
  ollama: {
    models: OLLAMA_MODELS.map((id) => ({ id, owned_by: "library" })),
    serves: (model) => [model, `${model}:latest`].some((id) => OLLAMA_MODELS.includes(id)),
    error: (_, type, message) => ({ message, type, param: null, code: null }),
    thinking: "reasoning",
    overflow: "drop",
  },
  /** With `--api-key`. It lists its one model by its path, and ignores the name in a request. */
  llama: {
    models: [{ id: "../models/Stand-In-8B-Q4_K_M.gguf", owned_by: "llamacpp" }],
    serves: () => true,
    key: "sk_stand_in_server_key",
    error: (code, type, message) => ({ code, message, type }),
    thinking: "reasoning_content",
    overflow: "abort",
  },
  /** One that bills, and says so as OpenRouter does. */
  router: {
    models: [
      { id: "stand-in/paid", owned_by: "", pricing: { prompt: "0.00001", completion: "0.00001" } },
    ],
    serves: (model) => /^stand-in\/paid(?::\w+)?$|^acme\//.test(model),
    key: "sk_stand_in_router_key",
    error: (code, _, message) => ({ code, message }),
    thinking: "reasoning",
    usdPerToken: 1e-5,
  },
} satisfies Record<string, Server>;

export function serverAt(url = ""): Server | undefined {
  return SERVERS[/^\/(\w+)\/v1\/(?:models|chat\/completions)$/.exec(url)?.[1] ?? ""];
}

/** A reply's `message` and `finish_reason`, as a server sends them. */
export interface Choice {
  message: object;
  finish_reason: string;
}

export function choiceOf(server: Server, content: string): Choice {
  const thinking = content && { [server.thinking]: "Tea? Milk? Let me think." };
  return { message: { content, ...thinking }, finish_reason: "stop" };
}

export function completion(model: string, choice: Choice, tokens: number, cost: unknown) {
  return {
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1_700_000_000,
    model,
    choices: [{ index: 0, ...choice, message: { role: "assistant", ...choice.message } }],
    usage: { prompt_tokens: tokens, completion_tokens: 5, total_tokens: tokens + 5, cost },
  };
}
