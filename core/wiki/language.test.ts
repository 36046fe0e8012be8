import fc from "fast-check";
import { expect, test } from "vitest";
import { english, inWords } from "../words/text.ts";
import { completeLanguage, Language } from "./language.ts";

test.each([
  ["de", [" DE ", "Deutsch", "German", "“german”", "allemand", "Deutsch · German"]],
  ["fr", ["français", "Francais", "French", "Französisch"]],
  ["ja", ["日本語", "Japanese"]],
  ["pt", ["pt-BR", "pt_PT"]],
  ["nds-nl", ["nds-nl"]],
  ["zh", ["中文", "Chinese", "Mandarin", "zh-Hant"]],
  ["ar", ["العربية"]],
  ["hi", ["हिन्दी"]],
  ["th", ["ไทย"]],
  ["ru", ["Русский"]],
  ["tr", ["TÜRKÇE"]],
  ["no", ["norsk", "Norwegian"]],
  ["lo", ["Lao"]],
  ["sq", ["Albanian"]],
  ["sr", ["Serbian"]],
  ["simple", ["simple", "Simple English"]],
  ["zh-yue", ["zh-yue", "Cantonese"]],
  ["ilo", ["ilo"]],
  ["be-tarask", ["be-tarask"]],
  [undefined, ["", "Klingon", "en.evil.example", "../x", "de/", "constructor", "Deutsch!"]],
])("%s", (code, spellings) => {
  expect(spellings.map((typed) => Language.safeParse(typed).data)).toEqual(
    spellings.map(() => code),
  );
});

test("every language that is offered is understood by each name in its label", () => {
  for (const { code, label: words } of completeLanguage("")) {
    const label = english(words);
    for (const typed of [code, label, ...label.split(" · ")]) {
      expect([typed, Language.parse(typed)]).toEqual([typed, code]);
    }
  }
});

test("whatever is typed, only a safe code comes out", () => {
  const property = fc.property(fc.string({ maxLength: 4 }), (typed) => {
    expect(Language.safeParse(typed).data ?? "en").toMatch(/^[a-z-]+$/);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each([
  ["", "English"],
  ["es", "español · Spanish"],
  ["GERM", "Deutsch · German"],
  ["espan", "español · Spanish"],
])("“%s” completes first to %s", (typed, label) => {
  expect(english(completeLanguage(typed)[0].label)).toBe(label);
});

test("a language is offered in its reader's words, and understood by them", () => {
  const label = inWords(completeLanguage("de")[0].label, { tag: "es", messages: {} });
  expect([label, Language.parse(label)]).toEqual(["Deutsch · alemán", "de"]);
});
