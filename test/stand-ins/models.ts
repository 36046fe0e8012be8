import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Asked,
  choose,
  noise,
  overLimit,
  type Question,
  type Scorer,
  twoDecimals,
} from "./models-answers.ts";
import {
  type Choice,
  choiceOf,
  completion,
  GATEWAY_MODELS,
  gatewayCatalogue,
  SERVERS,
  serverAt,
} from "./models-chat.ts";
import { type ModelRequest, parse } from "./models-requests.ts";

const GATEWAY_KEY = "vck_stand_in_gateway_key";
const DIRECT_KEY = "ts_stand_in_direct_key";

const REFUSALS = {
  "429": [429, "rate_limit_exceeded"],
  /** A 429 that asks for an hour's wait, which nobody outlasts. */
  "long-429": [429, "rate_limit_exceeded"],
  "500": [500, "internal_server_error"],
  "bad-key": [401, "authentication_error"],
  "no-credit": [402, "insufficient_funds"],
  budget: [402, "quota_for_entity_exceeded"],
  "no-card": [403, "customer_verification_required"],
  tier: [403, "no_providers_available"],
  "no-model": [404, "model_not_found"],
  /** llama.cpp's, which has had the status 500 as well as 400. */
  "short-context": [500, "exceed_context_size_error"],
} as const;

export type StagedFault =
  | keyof typeof REFUSALS
  /** Any other error, as a service sends it. */
  | { status: number; body: unknown }
  | "nonsense"
  /** A reply with its cost, and no answer. */
  | "hollow"
  | "silence"
  | "hang-up"
  | "off-list"
  | "empty"
  | "declined"
  | "cut-off"
  | "no-probabilities"
  | "no-cost";

export type Models = Awaited<ReturnType<typeof startModels>>;

