import { createTypeSafeAi } from "@ai-sdk/typesafe-ai";
import { Agent, type RequestInit, fetch as undiciFetch } from "undici";
import type { ChatModel } from "../../core/models/chat-model.ts";
import { createDecider, type Decider, JEV_USD_PER_TOKEN } from "../../core/models/decide.ts";
import type { ModelSetup } from "../../core/models/fault.ts";
import { createTariff, NEVER_BILLED } from "../../core/models/tariff.ts";
import { createChatRacer } from "../../core/racers/chat.ts";
import { modelOf, type RacerChoice } from "../../core/racers/choice.ts";
import type { RacerId } from "../../core/racers/hop.ts";
import { createJev } from "../../core/racers/jev.ts";
import type { Racers } from "../../core/racers/racer.ts";
import { createScout } from "../../core/racers/scout/scout.ts";
import type { Finding } from "../adapter.ts";
import type { Settings } from "../settings.ts";
import {
  type ChatService,
  connectChatService,
  connectGateway,
  GATEWAY_SETTINGS,
  listedModels,
} from "./chat-service.ts";
import { examineModels } from "./check-models.ts";

export interface ConnectedRacers extends Racers {
  readonly chatService: ChatService | undefined;
  /** The model behind a chat racer. */
  chat(choice: RacerChoice): ChatModel | undefined;
}

interface RacersOptions {
  /** Called for each 429 that a model sends. */
  readonly onRateLimit?: (service: ModelSetup["service"]) => void;
  /** The operator may name any model. */
  readonly commandLine?: boolean;
}

/** Jev takes about 300 ms, and sometimes 2.5 s. */
const JEV_TIMEOUT_MS = 15_000;

const JEV_PRICE = { input: JEV_USD_PER_TOKEN, output: 0 };

/** Node drops an idle connection after 4 s, and a new one costs the next hop a TLS handshake. */
const KEEP_ALIVE_MS = 55_000;

const DIRECT_SETTINGS = { key: "TYPESAFE_AI_API_KEY", url: "TYPESAFE_AI_BASE_URL" };

export function createRacers(settings: Settings, options: RacersOptions = {}): ConnectedRacers {
  const dispatcher = new Agent({ keepAliveTimeout: KEEP_ALIVE_MS });
  const fetchFor =
    (service: ModelSetup["service"]): typeof fetch =>
    async (url, init) => {
      // Node's types for fetch are those of the older undici that it bundles.
      const response = await undiciFetch(String(url), { ...(init as RequestInit), dispatcher });
      if (response.status === 429) options.onRateLimit?.(service);
      return response as unknown as Response;
    };
  const decider = connectJev(settings, fetchFor("jev"));
  const chatService = connectChatService(settings, fetchFor("chat-model"));
  const chatModel = chatService?.defaultModel;
  const chatModels = options.commandLine ? "any" : listedModels(settings);

  function chat(choice: RacerChoice): ChatModel | undefined {
    const named = modelOf(choice);
    const id = choice === "chat" ? chatModel : named;
    if (id === undefined) return undefined;
    if (id !== chatModel && chatModels !== "any" && !chatModels.includes(id)) return undefined;
    // Standings go by name, so a chat model must not bear another racer's.
    const isTaken = /^(?:jev|scout)$/i.test(id) || id === decider?.name;
    const setting = !named ? "CHAT_MODEL" : options.commandLine ? "--racer" : "CHAT_MODELS";
    return chatService?.model(id, isTaken ? `chat:${id}` : id, setting);
  }

  const chatIfSetUp: RacerId[] = chatModel ? ["chat"] : [];
  return {
    available: decider ? ["jev", ...chatIfSetUp, "scout"] : ["scout", ...chatIfSetUp],
    chatModel,
    chatModels: chatService && chatModels,
    decider,
    chatService,
    chat,
    racer(choice, strategy) {
      if (choice === "jev") return decider && createJev(decider, strategy);
      if (choice === "scout") return createScout(strategy);
      const model = chat(choice);
      return model && createChatRacer(model, strategy, modelOf(choice));
    },
    async learnPrices(choices) {
      // The default model on the gateway is known to be cheap, and its races need not wait.
      const isChosen = Boolean(settings.CHAT_MODEL ?? settings.CHAT_BASE_URL);
      if (choices.some((choice) => (choice === "chat" ? isChosen : modelOf(choice)))) {
        await chatService?.catalogue();
      }
    },
  };
}

/** The host that a racer's questions go to, if the operator set one. */
export function serverOf(settings: Settings, id: RacerId): string | undefined {
  const { AI_GATEWAY_BASE_URL: gateway, TYPESAFE_AI_BASE_URL: direct } = settings;
  const url = {
    jev: direct ?? (settings.TYPESAFE_AI_API_KEY ? undefined : gateway),
    chat: settings.CHAT_BASE_URL ?? gateway,
    scout: undefined,
  }[id];
  return url && new URL(url).host;
}

export function checkModels(settings: Settings): Promise<Finding[]> {
  return examineModels(createRacers(settings));
}

function connectJev(settings: Settings, send: typeof fetch): Decider | undefined {
  const { TYPESAFE_AI_API_KEY: apiKey, TYPESAFE_AI_BASE_URL: baseURL } = settings;
  const direct = apiKey !== undefined || baseURL !== undefined;
  const provider = direct
    ? createTypeSafeAi({
        // The SDK insists on a key, and would read a blank address from the environment.
        apiKey: apiKey ?? "none",
        baseURL: baseURL ?? "https://api.typesafe.ai/v1",
        fetch: send,
      })
    : connectGateway(settings, send);
  if (!provider) return undefined;
  const id = settings.JEV_MODEL ?? (direct ? "jev-latest" : "typesafe-ai/jev");
  const isJev = /^(?:typesafe-ai\/)?jev(?:-latest|-preview|-[\d.]+)?$/.test(id);
  const isKeyless = direct && apiKey === undefined;
  return createDecider({
    service: "jev",
    name: isJev ? "Jev" : id,
    modelId: id,
    apiKey: direct ? apiKey : settings.AI_GATEWAY_API_KEY,
    settings: { ...(direct ? DIRECT_SETTINGS : GATEWAY_SETTINGS), model: "JEV_MODEL" },
    timeoutMs: JEV_TIMEOUT_MS,
    model: provider.decisionModel(id),
    maxOptions: settings.JEV_MAX_OPTIONS,
    tariff: isKeyless ? NEVER_BILLED : createTariff({ listed: () => JEV_PRICE }),
  });
}
