import { commandName } from "../../core/cards/help.ts";
import { clip } from "../../core/format.ts";
import { modesCard } from "../../core/games/race/cards/modes.ts";
import { type Kind, ModeName } from "../../core/games/race/kinds.ts";
import { MODES, modeOf, rulesFor } from "../../core/games/race/modes/index.ts";
import type { Mode, ModeWish } from "../../core/games/race/modes/mode.ts";
import { PACE_SECONDS } from "../../core/games/race/modes/speed/mode.ts";
import { tidyTitle } from "../../core/wiki/titles.ts";
import { joined, type Text } from "../../core/words/text.ts";
import type { Caller, Reply } from "../command.ts";
import { Refused } from "../refusals.ts";
import type { Option } from "../table/declaration.ts";
import { INPUT_WORDS, MODE_CHOICE_WORDS, TYPED_WORDS as TYPED } from "../table/words.ts";
import { MODE_OPTION_WORDS as WORDS } from "./words.ts";

// The options that choose a mode and shape it: how they are declared, and how they are read.

type Name = keyof typeof MODE_CHOICE_WORDS;

type Typed = Partial<Record<"mode" | "pace" | "question" | "target", string | undefined>>;

export const MODE_OPTIONS = {
  pace: { kind: "number", description: WORDS.pace(PACE_SECONDS), unit: TYPED.seconds },
  question: { kind: "text", description: WORDS.question },
} as const;

/** The `mode` option of a command that opens races of this kind, and takes `more` names of its own. */
export function modeOption(kind: Kind, ...more: readonly Name[]): Option & { kind: "text" } {
  const names = namesFor(kind, more);
  return {
    kind: "text",
    description: WORDS.mode({ modes: labelsOf(names) }),
    choices: names.map((value) => ({ value, label: MODE_CHOICE_WORDS[value] })),
  };
}

function labelsOf(names: readonly Name[]): Text {
  return joined(
    ", ",
    names.map((name) => MODE_CHOICE_WORDS[name]),
  );
}

function namesFor(kind: Kind, more: readonly Name[]): Name[] {
  return [
    "classic",
    ...ModeName.options.filter((name) => MODES[name].kinds.includes(kind)),
    ...more,
  ];
}

/** Undefined for the classic mode. */
export function readMode<const More extends Name = never>(
  kind: Kind,
  typed = "",
  ...more: readonly More[]
): ModeName | More | undefined {
  const name = tidyTitle(typed).normalize("NFKC").toLowerCase();
  if (name === "" || name === "classic") return undefined;
  const mode = ModeName.safeParse(name).data;
  const found = mode && MODES[mode].kinds.includes(kind) ? mode : more.find((one) => one === name);
  if (found) return found;
  const modes = labelsOf(namesFor(kind, more));
  throw refuse(
    "mode",
    mode ? WORDS.notHere({ mode, kind, modes }) : WORDS.notAMode({ typed: clip(typed, 40), modes }),
  );
}

/** The mode of a race or a challenge, with the options that go with it. */
export function readModeWish(kind: Kind, typed: Typed): ModeWish {
  const isGiven = (option: keyof Typed): boolean => tidyTitle(typed[option] ?? "") !== "";
  const question = isGiven("question") ? typed.question?.trim() : undefined;
  const mode = question && !isGiven("mode") ? modeTaking("question") : readMode(kind, typed.mode);
  for (const option of ["pace", "question"] as const) {
    if (isGiven(option) && !modeOf({ mode })?.options.includes(option))
      throw refuse(option, WORDS.goesWith({ option, mode: modeTaking(option) ?? "" }));
  }
  const paceMs = isGiven("pace") ? readPace(typed.pace) * 1000 : undefined;
  const wish = { mode, question, paceMs, knowsTarget: isGiven("target") };
  const { hostWatches, realTime } = rulesFor(kind, wish);
  if (hostWatches && !realTime) throw refuse("target", WORDS.challengeIsDrawn);
  return wish;
}

function modeTaking(option: Mode["options"][number]): ModeName | undefined {
  return ModeName.options.find((name) => MODES[name].options.includes(option));
}

/** As in "30", "30s" or "30 seconds". */
function readPace(typed = ""): number {
  const { least, most } = PACE_SECONDS;
  const seconds = Number(
    /^(\d+) ?(s|secs?|seconds?)?$/i.exec(tidyTitle(typed).normalize("NFKC"))?.[1],
  );
  if (seconds >= least && seconds <= most) return seconds;
  throw refuse(
    "pace",
    INPUT_WORDS.notInRange({ typed: clip(typed, 40), option: "pace", least, most }),
  );
}

function refuse(field: string, words: Text): Refused {
  return new Refused("bad-option", words, { field });
}

export function showModes({ place }: Caller): Reply {
  return { card: modesCard((mode) => `${commandName(place.platform, "race")} mode:${mode}`) };
}