/** The gateway, TypeSafe's API and chat servers, on loopback. Its answers say nothing of any model. */
export async function startModels({ latencyMs = 0, maxOptions = 255 } = {}) {
  const server = createServer((request, response) => {
    handle(request, response).catch((error) => {
      if (request.readableAborted) return;
      models.violations.push(`${request.url}: ${error.message}`);
      send(response, 400, { error: { message: error.message, type: "invalid_request_error" } });
    });
  });
  server.keepAliveTimeout = 60_000;
  server.on("connection", () => models.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const nextOnRoute = new Map<string, string>();
  const routes: string[][] = [];
  const riddles: { words: string; target: string }[] = [];
  const slots = new Set<ModelRequest>();
  const aborted = new WeakSet<ModelRequest>();

  const models = {
    env: { AI_GATEWAY_API_KEY: GATEWAY_KEY, AI_GATEWAY_BASE_URL: `${origin}/v4/ai` },
    directEnv: { TYPESAFE_AI_API_KEY: DIRECT_KEY, TYPESAFE_AI_BASE_URL: `${origin}/v1` },
    /** A self-hosted model, which takes any key. */
    keylessEnv: { TYPESAFE_AI_BASE_URL: `${origin}/own/v1` },
    ollamaEnv: { CHAT_BASE_URL: `${origin}/ollama/v1`, CHAT_MODEL: "stand-in" },
    llamaEnv: {
      CHAT_BASE_URL: `${origin}/llama/v1`,
      CHAT_API_KEY: SERVERS.llama.key,
      CHAT_MODEL: "stand-in-8b",
    },
    routerEnv: {
      CHAT_BASE_URL: `${origin}/router/v1`,
      CHAT_API_KEY: SERVERS.router.key,
      CHAT_MODEL: "stand-in/paid",
    },
    /** How often a list of models was asked for. */
    listings: 0,
    /** The text in which a chat model gives its pick. */
    say: (title: string, _request: ModelRequest) => title,
    /** Replaces a chat server's whole reply. */
    reply: undefined as Choice | undefined,
    /** Replaces a chat server's list of models, or is the status with which the list fails. */
    listed: undefined as object[] | number | undefined,
    /** Replaces the cost that a service reports for a call. */
    bill: undefined as ((request: ModelRequest) => number | undefined) | undefined,
    /** Ollama's context, by default as on most machines. llama.cpp's four slots share four times this. */
    contextTokens: 4096,
    /** Every well-formed request, faulted or not. */
    requests: [] as ModelRequest[],
    /** Every request refused as malformed or over a limit. A test ends with none. */
    violations: [] as string[],
    /** How long each answer really took. A timer runs a little late. */
    answerTimesMs: [] as number[],
    connections: 0,
    /** Replaces the routes and the default scoring. */
    scorer: undefined as Scorer | undefined,
    /** Asked before each answer. It may also hold the answer back, by taking its time. */
    fault: undefined as
      | ((request: ModelRequest) => StagedFault | undefined | Promise<StagedFault | undefined>)
      | undefined,
    /** On each page of the route, the models prefer the next title. Later routes win. */
    route(...titles: string[]) {
      routes.unshift(titles);
      for (const [at, title] of titles.slice(1).entries()) nextOnRoute.set(titles[at], title);
    },
    /** The models take a clue that has these words for this target. Until then they only follow routes. */
    solve(words: string, target: string) {
      riddles.unshift({ words, target });
    },
    async close() {
      server.closeAllConnections();
      await new Promise((closed) => server.close(closed));
    },
  };

  function byRoute({ state, instructions, option }: Asked) {
    if (option === undefined) return noise(instructions) * 0.1;
    const current = String(state.current);
    const solved = riddles.find(({ words }) => String(state.clue ?? "").includes(words));
    const target = state.target ?? solved?.target;
    const route = routes.find((r) => r.at(-1) === target && r.includes(current));
    const next = route ? route[route.indexOf(current) + 1] : nextOnRoute.get(current);
    if (option === next) return 120;
    // A few options take what is left, and most get nothing, as with the real service.
    return option === target ? 40 : noise(current + option) ** 40 * 6 + 1e-3;
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const startedAt = performance.now();
    const own = serverAt(request.url);
    const { authorization } = request.headers;
    if (own && authorization?.includes(GATEWAY_KEY)) throw new Error("That is the gateway's key");
    if (request.method === "GET") return list(request, response);
    const asked = parse(request, await json(request));
    const key = own ? own.key : asked.api === "direct" ? DIRECT_KEY : GATEWAY_KEY;
    const admitted = !key || request.url?.startsWith("/own/") || authorization === `Bearer ${key}`;
    const isServed =
      own?.serves(asked.model) ?? (asked.api !== "chat" || asked.model in GATEWAY_MODELS);
    const excess = asked.api !== "chat" && overLimit(asked.state, asked.questions, maxOptions);
    if (excess) throw new Error(excess);
    if ("clue" in asked.state && "target" in asked.state)
      throw new Error("A riddle names its target");
    models.requests.push(asked);
    if (own?.overflow === "abort") takeSlot(asked);
    const fault = !admitted ? "bad-key" : isServed ? await models.fault?.(asked) : "no-model";
    slots.delete(asked);
    if (aborted.has(asked)) {
      const error = own?.error(500, "server_error", "Context size has been exceeded.");
      return send(response, 500, { error });
    }
    if (typeof fault === "object") return send(response, fault.status, fault.body);
    if (fault === "silence") return;
    if (fault === "hang-up") return void request.socket.destroy();
    if (fault === "nonsense") return void response.end("<html>It works!</html>");
    if (fault && fault in REFUSALS) {
      const [status, type] = REFUSALS[fault as keyof typeof REFUSALS];
      if (status === 429) response.setHeader("retry-after", fault === "429" ? "0" : "3600");
      // Some services quote the key back, and a client must not pass that on.
      const message = `${type} for ${request.headers.authorization}`;
      return send(response, status, {
        error: own?.error(status, type, message) ?? { message, type },
      });
    }
    const score = models.scorer ?? byRoute;
    const body =
      asked.api === "chat"
        ? chatAnswer(request, asked, score, fault)
        : decisionAnswer(asked, score, fault, models.bill?.(asked));
    if (latencyMs > 0) await sleep(Math.max(0, startedAt + latencyMs - performance.now()));
    models.answerTimesMs.push(performance.now() - startedAt);
    send(response, 200, body);
  }

  /** llama.cpp works on four requests at once, and one overflow aborts them all. */
  function takeSlot(asked: ModelRequest) {
    if (slots.size < 4) slots.add(asked);
    const tokens = [...slots].reduce((sum, one) => sum + one.tokens, 0);
    if (tokens > 4 * models.contextTokens) for (const one of slots) aborted.add(one);
  }

  function list({ url }: IncomingMessage, response: ServerResponse) {
    models.listings++;
    if (url === "/v4/ai/config") return send(response, 200, gatewayCatalogue());
    if (typeof models.listed === "number") return send(response, models.listed, {});
    const data = (models.listed ?? serverAt(url)?.models)?.map((model) => ({
      ...model,
      object: "model",
      created: 1,
    }));
    if (!data || !url?.endsWith("/models")) throw new Error("No such path");
    send(response, 200, { object: "list", data });
  }

  function chatAnswer(
    { url }: IncomingMessage,
    asked: ModelRequest,
    score: Scorer,
    fault?: StagedFault,
  ) {
    const { model, state, questions, tokens } = asked;
    const own = serverAt(url);
    const { options = [] } = questions[0];
    const keptShare = own?.overflow === "drop" ? Math.min(1, models.contextTokens / tokens) : 1;
    const seen = {
      ...questions[0],
      options: options.slice(-Math.ceil(options.length * keptShare)),
    };
    const pick = fault === "off-list" ? "Not on the list" : choose(state, seen, score).choice;
    const text = fault === "empty" ? "" : models.say(pick, asked);
    if (own) {
      const cost = models.bill
        ? models.bill(asked)
        : own.usdPerToken && (tokens + 5) * own.usdPerToken;
      const choice = {
        ...choiceOf(own, text),
        ...(fault === "cut-off" && { finish_reason: "length" }),
      };
      const reply = completion(model, models.reply ?? choice, tokens, cost);
      return fault === "hollow" ? { ...reply, choices: [] } : reply;
    }
    const price = fault === "no-cost" ? undefined : GATEWAY_MODELS[model];
    const cost = models.bill?.(asked) ?? (price && tokens * price.input);
    return {
      content: text && fault !== "hollow" ? [{ type: "text", text }] : [],
      finishReason: {
        unified: { declined: "content-filter", "cut-off": "length" }[`${fault}`] ?? "stop",
      },
      usage: { inputTokens: { total: tokens }, outputTokens: { total: 5 } },
      warnings: [],
      providerMetadata: {
        gateway: { marketCost: cost?.toFixed(12) },
      },
    };
  }

  return models;
}

function decisionAnswer(asked: ModelRequest, score: Scorer, fault?: StagedFault, usd?: number) {
  const { api, model, state, questions, tokens } = asked;
  const answer = (question: Question) => {
    if (fault === "declined") return { type: "refusal" };
    if (!question.options) {
      const p = twoDecimals(score({ state, instructions: question.instructions }));
      return api === "direct" ? { type: "noul", noul: p } : { type: "boolean", probability: p };
    }
    const chosen = choose(state, question, score);
    if (fault === "off-list") return { ...chosen, choice: "Not on the list" };
    return fault === "no-probabilities" ? { ...chosen, probabilities: undefined } : chosen;
  };
  const answers =
    fault === "empty" || fault === "hollow"
      ? {}
      : Object.fromEntries(questions.map((q) => [q.id, answer(q)]));
  if (api === "direct") {
    return { model, answers, usage: { input_tokens: tokens, output_tokens: 40 } };
  }
  const marketCost = (usd ?? tokens * 0.042e-6).toFixed(12);
  return {
    answers,
    rounding: { probabilityDecimals: 2, scoreDecimals: 2 },
    usage: { inputTokens: tokens, outputTokens: 40 },
    warnings: [],
    providerMetadata: { gateway: fault === "no-cost" ? {} : { cost: "0", marketCost } },
  };
}

function send(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}
