// What the models are asked, and the limits on it. The rest of this folder is plumbing.

/** The state is `{ current, target }`. The options are link titles, with empty descriptions. */
export const QUESTION = "Which of these links leads to the target article in the fewest hops?";

/** Stands for a name in a clue, whatever its length. No chat's markup gives it a meaning. */
export const BLANK = "▇▇▇";

/** In a riddle the state is `{ current, clue }`, and the clue is all that tells of the target. */
const RIDDLE_QUESTION = `The target article is the one that the clue describes or asks for. In the clue, ${BLANK} hides a name of the target. Which of these links is the target article, or else leads to it in the fewest hops?`;

export type RaceState =
  | { readonly current: string; readonly target: string }
  | { readonly current: string; readonly clue: string };

export function questionFor(state: RaceState): string {
  return "clue" in state ? RIDDLE_QUESTION : QUESTION;
}

/** A chat model gets the links and the state as JSON, then the question and this, and answers in text. */
export const CHAT_INSTRUCTION = `Reply with one title from "links", exactly as it is written there, and nothing else.`;

/** Jev refuses a 256th option. */
export const MAX_OPTIONS = 255;

/** Jev takes 32k tokens a question and 64k a request. The rest is room for the state. */
export const MAX_QUESTION_TOKENS = 30_000;
export const MAX_REQUEST_TOKENS = 60_000;

/** How many of a heat may go through, so that two good links in one heat both reach the final. */
export const LEADERS_PER_HEAT = 5;

/** Errs high: an English title comes to about 8 tokens, and other scripts to one per two bytes. */
export function tokensOf(text: string): number {
  return 4 + Math.ceil(Buffer.byteLength(text) / 2);
}

/** A service's count of tokens. Some give 0 or -1 where they have not counted. */
export function countOr(reported: number | undefined, estimated: number): number {
  return reported !== undefined && reported > 0 ? reported : estimated;
}
