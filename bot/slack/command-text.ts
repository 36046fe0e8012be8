import type { Command } from "../../commands/command.ts";
import { type Declaration, type Given, optionsOfKind } from "../../commands/table/declaration.ts";
import { COMMANDS, commandOf } from "../../commands/table/table.ts";
import { commandName } from "../../core/cards/help.ts";
import { foldText } from "../../core/fold-text.ts";
import { type LookUp, readCourse } from "./course-text.ts";
import { readCourses } from "./courses-text.ts";
import { pointToCommand } from "./near-command.ts";
import { flagAt, type Query, readPlain, readSetting } from "./option-text.ts";
import {
  asTyped,
  hasArrow,
  mentionsIn,
  type Token,
  tokensOf,
  withMentionsKept,
  withoutMentions,
} from "./tokens.ts";
import { QUERY_WORDS as WORDS } from "./words.ts";

/** Room for two pasted addresses, whose titles may be percent-encoded. */
export const MAX_TEXT_LENGTH = 2000;

/** What people type when they want help. In quotes, or beside an arrow, each is still a title. */
const ASKS_FOR_HELP =
  /^(\?+|--?h|(--?|\/)?(help( me| please)?|(the |game )?rules?|instructions|usage|commands|options|info|about|guide|tutorial|faq|how( ?-?to(-| )?(play|use)?| do (i|you|we) play| (does (it|this) work|it works))?|what is this|give up|lobby)[?!.]*)$/i;

/** The same in the bot's other languages, with their words for its commands, whose names are English. */
const ASKS_ABROAD = new Set(
  `hilfe anleitung regeln befehle spielen beitreten abbrechen rangliste bestenliste statistik einstellungen tagesrennen
  ayuda reglas comandos jugar unirse cancelar clasificación estadísticas ajustes configuración
  aide règles commandes jouer rejoindre annuler classement statistiques réglages paramètres
  ajuda regras jogar entrar classificação estatísticas configurações
  ヘルプ 使い方 遊び方 ルール 参加 開始 中止 ランキング 成績 設定 デイリー`
    .split(/\s+/)
    .map(foldText),
);

type Table = readonly Declaration[];

/** Reads the text that follows /race. */
export async function readCommand(
  typed: string,
  lookUp: LookUp,
  table = COMMANDS,
): Promise<Command | Query> {
  if (typed.length > MAX_TEXT_LENGTH) return { query: WORDS.tooLong({ most: MAX_TEXT_LENGTH }) };
  const text = unwrapped(typed);
  const read = await readText(text, lookUp, table);
  const declared = "name" in read && table.find(({ name }) => name === read.name);
  if (!declared) return read;
  const mentioning = optionsOfKind(declared, "role", "mentions").filter((name) => name in read);
  if (mentioning.length === 0) return read;
  // A mention reads as its name in any other option, so these need a second reading.
  const kept = Object.entries(await readText(withMentionsKept(text), lookUp, table));
  return { ...read, ...Object.fromEntries(kept.filter(([name]) => mentioning.includes(name))) };
}

/** Whether the reply may be a panel. A trigger cannot wait for the titles to be looked up. */
export function opensPanel(typed: string, table = COMMANDS): boolean {
  if (typed.length > MAX_TEXT_LENGTH) return false;
  const text = unwrapped(typed);
  const tokens = tokensOf(text, sharedOptions(table));
  const declared = calledAlone(tokens, table) ?? commandIn(text, tokens, table) ?? bare(table);
  const flag = flagAt(declared, leadingWords(tokens)[0]);
  return declared.opensPanel?.(flag ? { [flag]: true } : {}) ?? false;
}

/** An example that is copied from the help brings its code marks along, or a second "/race". */
function unwrapped(typed: string): string {
  return typed
    .trim()
    .replace(/^(`{1,3})([^`]+)\1$/, "$2")
    .replace(/^\/race(\s+|$)/i, "");
}

