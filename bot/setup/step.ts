import { readEachSetting, type Settings } from "../settings.ts";
import type { Values } from "./env-store.ts";

/** One of the things that `setup` asks about. */
export interface Step {
  readonly name: string;
  readonly question: string;
  /** What is in use, with no secret in it. */
  current(values: Values): string;
  /** What it could be changed to. */
  choices(values: Values): readonly Choice[];
}

interface Choice {
  readonly label: string;
  readonly hint?: string;
  /** The settings to change. Undefined when the person backs out. */
  run(values: Values): Promise<Values | undefined>;
}

/** Only these are read, so that a mistake in some other setting does not fail this check. */
export function settingsOf(values: Values, names: readonly string[], changes: Values): Settings {
  const kept = Object.fromEntries(names.map((name) => [name, values[name]]));
  return readEachSetting({ ...kept, ...changes });
}

export function unset(names: readonly string[]): Values {
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

/** The choice that turns a service off, if it is on. */
export function turnOff(values: Values, label: string, names: readonly string[]): Choice[] {
  return names.some((name) => values[name]) ? [{ label, run: async () => unset(names) }] : [];
}
