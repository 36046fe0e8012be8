import type { Command } from "../../commands/command.ts";
import { type Declaration, optionsOfKind } from "../../commands/table/declaration.ts";
import { commandOf } from "../../commands/table/table.ts";
import { commandName } from "../../core/cards/help.ts";
import type { Query } from "./option-text.ts";
import { QUOTED, tokensOf, unquoted } from "./tokens.ts";
import { QUERY_WORDS as WORDS } from "./words.ts";

const GAP = "[ ,;]";
const MARK = " ?[:=：] ?";
const LOOKS_LIKE_AN_OPTION = /^(?!https?:)[a-z]+(?:[:=]\S*| ?[:=] ?\d+)$/i;

/** "match Friday 20:00" is a time with its option's name left out. */
export const TIME_OF_DAY = /(?:^| )\d\d?(?::\d\d| ?[ap]m)\b/i;

/** Quotes that open before the first title and do not close with it are around the whole list. */
const QUOTED_LIST = /^["“”„«'‘]((?:["“„«]|(?:(?!["”“»]|['’] ?->).)*->).*)["“”»'’]$/u;

const EXAMPLE = "rounds:5 minutes:3 teams:2 courses: Coffee -> Moon; Tea -> Mars";

/** How one command's options are written around its list of courses. */
interface Grammar {
  /** "rounds:5", "5 rounds" and "rounds 5". */
  readonly leading: readonly RegExp[];
  /** After the courses, only a marked option can be told from the end of a title. */
  readonly trailing: readonly RegExp[];
  readonly listMark: RegExp;
}

function grammarOf(declared: Declaration, list: string): Grammar {
  const anyOf = (names: readonly string[]): string =>
    names.flatMap((name) => spellingsOf(declared, name)).join("|");
  const names = Object.keys(declared.options);
  const counts = anyOf(optionsOfKind(declared, "number"));
  const name = `(?<name>${anyOf(names.filter((one) => one !== list))})`;
  const item = `(?!(?:${anyOf(names)})${MARK})[^ ,;"“”«»]+`;
  const unit = `(?:${counts})(?!${MARK}| \\d+(?:${GAP}|$))`;
  const items = `${item}(?:, ?(?!\\d|${declared.name}\\b)${item})*`;
  const marked = `${name}${MARK}(?<value>${QUOTED}|\\d+ ${unit}|${items})`;
  const count = `(?<name>${counts})`;
  // A time runs on to the next option: "at:Friday 20:00 rounds:5", or "at Friday 20:00 5 rounds".
  const times = `(?<name>${anyOf(optionsOfKind(declared, "time")) || "(?!)"})`;
  const next = `${GAP}+(?:(?:${anyOf(names)})${MARK}|\\d+[ -]?(?:${counts})\\b|(?:${counts}) \\d)`;
  const span = `(?<value>${QUOTED}|(?:in \\d+ ?\\w+|[^;>])(?:(?!${next})[^;>])*)`;
  const timed = `${times}${MARK}${span}`;
  return {
    leading: [
      timed,
      `${times} (?!.*->)(?=.*\\d|weekly)${span}`,
      marked,
      `(?<value>\\d+)[ -]?${count}`,
      `${count} (?<value>\\d+)`,
    ].map((option) => new RegExp(`^${option}(?:${GAP}+|$)`, "iu")),
    trailing: [marked, timed].map((option) => new RegExp(`${GAP}+${option}${GAP}*$`, "iu")),
    listMark: new RegExp(`^(?:${anyOf([list])})(?:${MARK}|[ ;](?=.*(?:->| to )))`, "i"),
  };
}

/** Reads "match rounds:5 …". Undefined if it is not that command, as "Match Point -> Moon" is not. */
export function readCourses(declared: Declaration, text: string): Command | Query | undefined {
  const [list = ""] = optionsOfKind(declared, "courses");
  const [time] = optionsOfKind(declared, "time");
  const { leading, trailing, listMark } = grammarOf(declared, list);
  const command = commandName("slack", declared.name);
  const examples = [`${command} ${EXAMPLE}`];
  const given: [string, string][] = [];
  const isCounted = (): boolean =>
    given.some(([name]) => declared.options[name]?.kind === "number");

  /** Moves every option that the patterns find from the text to `given`. */
  function withoutOptions(from: string, patterns: readonly RegExp[]): string {
    for (const pattern of patterns) {
      const { name = "", value = "" } = pattern.exec(from)?.groups ?? {};
      const option = Object.keys(declared.options).find((one) =>
        spellingsOf(declared, one).includes(name.toLowerCase()),
      );
      if (!option) continue;
      given.push([option, unquoted(value)]);
      return withoutOptions(from.replace(pattern, ""), patterns);
    }
    return from;
  }

  const ownName = new RegExp(`^${declared.name}(?:${GAP}+|$)`, "i");
  const before = withoutOptions(oneLine(text), leading);
  if (!ownName.test(before)) {
    const forgotten = before === "" && isCounted() && /[:=]/.test(text);
    const query = WORDS.commandFirst({ command, word: declared.name });
    return forgotten ? { query, examples } : undefined;
  }
  const rest = withoutOptions(withoutOptions(before.replace(ownName, ""), leading), trailing);
  const courses = rest.split(rest.includes("->") ? "->" : " to ").length - 1;

  if (listMark.test(rest) || courses > 1 || (courses === 1 && isCounted())) {
    const typed = rest.replace(listMark, "").replace(/^[ ;]+|[ ,;]+$/g, "");
    if (!typed) return { query: WORDS.addCourses, examples };
    given.push([list, QUOTED_LIST.exec(typed)?.[1] ?? typed]);
  } else if (time && courses === 0 && TIME_OF_DAY.test(rest)) {
    given.push([time, unquoted(rest)]);
  } else if (rest && (isCounted() || LOOKS_LIKE_AN_OPTION.test(rest))) {
    const options = Object.keys(declared.options).join(", ");
    return { query: WORDS.notAnOption({ command, typed: rest, options }), examples };
  } else if (rest) return undefined;

  const names = given.map(([name]) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) return { query: WORDS.optionTwice({ option: twice }) };
  return commandOf(declared, Object.fromEntries(given));
}

function spellingsOf({ options }: Declaration, name: string): string[] {
  return [name, ...(options[name]?.alsoCalled ?? [])];
}

/** The text as typed, with one kind of arrow, and a semicolon for each line break. */
function oneLine(text: string): string {
  return tokensOf(text.trim().replace(/\s*\n\s*/g, "; "))
    .map(({ kind, typed }) => (kind === "arrow" ? " ->" : typed))
    .join("")
    .trim();
}
