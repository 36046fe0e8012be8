import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, createGateway } from "ai";
import { z } from "zod";
import type { ChatModel } from "../../core/models/chat-model.ts";
import { type Price, Usd } from "../../core/models/cost.ts";
import { ModelError, type ModelSetup } from "../../core/models/fault.ts";
import { callModel } from "../../core/models/model-call.ts";
import { createTariff, FREE, type Tariff } from "../../core/models/tariff.ts";
import type { Settings } from "../settings.ts";

export const GATEWAY_SETTINGS = { key: "AI_GATEWAY_API_KEY", url: "AI_GATEWAY_BASE_URL" };
const SERVER_SETTINGS = { key: "CHAT_API_KEY", url: "CHAT_BASE_URL" };

export const DEFAULT_MODEL = "google/gemini-3.5-flash-lite";

/** Both err high: the first for the default model, which is small, and the second for any other. */
const SMALL_PRICE: Price = { input: 1e-6, output: 5e-6 };
const DEAR_PRICE: Price = { input: 15e-6, output: 75e-6 };

/** A model may think first. One's own server may also have to load it, and answer heats in turn. */
const GATEWAY_TIMEOUT_MS = 45_000;
const SERVER_TIMEOUT_MS = 120_000;

/** Someone who starts a race may be waiting for the catalogue. */
const CATALOGUE_TIMEOUT_MS = 4000;
const CATALOGUE_KEPT_MS = { read: 3_600_000, failed: 60_000 };

export interface ListedModel {
  readonly id: string;
  readonly price: Price | undefined;
  /** Whether the list says that it costs anything, even if not how much. */
  readonly isBilled: boolean;
  /** llama.cpp answers with the model that it has loaded, whichever is asked for. */
  readonly answersToAnyName: boolean;
}

/** Where chat models are: the server at `CHAT_BASE_URL`, or else the gateway. */
export interface ChatService {
  readonly isGateway: boolean;
  /** The model behind plain "chat". */
  readonly defaultModel: string | undefined;
  /** `setting` is where its id came from. */
  model(id: string, name: string, setting: string): ChatModel;
  /** The service's models, which cost nothing to ask for. Until this is called, no price is known. */
  catalogue(): Promise<readonly ListedModel[] | ModelError>;
}

export function connectGateway(
  { AI_GATEWAY_API_KEY: apiKey, AI_GATEWAY_BASE_URL: baseURL }: Settings,
  send: typeof fetch,
): ReturnType<typeof createGateway> | undefined {
  return apiKey === undefined ? undefined : createGateway({ apiKey, baseURL, fetch: send });
}