async function readText(text: string, lookUp: LookUp, table: Table): Promise<Command | Query> {
  const shared = sharedOptions(table);
  const tokens = tokensOf(text, shared);
  const alone = calledAlone(tokens, table);
  if (alone) return commandOf(alone, {});
  const listing = coursesIn(text, table) ?? settingIn(text, tokens, table);
  if (listing) return listing;

  const race = bare(table);
  // A lone "speed" is that mode, and no race to Speed.
  const mode = asTyped(tokens).toLowerCase();
  if (race.options.mode?.choices?.some(({ value }) => value === mode))
    return commandOf(race, { mode });
  const asRace = (): Promise<Command | Query> =>
    readCourse(race, race, tokensOf(text, shared, race), {}, lookUp);
  const declared = commandIn(text, tokens, table);
  if (!declared && hasArrow(tokens)) return asRace();
  if (!declared) {
    const read = actionsOf(tokens, table) ?? (await asRace());
    if ("query" in read) return read;
    return (await pointToCommand(tokensOf(text, shared, race), read, lookUp, table)) ?? read;
  }

  const slots = optionsOfKind(declared, "person");
  const people = slots.length > 0 ? mentionsIn(text) : [];
  if (people.length > slots.length) {
    const command = commandName("slack", declared.name);
    return { query: WORDS.tooManyPeople({ most: slots.length, command }) };
  }
  const named: Given = Object.fromEntries(people.map((person, i) => [slots[i], person]));
  const own = tokensOf(people.length > 0 ? withoutMentions(text) : text, shared, declared);
  if (declared.syntax === "course") return readCourse(declared, race, own, named, lookUp);

  const isSetting = declared.syntax === "setting";
  const rest = withoutName(own, declared);
  const read = isSetting ? readSetting(declared, asTyped(rest)) : readPlain(declared, rest, named);
  // A question mark, a setting, or an option that no race has shows that an arrow joins no titles.
  const certain =
    "name" in read &&
    (isSetting || /[?？]/.test(text) || own.some(({ name }) => name && !(name in race.options)));
  // In a question, a bare > is "greater than".
  return certain || !hasArrow(own.filter((token) => token.text !== ">")) ? read : asRace();
}

/** The command that needs no word after /race. */
function bare(table: Table): Declaration {
  const race = table.find(({ name }) => commandName("slack", name) === "/race");
  if (!race) throw new Error("No command is declared for a bare /race.");
  return race;
}

/** The options that are known by name in any command, so that a misplaced one is no title. */
function sharedOptions(table: Table): string[] {
  return table
    .filter(({ syntax }) => syntax === undefined || syntax === "course")
    .flatMap((declared) =>
      optionsOfKind(declared, "text").filter((name) => !declared.options[name]?.unnamed),
    );
}

/** The command that a lone word sounds like, when it is not simply that command's name. */
function calledAlone(tokens: readonly Token[], table: Table): Declaration | undefined {
  const typed = asTyped(tokens).normalize("NFKC").toLowerCase();
  const alone = typed.replace(/^[/¿¡]?(race-|my )?| ?[?!.]{1,3}$/g, "");
  const word = ASKS_FOR_HELP.test(typed) || ASKS_ABROAD.has(foldText(alone)) ? "help" : alone;
  const named = table.find(({ name }) => name === word);
  const needsMore = Object.values(named?.options ?? {}).some(({ required }) => required);
  if (needsMore || table.some(({ name }) => name.startsWith(`${word} `))) return undefined;
  return named ?? table.find(({ alsoCalled }) => alsoCalled?.includes(word));
}

/** The command that the text names. "Race" and "Match Point" may begin a course. */
function commandIn(text: string, tokens: readonly Token[], table: Table): Declaration | undefined {
  const leading = `${leadingWords(tokens).join(" ")} `;
  return table.find((declared) =>
    declared.syntax === "courses"
      ? readCourses(declared, text) !== undefined
      : declared !== bare(table) && leading.startsWith(`${declared.name} `),
  );
}

function coursesIn(text: string, table: Table): Command | Query | undefined {
  return table
    .map((declared) => (declared.syntax === "courses" ? readCourses(declared, text) : undefined))
    .find(Boolean);
}

/** A setting with its command left out, where no title could be meant: "ban @ann", "hop-limit 8". */
function settingIn(
  text: string,
  tokens: readonly Token[],
  table: Table,
): Command | Query | undefined {
  const [word = ""] = leadingWords(tokens);
  const declared = table.find(
    ({ syntax, options }) => syntax === "setting" && Object.hasOwn(options, word),
  );
  const certain = word.includes("-") || /(^|\s|<)[@#]\S/.test(text);
  return declared && certain ? readSetting(declared, asTyped(tokens)) : undefined;
}

/** Lists what can follow the first word of commands that have two. */
function actionsOf(tokens: readonly Token[], table: Table): Query | undefined {
  const [command = ""] = leadingWords(tokens);
  const examples = table.flatMap(({ name }) =>
    name.startsWith(`${command} `) ? commandName("slack", name) : [],
  );
  return examples.length > 0 ? { query: WORDS.whichAction({ command }), examples } : undefined;
}

function leadingWords(tokens: readonly Token[]): string[] {
  return tokens
    .filter(({ kind }) => kind !== "option")
    .slice(0, 2)
    .map(({ kind, text }) => (kind === "plain" ? text.toLowerCase() : ""));
}

function withoutName(tokens: readonly Token[], { name }: Declaration): Token[] {
  const words = tokens.filter(({ kind }) => kind !== "option").slice(0, name.split(" ").length);
  return tokens.filter((token) => !words.includes(token));
}
