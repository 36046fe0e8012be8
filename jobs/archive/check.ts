import { createHash } from "node:crypto";
import { explain, fold } from "../../core/games/index.ts";
import { FORMAT, NewerFormat } from "../../core/games/upgrade.ts";
import { spaceOf } from "../../core/place.ts";
import { jobsOf } from "../games/index.ts";
import { Entry, SpaceName } from "./records.ts";

/** A file's lines from its start, each time that it is called. */
export type Lines = () => AsyncIterable<Uint8Array>;

/** The file is damaged, or would overwrite something. Nothing has been changed. */
export class ImportRefused extends Error {
  override readonly name = "ImportRefused";
}

/** What a sound file holds. */
export interface Contents {
  /** Of its records, so that an import that is run again is known for the same one. */
  readonly digest: string;
  /** Each space, with its counted races in order. */
  readonly ledgers: ReadonlyMap<string, readonly string[]>;
}

const UTF8 = new TextDecoder("utf-8", { fatal: true });

function damaged(line: number, why: string): ImportRefused {
  return new ImportRefused(`Line ${line}: ${why}`);
}

/** Each record, with the number of its line. */
export async function* entriesIn(lines: Lines): AsyncGenerator<[Entry, number]> {
  let line = 0;
  for await (const bytes of lines()) {
    const entry = atLine(++line, () => readEntry(bytes));
    if (entry) yield [entry, line];
  }
}

function atLine<T>(line: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw damaged(line, explain(error));
  }
}

function readEntry(bytes: Uint8Array): Entry | undefined {
  let written: Readonly<Record<string, unknown>> | null;
  try {
    const text = UTF8.decode(bytes).trim();
    if (text === "") return undefined;
    written = JSON.parse(text);
  } catch (error) {
    throw new Error(
      error instanceof SyntaxError
        ? "This is not a whole line of JSON. Use the file as wikirace export wrote it."
        : "This is not UTF-8. Save the file as UTF-8, as wikirace export wrote it.",
    );
  }
  // A later release's header may differ in other ways too, and this is the one to tell.
  const format = written?.record === "header" ? Number(written.format) : FORMAT;
  if (format > FORMAT) throw new NewerFormat("The file", format);
  return Entry.parse(written);
}

/** Reads the whole file, and refuses it at the first line that is wrong. */
export async function checkFile(lines: Lines): Promise<Contents> {
  const hash = createHash("sha256");
  const firstLines = new Map<string, number>();
  const ledgers = new Map<string, string[]>();
  const resultSpaces = new Map<string, string>();
  let records = 0;
  let lastLine = 0;

  function ledgerOf(space: string): string[] {
    const ledger = ledgers.get(space) ?? [];
    ledgers.set(SpaceName.parse(space), ledger);
    return ledger;
  }

  /** Notes what a record adds, and gives the names that no other record may have. */
  function take(entry: Entry): string[] {
    if (firstLines.has("the end")) throw new Error("This comes after the export's last line.");
    if (records === 0 && entry.record !== "header") throw new Error("The header is missing.");
    if ("space" in entry) ledgerOf(entry.space);
    switch (entry.record) {
      case "header":
        return ["the header"];
      case "game": {
        const { game } = fold(entry.events);
        const space = spaceOf(game.place);
        ledgerOf(space);
        if (jobsOf(game).credit?.(game)) resultSpaces.set(game.id, space);
        return [`game ${game.id}`];
      }
      case "space":
        return [`space ${entry.space}`];
      case "player":
        return [`user ${entry.user}`, `player ${entry.player}`].map(
          (who) => `${who} of ${entry.space}`,
        );
      case "openings":
        return [`the openings of player ${entry.player} of ${entry.space}`];
      case "seen":
        return [`${entry.course} of ${entry.space}`];
      case "result":
        if (resultSpaces.get(entry.race) !== entry.space) {
          throw new Error(
            `No earlier line holds a race ${entry.race} with a result in this space.`,
          );
        }
        ledgerOf(entry.space).push(entry.race);
        return [`the result of race ${entry.race}`];
      case "moderation":
        return [`the moderation of ${entry.space}`];
      case "presence":
        return [`the presence of ${entry.part}`];
      case "end":
        if (entry.records === records - 1) return ["the end"];
        throw new Error(`The export had ${entry.records} records, and ${records - 1} are here.`);
    }
  }

  for await (const [entry, line] of entriesIn(lines)) {
    for (const name of atLine(line, () => take(entry))) {
      const first = firstLines.get(name);
      if (first) throw damaged(line, `This repeats ${name}, from line ${first}.`);
      firstLines.set(name, line);
    }
    hash.update(JSON.stringify(entry));
    records++;
    lastLine = line;
  }
  if (records === 0) throw damaged(1, "The file is empty.");
  if (!firstLines.has("the end")) throw damaged(lastLine, "The file is cut short after this line.");
  return { digest: hash.digest("hex"), ledgers };
}
