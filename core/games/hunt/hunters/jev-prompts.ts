// What Jev is asked on a hunt, and the limits on it. The state is the question and the page's title.

export const MAX_LINKS = 250;
export const MAX_PASSAGES = 240;
export const QUESTIONS_PER_REQUEST = 120;

/** What one page may spend on each kind of question, by the high count of `tokensOf`. */
export const PASSAGE_TOKENS = 50_000;
export const LINK_TOKENS = 50_000;

/** From this budget on, links are also asked about their field, which tells far links apart. */
export const LONG_HUNT_PAGES = 10;
export const FIELD_WEIGHT = 0.3;

/** Spans are cut from this many passages, if they are this warm. */
export const BEST_PASSAGES = 3;
export const WARM_ENOUGH = 0.2;

/** The least score at which an answer is reported. */
export const SURE_ENOUGH = 0.4;

export const NONE = "None of these";
export const PICK = "Which of these quotes from the passages is the exact answer to the question?";

export const askPassage = (passage: string): string =>
  `Does this passage state the answer to the question? Passage: ${passage}`;

/** Asking after the subject keeps "what year" from pulling toward pages about years. */
export const askLink = (link: string): string =>
  `Is this link about the question's subject, or on the way to it? Link: ${link}`;

export const askField = (link: string): string =>
  `Is this link in the same field as the question's subject? Link: ${link}`;

/** A reference page is full of real values, and most are the value of some other thing. */
export const askCheck = (span: string, passage: string): string =>
  `Does the passage give this value for the very thing that the question asks about, and not for a neighbouring field? Value: ${span} Passage: ${passage}`;
