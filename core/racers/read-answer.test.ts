import { expect, test } from "vitest";
import { readAnswer } from "./read-answer.ts";

const LINKS = [
  ...["France", "Tea", "Green tea", "Paris", "Paris Commune", "Link", "History", "Bonaparte"],
  ...["Washington, D.C.", "C++", "C", "Mercury (planet)", "Côte d'Ivoire", "法国", "İzmir"],
  ...['"Heroes"', "Heroes", "Red Dwarf", "Red dwarf", "No Doubt", "1848", "Answer: Yes"],
];
const read = (text) => readAnswer(text, LINKS, ["Coffee", "Napoleon Bonaparte"]);

test.each(LINKS)("%s is read as itself, in a sentence and in JSON", (link) => {
  expect(read(`\n${link} `)).toBe(link);
  expect(read(JSON.stringify({ result: link }))).toBe(link);
  if (!/^(Red|Answer)/.test(link)) expect(read(`I would pick ${link}.`)).toBe(link);
});

test.each([
  '"France"',
  "“France”.",
  "**France**",
  "`France`",
  "FRANCE",
  "france.",
  "[[France]]",
  "[France](https://en.wikipedia.org/wiki/France)",
  '["France"]',
  "```\nFrance\n```",
  '```json\n{"reason": "Tea is far, Paris is too narrow", "link": "France"}\n```',
  "<answer>France</answer>",
  "$\\boxed{\\text{France}}$",
  "- France",
  "Let's go for France!",
  "France (it is broad)",
  "Probably France, though I am not sure.",
  "The best link is France.",
  'The link that leads to Napoleon Bonaparte fastest is "france".',
  "France is the closest, since it has a long history.",
  "From Coffee, I'd go with **France** because it is not far from the target.",
  "<think>Tea? No. Paris? Maybe.</think>\n\nFrance",
  "Tea is out, and so is Paris.\n</think>\nI choose France.",
  "<analysis>I pick Tea.</analysis>France",
  "analysisWe could pick Tea or Paris.assistantfinalFrance",
  '<|channel|>analysis<|message|>Tea<|end|><|channel|>final <|constrain|>json<|message|>{"link":"France"}',
  "Here are my reasoning steps:\nI pick Tea.\n[BEGIN FINAL RESPONSE]\nFrance\n[END FINAL RESPONSE]",
  "[THINK]Tea or Paris[/THINK]France",
  "<|channel|>analysis<|message|>Tea?<|end|><|start|>assistant<|channel|>final<|message|>France",
  "Tea is a drink, and Paris is a city.\n\n**Final answer:** France",
  `${"Tea, or Paris? ".repeat(600)}\nAnswer: France`,
  "Tea is a drink.\nAnswer:\nFrance",
  "France\n\nFrom there, Paris is one hop away.",
  "Tea leads nowhere. Paris is narrow.\n\n**France**",
])("%#: the answer is France", (text) => expect(read(text)).toBe("France"));

test.each([
  ["green TEA", "Green tea"],
  ["I choose Green tea.", "Green tea"],
  ["Paris_Commune", "Paris Commune"],
  ["Cote d’Ivoire", "Côte d'Ivoire"],
  ["答案是「法国」。", "法国"],
  ['"Washington, D.C.".', "Washington, D.C."],
])("%j is %s", (text, link) => expect(read(text)).toBe(link));

test.each([
  "",
  "Germany",
  "Fran",
  "Mercury",
  "3",
  "RED DWARF",
  "France or Tea",
  "France or tea",
  "France, Tea",
  "France\nTea",
  '["France", "Tea"]',
  '{"links": ["France", "Tea"]}',
  "Either **France** or **Paris** would do.",
  "Answer: France\nAnswer: Tea",
  "France is close.\nAnswer: Germany",
  '{"link": "Germany", "reason": "It is next to France."}',
  "Not Tea.",
  "I wouldn't pick Tea.",
  "Tea is not the way.",
  "Tea ceremony",
  "History of Germany",
  "Tour de France",
  "I pick Southern France.",
  "Paris (mythology)",
  "Paris, Texas",
  "Lyon, France",
  "Music of the France",
  "Hilton (Paris)",
  "I pick Germany because it leads to France.",
  "Germany, because its neighbour is France.",
  "Napoleon Bonaparte",
  "<think>France looks best, but",
  "<think>France</think>",
  "<|think|>I pick Tea",
  "<scratchpad>I pick Tea",
  "France ".repeat(5000),
])("%#: nothing is guessed", (text) => expect(read(text)).toBeUndefined());
