import { expect, test } from "vitest";
import { COMMANDS } from "../../commands/table/table.ts";
import { inEnglish, spellingsIn } from "../../commands/table/typed-words.ts";
import { readPools } from "../../core/wiki/pool.ts";
import { readLocales } from "../../core/words/locales.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { englishMessages } from "../../scripts/catalogues.ts";
import { faultsOf, faultsOfLine } from "./faults.ts";

const source = await englishMessages();
const locales = (await readLocales()).map((locale) =>
  locale === ENGLISH ? { ...locale, messages: source } : locale,
);

for (const locale of locales) {
  test(`language ${locale.tag}: has every message, with the same values, within the limits`, () => {
    expect(faultsOf(locale, source).join("\n")).toBe("");
  });

  test(`language ${locale.tag}: no typed word has two meanings in one option`, () => {
    const misread = COMMANDS.flatMap((declared) =>
      Object.entries(declared.options).flatMap(([name, { choices = [], spellings = {} }]) =>
        [
          ...choices.map(({ value, label }) => [value, label] as const),
          ...Object.entries(spellings),
        ]
          .filter(([value, words]) => value !== words)
          .flatMap(([value, words]) => spellingsIn(words, locale).map((typed) => [value, typed]))
          .map(([value, typed]) => ({
            name,
            typed,
            value,
            read: inEnglish(declared, { [name]: typed }, locale)[name],
          }))
          .filter(
            ({ value, typed, read }) => read !== typed && meaningOf(read) !== meaningOf(value),
          ),
      ),
    );
    expect(misread).toEqual([]);
  });
}

/** The handlers take each of these pairs alike. */
function meaningOf(value) {
  return { none: "off", no: "once", yes: "weekly" }[value] ?? value;
}

for (const [lang, pool] of Object.entries(await readPools())) {
  test(`pool ${lang}: has 300 distinct titles or more, written as MediaWiki does`, () => {
    const misspelt = /^[^\p{Lu}\p{Lo}\d]|[#<>[\]|{}_]|\s\s/u;
    expect(pool.filter((title, at) => pool.indexOf(title) !== at)).toEqual([]);
    expect(pool.filter((title) => misspelt.test(title) || title !== title.normalize())).toEqual([]);
    expect(pool.length).toBeGreaterThanOrEqual(300);
  });
}

const HOPS = "{name}: {hops, plural, one {# hop} other {# hops}}";

test.each([
  ["de", HOPS, "", "is missing"],
  ["de", HOPS, "{name}: {hops", "cannot be parsed"],
  ["de", HOPS, "{hops} Sprünge", "lacks {name}"],
  ["de", HOPS, "{name} {wer} {hops}", "{wer} is no value"],
  ["de", HOPS, "{name, number} {hops}", "another kind"],
  ["de", HOPS, "{name} {hops, plural, other {# Sprünge}}", "lacks the case “one”"],
  ["ja", HOPS, "{name} {hops, plural, one {#手} other {#手}}", "has no case “one”"],
  ["fr", HOPS, "d'{name} {hops}", "escape"],
  ["de", "{a, select, x {X} other {Y}}", "{a, select, other {Y}}", "lacks the case “x”"],
  ["de", "Join", "Mitmachen ".repeat(8), "room for 75"],
])("the check refuses, in %s, %j as %j", (tag, english, line, fault) => {
  expect(faultsOfLine("id", english, { tag, messages: { id: line } }).join()).toContain(fault);
});