export function connectChatService(
  settings: Settings,
  send: typeof fetch,
): ChatService | undefined {
  const { CHAT_BASE_URL: baseURL, CHAT_API_KEY: apiKey } = settings;
  const provider = baseURL
    ? createOpenAICompatible({ name: "chat", baseURL, apiKey, fetch: send })
    : connectGateway(settings, send);
  if (!provider) return undefined;
  const setup = (name: string, setting: string): ModelSetup => ({
    service: "chat-model",
    name,
    settings: { ...(baseURL ? SERVER_SETTINGS : GATEWAY_SETTINGS), model: setting },
    timeoutMs: baseURL ? SERVER_TIMEOUT_MS : GATEWAY_TIMEOUT_MS,
    apiKey: baseURL ? apiKey : settings.AI_GATEWAY_API_KEY,
  });

  let listed: readonly ListedModel[] = [];
  let latest: ReturnType<ChatService["catalogue"]> | undefined;
  let staleAt = 0;
  async function readCatalogue(): ReturnType<ChatService["catalogue"]> {
    staleAt = performance.now() + CATALOGUE_KEPT_MS.failed;
    const service = setup(baseURL ? "The chat server" : "The gateway", "CHAT_MODEL");
    try {
      listed = await callModel(
        { ...service, timeoutMs: CATALOGUE_TIMEOUT_MS },
        undefined,
        (signal) => {
          const timed: typeof fetch = (url, init) => send(url, { ...init, signal });
          return baseURL ? listServer(baseURL, apiKey, timed) : listGateway(settings, timed);
        },
      );
      isBilling ||= listed.some(({ isBilled }) => isBilled);
      staleAt = performance.now() + CATALOGUE_KEPT_MS.read;
      return listed;
    } catch (error) {
      if (error instanceof ModelError) return error;
      throw error;
    }
  }

  const tariffs = new Map<string, Tariff>();
  /** A service that has asked money for one model is taken to bill for any that it gives no price. */
  let isBilling = !baseURL;
  let reportsCosts = false;
  function tariffOf(id: string): Tariff {
    const small = !baseURL && id === DEFAULT_MODEL ? SMALL_PRICE : undefined;
    const tariff = createTariff({
      // OpenRouter takes suffixes such as ":nitro" on any model, and leaves them out of its list.
      listed: () => (findListed(listed, id) ?? findListed(listed, id.replace(/:\w+$/, "")))?.price,
      assumed: () => (isBilling ? (small ?? DEAR_PRICE) : undefined),
      expected: () => (listed.length > 0 && !isBilling && !reportsCosts ? FREE : small),
    });
    return {
      ...tariff,
      charge(tokens, reportedUsd) {
        reportsCosts ||= reportedUsd !== undefined;
        isBilling ||= Boolean(reportedUsd);
        return tariff.charge(tokens, reportedUsd);
      },
    };
  }

  return {
    isGateway: !baseURL,
    defaultModel: settings.CHAT_MODEL ?? (baseURL ? listedModels(settings)[0] : DEFAULT_MODEL),
    model(id, name, setting) {
      const tariff = tariffs.get(id) ?? tariffOf(id);
      tariffs.set(id, tariff);
      return { ...setup(name, setting), model: provider.languageModel(id), tariff };
    },
    catalogue() {
      if (!latest || performance.now() > staleAt) latest = readCatalogue();
      return latest;
    },
  };
}

/** `CHAT_MODELS`, where a model may also be written as a racer is. */
export function listedModels({ CHAT_MODELS }: Settings): readonly string[] {
  return [...new Set(CHAT_MODELS.flatMap((model) => model.replace(/^chat:/i, "") || []))];
}

/** Ollama lists "llama3.2" as "llama3.2:latest". */
export function findListed(listed: readonly ListedModel[], id: string): ListedModel | undefined {
  return listed.find((model) => model.id === id || model.id === `${id}:latest`);
}

const Pricing = z.object({ input: Usd, output: Usd });

async function listGateway(settings: Settings, send: typeof fetch): Promise<ListedModel[]> {
  const catalogue = await connectGateway(settings, send)?.getAvailableModels();
  return (catalogue?.models ?? [])
    .filter(({ modelType }) => (modelType ?? "language") === "language")
    .map(({ id, pricing }) => ({
      id,
      price: Pricing.safeParse(pricing).data,
      isBilled: true,
      answersToAnyName: false,
    }));
}

const ServerModel = z.object({
  id: z.string(),
  owned_by: z.unknown().optional(),
  pricing: z.record(z.string(), z.unknown()).optional().catch(undefined),
});

/** OpenRouter's. It gives -1 where the price depends on the route. */
const ServerPricing = z
  .object({ prompt: Usd, completion: Usd })
  .transform(({ prompt, completion }): Price => ({ input: prompt, output: completion }));

async function listServer(
  base: string,
  apiKey: string | undefined,
  send: typeof fetch,
): Promise<ListedModel[]> {
  const url = `${base}/models`;
  const headers: Record<string, string> = apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  const response = await send(url, { headers }).catch(() => undefined);
  const body = await response?.text();
  if (!response?.ok) {
    const statusCode = response?.status;
    throw new APICallError({ message: "No list", url, requestBodyValues: {}, statusCode });
  }
  const { data } = z.object({ data: z.array(ServerModel).nullable() }).parse(JSON.parse(`${body}`));
  return (data ?? []).map(({ id, owned_by, pricing }) => ({
    id,
    price: ServerPricing.safeParse(pricing).data,
    isBilled: Object.values(pricing ?? {}).some((usd) => Number(usd)),
    answersToAnyName: owned_by === "llamacpp" && data?.length === 1,
  }));
}
