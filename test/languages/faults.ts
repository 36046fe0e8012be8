import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { COMMANDS } from "../../commands/table/table.ts";
import { inWords, type Locale, type Text } from "../../core/words/text.ts";

/** The places where Discord or Slack has less room than on a button. */
const LIMITS = {
  "slack.title": 24,
  "slack.close": 24,
  "slack.pick": 24,
  "slack.refresh": 24,
  "slack.noLinks": 75,
  "discord.searchTitle": 45,
  "discord.searchLabel": 45,
  "discord.searchHint": 100,
  "discord.jump": 48,
};

/** No button's English is longer than the first, and Slack's buttons hold the second. */
const [SHORT, BUTTON] = [36, 75];
const DESCRIPTION = 100;

/** All that is wrong with a translation, each fault with its message's id. */
export function faultsOf(locale: Locale, source: Record<string, string>): string[] {
  const strays = Object.keys(locale.messages).filter((id) => !(id in source));
  return [
    ...strays.map((id) => `${id}: English has no such message`),
    ...Object.entries(source).flatMap(([id, english]) =>
      faultsOfLine(id, english, locale).map((fault) => `${id}: ${fault}`),
    ),
    ...faultsOfCommands(locale),
  ];
}

export function faultsOfLine(id: string, english: string, { tag, messages }: Locale): string[] {
  const line = messages[id];
  if (!line?.trim()) return ["is missing"];
  if (/'[{}#']/.test(line)) return ["has ' where it is ICU’s escape: write ’"];
  let own: ReturnType<typeof valuesIn>;
  try {
    own = valuesIn(line);
  } catch (error) {
    return [`cannot be parsed: ${error.message}`];
  }
  const theirs = valuesIn(english);
  const isLabel = english.length <= SHORT && theirs.length === 0 && !id.startsWith("typed.");
  const limit = LIMITS[id] ?? (isLabel ? BUTTON : Infinity);
  const lacking = theirs.filter(({ value }) => !own.some((one) => one.value === value));
  return [
    ...(line.length > limit ? [`has ${line.length} characters, and room for ${limit}`] : []),
    ...lacking.map(({ value }) => `lacks {${value}}`),
    ...own.flatMap((one) => {
      const uses = theirs.filter(({ value }) => value === one.value);
      return faultsOfValue(one, uses, tag).map((fault) => `{${one.value}} ${fault}`);
    }),
  ];
}

function faultsOfValue(own, uses, tag: string): string[] {
  if (uses.length === 0) return ["is no value of this message"];
  const kindOf = ({ type }) => (type === TYPE.plural ? TYPE.number : type);
  const kinds = uses.map(kindOf);
  // A number may be written bare. Words cannot be counted, and a select's key is no word.
  const isBareNumber = own.type === TYPE.argument && kinds.includes(TYPE.number);
  if (!kinds.includes(kindOf(own)) && !isBareNumber) return ["is of another kind than in English"];
  if (!own.options) return [];

  const keys = Object.keys(own.options);
  const theirs: string[] = uses.flatMap(({ options = {} }) => Object.keys(options));
  const rules = new Intl.PluralRules(tag, { type: own.pluralType });
  const forms: string[] = rules.resolvedOptions().pluralCategories;
  const isKnown = (key: string) =>
    own.type === TYPE.select ? theirs.includes(key) : key.startsWith("=") || forms.includes(key);
  const unknown = keys.filter((key) => !isKnown(key)).map((key) => `has no case “${key}”`);
  // With several uses, each may have cases of its own.
  if (uses.length > 1) return unknown;
  const counted = [...Array(200).keys()].slice(1).filter((n) => !keys.includes(`=${n}`));
  const needed =
    own.type === TYPE.select
      ? theirs
      : [
          ...theirs.filter((key) => key === "=0"),
          ...(theirs.includes("one") ? counted.map((n) => rules.select(n)) : []),
        ];
  const lacking = [...new Set(needed)].filter((key) => !keys.includes(key));
  return [...unknown, ...lacking.map((key) => `lacks the case “${key}”`)];
}

function valuesIn(message: string) {
  const within = (elements) =>
    elements
      .filter(({ type }) => type !== TYPE.literal && type !== TYPE.pound)
      .flatMap((one) => [
        one,
        ...Object.values<{ value: unknown }>(one.options ?? {}).flatMap(({ value }) =>
          within(value),
        ),
      ]);
  return within(parse(message, { ignoreTag: true }));
}

function faultsOfCommands(locale: Locale): string[] {
  const tooLong = (where: string, words: Text = "") => {
    const said = inWords(words, locale);
    return said.length > DESCRIPTION
      ? [`${where}: “${said}” is over ${DESCRIPTION} characters`]
      : [];
  };
  return COMMANDS.flatMap(({ name, description, group, options }) => [
    ...tooLong(`/${name}`, description),
    ...tooLong(`/${name}`, group),
    ...Object.entries(options).flatMap(([option, { description, choices = [] }]) =>
      [description, ...choices.map(({ label }) => label)].flatMap((words) =>
        tooLong(`/${name} ${option}`, words),
      ),
    ),
  ]);
}
