import { foldText } from "../fold-text.ts";
import { linksPutForward } from "./mentions.ts";

/** Each family of models marks its thinking in its own way: the start, and then the end. */
const THINKING_MARKS = [
  [
    /<\|?(?:\w+:)?(?:think(?:ing)?|reasoning|thought|analysis|scratchpad)[| ]?>/,
    /<\/(?:\w+:)?(?:think(?:ing)?|reasoning|thought|analysis|scratchpad) ?>/,
  ],
  [/\[THINK\]/, /\[\/THINK\]/],
  [/◁think▷/, /◁\/think▷/],
  [/<\|channel\|>/, /final(?: ?<\|constrain\|>\w+)?<\|message\|>|assistantfinal/],
  [/Here are my reasoning steps:/, /\[BEGIN FINAL RESPONSE\]/],
  [/<\|channel>/, /<channel\|>/],
  [/<unused94>/, /<unused95>/],
  [/<\|(?:begin_of_thought|START_THINKING)\|>/, /<\|(?:end_of_thought|END_THINKING)\|>/],
] as const;
const THINKING_BEGINS = new RegExp(THINKING_MARKS.map(([start]) => start.source).join("|"), "i");
/** Some templates open the block themselves, so only its end is in the answer. */
const THINKING_ENDS = new RegExp(THINKING_MARKS.map(([, end]) => end.source).join("|"), "i");

/** Tokens of a chat template that a server let through. No title holds these brackets. */
const TEMPLATE_TOKENS = /<\|\w+\|?>|<\w+\|>|<end_of_turn>|<\/s>|<eos>|\[END FINAL RESPONSE\]/g;

const LABEL =
  /^[\W_]*(?:(?:the|my|final|best|next|chosen) )*(?:answer|choice|pick|link|result)[*_"\s]*:[*_\s]*/i;

/** What models put around a title. The first group is what is inside. */
const WRAPPERS = [
  /^```\w*\n(.+)```$/s,
  /^["'“‘«„「`*_](.+)["'”’»“」`*_]$/s,
  /^\[(.+)\]\(\S*\)$/s,
  /^\[(.+)\]$/s,
  /^<\w+>(.+)<\/\w+>$/s,
  /^\$*\\(?:boxed|text)\{(.+)\}\$*$/s,
  /^(.+)[.!。]$/s,
  /^[-•#>]+ (.+)$/s,
];

/** A longer text is a model thinking aloud, and only its last line is read. */
const MAX_ANSWER_LENGTH = 8000;

/**
 * The link that a chat model's text names. Undefined if it could be two, or none.
 * `ends` are the current page and the target, which a model may mention without choosing them.
 */
export function readAnswer(
  text: string,
  links: readonly string[],
  ends: readonly string[],
): string | undefined {
  const spoken = text.split(THINKING_ENDS).at(-1)?.split(THINKING_BEGINS)[0] ?? "";
  const answer = spoken.replace(TEMPLATE_TOKENS, "").trim();
  if (links.includes(answer)) return answer;
  if (answer.length > MAX_ANSWER_LENGTH) {
    const lastLine = answer.slice(answer.lastIndexOf("\n") + 1);
    return lastLine.length < answer.length ? readAnswer(lastLine, links, ends) : undefined;
  }
  const titled = (words: string): readonly string[] => linksTitled(words, links);
  function read(words: string): readonly string[] {
    const whole = titled(words);
    return whole.length > 0 ? whole : linksPutForward(words, links, ends);
  }

  const whole = titled(answer);
  if (whole.length > 0) return only(whole);
  // JSON that names something off the list is not searched for a better answer.
  if (unwrap(answer).some((layer) => layer.startsWith("{") && fromJson(layer))) return undefined;
  const lines = answer.split("\n").flatMap((line) => line.trim() || []);
  const labelled = lines.flatMap((line, at) =>
    LABEL.test(line) ? read(line.replace(LABEL, "") || (lines[at + 1] ?? "")) : [],
  );
  if (lines.some((line) => LABEL.test(line))) return only(labelled);
  // A title on a line of its own, before or after the reasons for it.
  const alone = lines.map(titled);
  if (alone[0]?.length || alone.at(-1)?.length) return only(alone.flat());
  return only(linksPutForward(answer, links, ends));
}

/**
 * The link in a reply that has only reasoning, where some servers put the answer. Thinking weighs
 * many links, so only a bare title counts, or a last line such as "Answer: France".
 */
export function readReasoning(reasoning: string, links: readonly string[]): string | undefined {
  const whole = reasoning.trim();
  const lastLine = whole.slice(whole.lastIndexOf("\n") + 1);
  return only(linksTitled(LABEL.test(lastLine) ? lastLine.replace(LABEL, "") : whole, links));
}

/** The links that a text is, once its wrappers are off. An exact title wins. */
function linksTitled(words: string, links: readonly string[]): readonly string[] {
  const layers = unwrap(words);
  const exact = layers.find((layer) => links.includes(layer));
  if (exact !== undefined) return [exact];
  const folded = links.map(foldText);
  const alike = layers.map(foldText).find((layer) => folded.includes(layer));
  return links.filter((_, at) => folded[at] === alike);
}

function only(links: readonly string[]): string | undefined {
  return new Set(links).size === 1 ? links[0] : undefined;
}

/** A text, and then what is inside each of its wrappers in turn. */
function unwrap(text: string, depth = 0): string[] {
  const inner = fromJson(text) ?? WRAPPERS.map((wrapper) => wrapper.exec(text)?.[1]).find(Boolean);
  return inner === undefined || depth > 10 ? [text] : [text, ...unwrap(inner.trim(), depth + 1)];
}

const ANSWER_KEY =
  /^(?:(?:next|best|chosen|final)_?)?(?:answer|choice|pick|links?|result|title)?$/i;

function fromJson(text: string): string | undefined {
  if (!/^["{]/.test(text)) return undefined;
  try {
    const value: string | object = JSON.parse(text);
    if (typeof value === "string") return value;
    const answers = Object.entries(value).flatMap(([key, one]) =>
      ANSWER_KEY.test(key) ? one : [],
    );
    return only(answers.filter((one) => typeof one === "string"));
  } catch {
    return undefined;
  }
}
