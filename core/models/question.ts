// What the models are asked, and the limits on it. The rest of this folder is plumbing.

/** The state is `{ current, target }`. The options are link titles, with empty descriptions. */
export const QUESTION = "Which of these links leads to the target article in the fewest hops?";

/** A chat model gets the links and the state as JSON, then this, and answers in text. */
export const CHAT_QUESTION = `${QUESTION} Reply with one title from "links", exactly as it is written there, and nothing else.`;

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
