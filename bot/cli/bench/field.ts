import { count } from "../../../core/format.ts";
import type { Purse } from "../../../core/models/purse.ts";
import { MAX_OPTIONS } from "../../../core/models/question.ts";
import { modelOf, notReadyText, type RacerChoice } from "../../../core/racers/choice.ts";
import { RacerId, type Strategy } from "../../../core/racers/hop.ts";
import type { Racer } from "../../../core/racers/racer.ts";
import { english } from "../../../core/words/text.ts";
import { InputError, type Settings } from "../../settings.ts";
import { tell } from "../../terminal.ts";
import { DEFAULT_MODEL } from "../../wiring/chat-service.ts";
import { confirmModels } from "../../wiring/check-models.ts";
import { type ConnectedRacers, serverOf } from "../../wiring/racers.ts";
import { racerFields } from "../record.ts";
import { chooseRacers } from "../run.ts";
import type { BenchOptions } from "./options.ts";
import type { OutLine } from "./out-file.ts";
import type { BenchCourse, Scorecard } from "./summary.ts";

// Who is in a benchmark, and which of the races in its --out file are theirs.

interface Entry {
  readonly racers: ConnectedRacers;
  readonly settings: Settings;
  readonly options: BenchOptions;
  readonly earlier: readonly OutLine[];
}

/** What tells two racers of one name apart. */
type Setup = Pick<OutLine, "server" | "jevModel" | "maxOptions">;

/** One racer, with one strategy. */
interface Lane {
  readonly who: ReturnType<typeof racerFields>;
  readonly setup: Setup;
  /** Undefined when it is not set up here, and is known only from the file. */
  readonly racer: Racer | undefined;
  readonly card: Scorecard;
}

/** A report may name the racers in its file, whether or not they are set up now. */
export function chooseField(entry: Entry): readonly RacerChoice[] {
  const { racers, options, earlier } = entry;
  if (options.report === undefined) return chooseRacers(racers, options.racer);
  const kept = RacerId.options.filter((id) => earlier.some(({ racer }) => racer === id));
  const hasJev = [...kept, ...racers.available].includes("jev");
  const roster = {
    available: [...new Set([...(hasJev ? ["jev" as const] : []), ...racers.available, ...kept])],
    chatModel: plainChatModel(entry),
    chatModels: kept.includes("chat") ? ("any" as const) : racers.chatModels,
  };
  // "all" is what is set up, unless no model is.
  const isKeyless = !racers.decider && !racers.chatService;
  return chooseRacers(
    isKeyless ? roster : { ...roster, available: racers.available },
    options.racer,
  );
}

function plainChatModel({ racers, settings, earlier }: Entry): string | undefined {
  const kept = earlier.flatMap(({ model }) => model ?? []);
  const usual = kept.includes(DEFAULT_MODEL) ? DEFAULT_MODEL : kept[0];
  return racers.chatModel ?? settings.CHAT_MODEL ?? usual;
}

/** Each racer with each strategy. One with nothing left to run needs no server and no key. */
export async function enterField(
  entry: Entry,
  choices: readonly RacerChoice[],
  courses: readonly BenchCourse[],
  purse: Purse,
): Promise<Lane[]> {
  const lanesOf = (choice: RacerChoice): (Lane | undefined)[] =>
    entry.options.strategy.map((strategy) => laneOf(entry, choice, strategy, courses));
  const running = choices.filter((choice) =>
    lanesOf(choice).some((lane) => !lane || lane.card.runs.size < courses.length),
  );
  const problem = notReadyText(running, entry.racers);
  if (problem) throw new InputError(english(problem));
  await confirmModels(entry.racers, running, purse);
  // Made again, now that prices are known.
  const lanes = choices.flatMap(lanesOf).filter((lane) => lane !== undefined);
  for (const lane of lanes) tellOfOthers(entry, lane);
  return lanes;
}

function laneOf(
  entry: Entry,
  choice: RacerChoice,
  strategy: Strategy,
  courses: readonly BenchCourse[],
): Lane | undefined {
  const { racers, settings, options, earlier } = entry;
  const racer = racers.racer(choice, strategy);
  const jev = racer?.id === "jev" ? racers.decider : undefined;
  const source = racer
    ? {
        ...racerFields(racer, racers),
        server: serverOf(settings, racer.id),
        jevModel: jev?.modelId,
        maxOptions: jev?.maxOptions,
      }
    : latestLine(entry, choice, strategy);
  if (!source) return undefined;
  const { name, model, server, jevModel, maxOptions } = source;
  const who = { racer: source.racer, model, name, strategy };
  const setup = { server, jevModel, maxOptions };
  const own = earlier.filter((line) => isBy(line, who) && hasSetup(line, setup, settings));
  const label = name + (options.strategy.length > 1 ? ` (${strategy})` : "");
  return { who, setup, racer, card: { label, runs: recall(courses, own), unfinished: [] } };
}

/** The last race in the file by a racer that is not set up, going by what settings there are. */
function latestLine(entry: Entry, choice: RacerChoice, strategy: Strategy): OutLine | undefined {
  const { JEV_MODEL, JEV_MAX_OPTIONS } = entry.settings;
  const lines = entry.earlier.filter((line) => line.strategy === strategy);
  if (choice !== "jev") {
    const model = modelOf(choice) ?? plainChatModel(entry);
    return lines.findLast((line) => line.racer === "chat" && line.model === model);
  }
  const named = lines.filter(
    ({ racer, jevModel }) => racer === "jev" && (JEV_MODEL === undefined || jevModel === JEV_MODEL),
  );
  return named.findLast(({ maxOptions }) => maxOptions === JEV_MAX_OPTIONS) ?? named.at(-1);
}

function isBy(line: OutLine, { racer, name, strategy }: Lane["who"]): boolean {
  return line.racer === racer && line.name === name && line.strategy === strategy;
}

function hasSetup(line: OutLine, setup: Setup, { JEV_MODEL }: Settings): boolean {
  if (line.server !== setup.server) return false;
  if (line.jevModel === setup.jevModel) return line.maxOptions === setup.maxOptions;
  // A line that does not say how Jev was set up is taken for the default.
  return line.jevModel === undefined && JEV_MODEL === undefined && setup.maxOptions === MAX_OPTIONS;
}

function tellOfOthers({ earlier, settings, options }: Entry, { who, setup, card }: Lane): void {
  const others = earlier.filter((line) => isBy(line, who) && !hasSetup(line, setup, settings));
  if (others.length === 0) return;
  const how = who.racer === "jev" ? "JEV_MODEL, JEV_MAX_OPTIONS or server" : "server";
  tell(
    `Leaving out ${count(others.length, "race")} that ${card.label} ran with another ${how}. ${options.out} keeps them.`,
  );
}

/** A racer's earlier runs. A course that is listed twice takes two of them. */
function recall(
  courses: readonly BenchCourse[],
  lines: readonly OutLine[],
): Map<BenchCourse, OutLine> {
  const byEnds = new Map<string, OutLine[]>();
  for (const line of lines) {
    const ends = `${line.start}\n${line.target}`;
    byEnds.set(ends, [...(byEnds.get(ends) ?? []), line]);
  }
  return new Map(
    courses.flatMap((course) => {
      const line = byEnds.get(`${course.start}\n${course.target}`)?.shift();
      return line ? [[course, line]] : [];
    }),
  );
}
