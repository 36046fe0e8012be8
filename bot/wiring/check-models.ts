import { clip, count, duration } from "../../core/format.ts";
import type { ChatModel } from "../../core/models/chat-model.ts";
import { type Charge, wordCharge } from "../../core/models/cost.ts";
import { ModelError } from "../../core/models/fault.ts";
import { type PaidCall, type Purse, UNCAPPED } from "../../core/models/purse.ts";
import { MAX_OPTIONS, QUESTION } from "../../core/models/question.ts";
import { askChat, type ChatAnswer } from "../../core/racers/chat.ts";
import { choicesOf, modelOf, type RacerChoice } from "../../core/racers/choice.ts";
import type { Finding } from "../adapter.ts";
import { InputError } from "../settings.ts";
import { findListed, type ListedModel } from "./chat-service.ts";
import type { ConnectedRacers } from "./racers.ts";

const STATE = { current: "Coffee", target: "Napoleon" };

/** Asks each model that is set up one question, as big as a race would. */
export async function examineModels(racers: ConnectedRacers): Promise<Finding[]> {
  const { decider } = racers;
  const chats = choicesOf(racers).filter((choice) => racers.chat(choice));
  await racers.learnPrices(chats);
  const choices = [{ instructions: QUESTION, options: sampleLinks(decider?.maxOptions ?? 2) }];
  const noJev =
    "No key, so Scout is the rival. Set AI_GATEWAY_API_KEY or TYPESAFE_AI_API_KEY to race Jev.";
  const noChat = "No model is named for CHAT_BASE_URL. Set CHAT_MODEL or CHAT_MODELS.";
  return Promise.all([
    decider ? examine("Jev", decider.ask({ state: STATE, choices })) : warning("Jev", noJev),
    ...(racers.chatService && chats.length === 0 ? [warning("Chat model", noChat)] : []),
    ...chats
      .flatMap((choice) => racers.chat(choice) ?? [])
      .map((chat) => examine("Chat model", askChat(chat, STATE, sampleLinks(MAX_OPTIONS)))),
  ]);
}

function warning(service: string, detail: string): Finding {
  return { service, status: "warning", detail };
}

/** One good link, among titles of the usual length. */
function sampleLinks(links: number): string[] {
  const fillers = Array.from({ length: links - 1 }, (_, at) => `${1700 + at} in architecture`);
  return ["France", ...fillers];
}

async function examine(
  service: string,
  call: PaidCall<Charge & Partial<ChatAnswer>>,
): Promise<Finding> {
  const { name } = call.model;
  const startedAt = performance.now();
  try {
    const answer = await call.make(undefined);
    if (answer.fault) throw new ModelError(call.model, answer.fault);
    if ("choice" in answer && answer.choice === undefined) {
      return warning(service, `${name} did not pick from the list. Choose another model.`);
    }
    const took = `${duration(performance.now() - startedAt)}, ${answer.unpriced ? "" : "for "}`;
    return { service, status: "ok", detail: `${name} answered in ${took}${wordCharge(answer)}.` };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const unreachable = error.failure.transient || error.fault.code === "unreachable";
    return {
      service,
      status: "failed",
      detail: error.message,
      ...(unreachable && { unreachable }),
    };
  }
}

/**
 * Learns the chat models' prices, and throws if their server is not there or lacks one of them.
 * Any other trouble is left for the model's own lane to meet.
 */
export async function confirmModels(
  racers: ConnectedRacers,
  choices: readonly RacerChoice[],
  purse: Purse = UNCAPPED,
): Promise<void> {
  await racers.learnPrices(choices);
  for (const choice of choices) {
    const chat = racers.chat(choice);
    const id = modelOf(choice) ?? racers.chatModel;
    const isOnGateway = racers.chatService?.isGateway;
    if (!chat || !id || (choice === "chat" && isOnGateway)) continue;
    const catalogue = await racers.chatService?.catalogue();
    if (catalogue instanceof ModelError && catalogue.fault.code === "unreachable") throw catalogue;
    const listed = Array.isArray(catalogue) ? catalogue : [];
    if (!findListed(listed, id) && !(await isServed(chat, id, listed, purse))) {
      const { url, model } = chat.settings;
      const where = isOnGateway ? "The gateway" : `The server at ${url}`;
      const advice = listed.length > 0 ? offerOf(listed, id) : `Check ${model} and ${url}.`;
      throw new InputError(`${where} has no model called “${id}”. ${advice}`);
    }
  }
}

/** Services take aliases that they do not list, so an unlisted model is asked a tiny question. */
async function isServed(
  chat: ChatModel,
  id: string,
  [first]: readonly ListedModel[],
  purse: Purse,
): Promise<boolean> {
  if (first?.answersToAnyName) return first.id.toLowerCase().includes(id.toLowerCase());
  try {
    await purse(askChat(chat, STATE, sampleLinks(2)));
    return true;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.fault.code === "unreachable" || error.fault.code === "garbled") throw error;
    return error.fault.code !== "not-found" && error.fault.code !== "bad-request";
  }
}

const MODELS_OFFERED = 5;

/** The listed models that share the most pairs of letters with what was typed. */
function offerOf(listed: readonly ListedModel[], typed: string): string {
  const pairs = Array.from(typed.slice(1), (_, at) => typed.slice(at, at + 2).toLowerCase());
  const likeness = ({ id }: ListedModel): number =>
    pairs.filter((pair) => id.toLowerCase().includes(pair)).length / (id.length + typed.length);
  const best = listed.toSorted((a, b) => likeness(b) - likeness(a)).slice(0, MODELS_OFFERED);
  const names = best.map(({ id }) => clip(id, 100)).join(", ");
  const lead = listed.length > best.length ? `${count(listed.length, "model")}, such as ` : "";
  return `It has ${lead}${names}.`;
}
