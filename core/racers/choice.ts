import { z } from "zod";
import { clip } from "../format.ts";
import type { Text } from "../words/text.ts";
import { RacerId } from "./hop.ts";
import { RIVAL_WORDS as WORDS } from "./words.ts";

/** It travels in a header, so it is printable ASCII. */
export const ModelId = z.string().regex(/^[\x21-\x7e]{1,200}$/);

/** A racer as people name it: "jev", "chat", "scout" or "chat:MODEL". */
export const RacerChoice = z.union([RacerId, z.templateLiteral(["chat:", ModelId])]);
export type RacerChoice = z.infer<typeof RacerChoice>;

/** A racer in one race. Only a chat model that was named has a `model`. */
export const Entrant = z.object({ id: RacerId, name: z.string(), model: ModelId.optional() });
export type Entrant = z.infer<typeof Entrant>;

type Named = Pick<Entrant, "id" | "model">;

export function choiceOf({ id, model }: Named): RacerChoice {
  return model === undefined ? id : `chat:${model}`;
}

export function modelOf(choice: RacerChoice): string | undefined {
  return choice.startsWith("chat:") ? choice.slice("chat:".length) : undefined;
}

/** The id of its run. That is letters and digits, so a named model goes by its FNV-1a hash. */
export function runnerOf({ id, model }: Named): string {
  if (model === undefined) return id;
  let hash = 0xcbf29ce484222325n;
  for (const letter of model) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  }
  return id + hash.toString(36);
}

/** Who may be named. */
export interface Roster {
  /** What "all" stands for. The first is the default rival: Jev if it is set up, or else Scout. */
  readonly available: readonly RacerId[];
  /** The model behind plain "chat". */
  readonly chatModel: string | undefined;
  /** The models that may follow "chat:". Undefined when chat models have no service. */
  readonly chatModels: readonly string[] | "any" | undefined;
}

/** Each racer has a lane on a board, and a message holds only so many. */
const MAX_RIVALS = 6;

type Problem = { readonly problem: Text };

/** Reads "jev", "Jev, scout", "chat:a/b" or "all". No racer stands in for another. */
export function readRacers(
  typed: string,
  roster: Roster,
): { readonly racers: readonly RacerChoice[] } | Problem {
  const words =
    typed.replace(/(?<![\w/.:-])chat\s*:\s*["'“‘]?/gi, "chat:").match(/[^\s,;+"'“”‘’]+/g) ?? [];
  if (words.length === 0) return { problem: WORDS.noneNamed({ racers: offer(roster) }) };
  // "chat" and its model's own name are one racer.
  const racers = new Map<string, RacerChoice>();
  for (const word of words.flatMap((word) => (/^all$/i.test(word) ? roster.available : word))) {
    const choice = readRacer(word, roster);
    if (typeof choice !== "string") return choice;
    const key = (choice === "chat" ? `chat:${roster.chatModel}` : choice).toLowerCase();
    if (!racers.has(key)) racers.set(key, choice);
  }
  if (roster.chatModels !== "any" && racers.size > MAX_RIVALS) {
    return { problem: WORDS.tooMany({ most: MAX_RIVALS }) };
  }
  return { racers: [...racers.values()] };
}

/** Every racer that a form can offer. */
export function choicesOf({ available, chatModel, chatModels }: Roster): RacerChoice[] {
  const listed = typeof chatModels === "object" ? chatModels : [];
  const others = listed.filter((model) => model.toLowerCase() !== chatModel?.toLowerCase());
  return [...available, ...others.map((model) => choiceOf({ id: "chat", model }))];
}

function readRacer(word: string, roster: Roster): RacerChoice | Problem {
  const { available, chatModel, chatModels } = roster;
  const id = RacerId.safeParse(word.toLowerCase()).data;
  if (id && available.includes(id)) return id;
  if (id === "jev") return { problem: WORDS.noJev };

  const model = word.replace(/^chat:/, "");
  const known = [...(typeof chatModels === "object" ? chatModels : []), chatModel]
    .filter((listed) => listed !== undefined)
    .find((listed) => listed.toLowerCase() === model.toLowerCase());
  if (!id && known) return `chat:${known}`;
  const typed = clip(model, 60);
  if (!id && model === word) {
    return { problem: WORDS.unknown({ typed, racers: offer(roster) }) };
  }
  if (!chatModels) return { problem: WORDS.noChat };
  if (id || model === "") return { problem: WORDS.whichModel };
  if (chatModels !== "any") {
    return { problem: WORDS.unlisted({ typed, racers: offer(roster) }) };
  }
  if (ModelId.safeParse(model).success) return `chat:${model}`;
  return { problem: WORDS.badId({ typed }) };
}

function offer(roster: Roster): string {
  const named = roster.chatModels === "any" ? ["chat:MODEL"] : choicesOf(roster).filter(modelOf);
  return clip([...RacerId.options, ...named].join(", "), 400);
}

/** Why racers that were chosen earlier, for a space or a past race, cannot run now. */
export function notReadyText(choices: readonly RacerChoice[], roster: Roster): Text | undefined {
  return choices.map((choice) => readRacer(choice, roster)).find((read) => typeof read !== "string")
    ?.problem;
}
