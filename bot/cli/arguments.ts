import { InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { Strategy } from "../../core/racers/hop.ts";
import { tidyTitle } from "../../core/wiki/titles.ts";
import { InputError } from "../settings.ts";

export const Mode = z.enum(["classic", "riddle"]);
export type Mode = z.infer<typeof Mode>;

export function racerOption(): Option {
  return new Option(
    "--racer <names>",
    "jev, chat, chat:MODEL, scout, several with commas, or all (default: jev, or scout with no key)",
  ).argParser((typed: string, earlier?: string) => (earlier ? `${earlier},${typed}` : typed));
}

export function modeOption(): Option {
  return oneOf(
    "--mode <mode>",
    "in a riddle, racers get a clue in place of the target",
    Mode.options,
  );
}

export function strategyList(typed: string): Strategy[] {
  const words = typed.toLowerCase().match(/[^\s,;+"']+/g);
  const named = Strategy.array().safeParse(words).data;
  if (!named) throw new InvalidArgumentError("Choose full or first255, or both with a comma.");
  return [...new Set(named)];
}

export function seedText(typed: string): string {
  if (typed.trim() === "") throw new InvalidArgumentError("Give a number or a word.");
  return typed.trim();
}

export function upTo(most: number): (typed: string) => number {
  return (typed) => {
    const number = wholeNumber(typed);
    if (number > most) throw new InvalidArgumentError(`Give ${most} at most.`);
    return number;
  };
}

/** An option with a few values, in any letter case. The first is the default. */
export function oneOf(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description)
    .choices(values)
    .default(values[0])
    .argParser((typed) => {
      const value = typed.trim().toLowerCase();
      if (!values.includes(value)) throw new InvalidArgumentError(`Choose ${values.join(" or ")}.`);
      return value;
    });
}

export function twoTitles(words: readonly string[]): [string, string] {
  const [start = "", target = ""] = words;
  if (words.length > 2) {
    throw new InputError(
      `A race takes two titles, and this is ${words.length}. Put a title with spaces in quotes: wikirace "New York City" Moon`,
    );
  }
  if (!tidyTitle(start) || !tidyTitle(target)) {
    throw new InputError(
      "A race needs a start and a target: wikirace Coffee Napoleon\nFor the other commands, see wikirace --help.",
    );
  }
  return [start, target];
}

export function wholeNumber(typed: string): number {
  if (!/^\s*0*[1-9]\d*\s*$/.test(typed)) {
    throw new InvalidArgumentError("Give a whole number from 1 up.");
  }
  return Number(typed);
}

export function amountUsd(typed: string): number {
  const amount = /^\s*\$?(\d+(?:\.\d*)?|\.\d+)\s*$/.exec(typed)?.[1];
  if (amount === undefined) throw new InvalidArgumentError("Give dollars, such as 0.5.");
  return Number(amount);
}
