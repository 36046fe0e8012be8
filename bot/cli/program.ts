import { Command, Option } from "commander";
import { LEVELS } from "../../core/course/level.ts";
import { PACKAGE } from "../../core/package.ts";
import { Strategy } from "../../core/racers/hop.ts";
import { checkContainer } from "../compose.ts";
import { InputError, type Settings } from "../settings.ts";
import { printable } from "../terminal.ts";
import {
  amountUsd,
  modeOption,
  oneOf,
  racerOption,
  seedText,
  strategyList,
  twoTitles,
  upTo,
  wholeNumber,
} from "./arguments.ts";
import { addSnapshotCommands } from "./snapshot-commands.ts";

/** Runs a command with the settings. A number that it gives is the exit code. */
type Launch = (command: (settings: Settings) => Promise<unknown>) => Promise<void>;

const MAX_COURSES = 10_000;
const MAX_JOBS = 256;

/** Every command and flag. Each command's code is loaded only when it runs. */
export function createProgram(launch: Launch): Command {
  const { description, version } = PACKAGE;
  const program = new Command("wikirace")
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError("See wikirace --help.")
    .addHelpText("after", '\nShort for race: wikirace Coffee "New York City"');

  program
    .command("serve")
    .description("run the bot, its workers and the race page")
    .addOption(oneOf("--role <role>", "the part that this process plays", ["all", "bot", "worker"]))
    .action(({ role }) =>
      launch(async (settings) => (await import("../wiring/serve.ts")).serve(settings, role)),
    );

  const race = withRacerOptions(program.command("race", { isDefault: true }))
    .description("race from one article to another")
    .usage("[options] <start> <target>")
    .argument("[titles...]", "the start and the target")
    .addOption(modeOption())
    .option("--json", "print one line of JSON for each racer")
    .action(async (titles: string[], options) => {
      if (program.args.length === 0) program.help({ error: true });
      const [start, target] = twoTitles(titles);
      await launch(async (settings) =>
        (await import("./race.ts")).race(settings, start, target, options),
      );
    });

  withRacerOptions(program.command("check"))
    .description("race from Coffee to Napoleon five times, and pass if three arrive")
    .action((options) =>
      launch(async (settings) => (await import("./check.ts")).check(settings, options)),
    );

  program
    .command("bench")
    .description("compare racers on the same courses")
    .addOption(racerOption())
    .addOption(
      new Option("--strategy <names>", "full, first255, or both with a comma")
        .default(["full"], "full")
        .argParser(strategyList),
    )
    .addOption(modeOption())
    .option("--courses <n>", "draw this many courses", upTo(MAX_COURSES))
    .option("--seed <text>", "the same seed and wiki give the same courses (default: 1)", seedText)
    .addOption(
      oneOf("--level <level>", "how hard the drawn courses are", LEVELS).default(undefined),
    )
    .addOption(
      new Option(
        "--pairs <file>",
        "or read them: CSV or TSV, with start and target columns",
      ).conflicts(["courses", "seed", "level"]),
    )
    .option("--limit <n>", "race only the first n courses", wholeNumber)
    .option("--jobs <n>", "how many races run at once", upTo(MAX_JOBS), 1)
    .option("--out <file>", "keep a line of JSON for each race, and skip those already there")
    .option("--report <file>", "write the comparison as one HTML page")
    .option("--max-cost <usd>", "the spending cap (default: DAILY_BUDGET_USD)", amountUsd)
    .option("--json", "print one line of JSON for each racer")
    .action((options) =>
      launch(async (settings) => (await import("./bench/bench.ts")).bench(settings, options)),
    );

  program
    .command("ask")
    .description("hunt for an answer, link by link")
    .argument("<question>", "the question, in quotes")
    .argument("[site]", "the site to search (default: the wiki)")
    .option("--pages <n>", "the most pages to read", wholeNumber)
    .option("--racer <name>", "who hunts: jev or scout (default: jev, or scout with no key)")
    .option("--trace", "show each page as it is read")
    .option("--json", "print the result as JSON")
    .allowExcessArguments()
    .action(async (question: string, site: string | undefined, options, { args }: Command) => {
      if (args.length > 2) {
        throw new InputError(
          'Put the question in quotes, and a title with spaces too: wikirace ask "Who built it?" "Eiffel Tower"',
        );
      }
      await launch(async (settings) =>
        (await import("./ask.ts")).askInTerminal(settings, question, site, options),
      );
    });

  addSnapshotCommands(program, launch);

  program
    .command("setup")
    .description("choose a wiki, and connect Jev, Discord and Slack, step by step")
    .usage(" ")
    .argument("[words...]")
    .allowUnknownOption()
    .action(async (words: string[]) => {
      if (words.length === 0) return (await import("../setup/setup.ts")).setup();
      // Setup is also a title, as in: wikirace setup Moon
      await race.parseAsync(program.args, { from: "user" });
    });

  program
    .command("doctor")
    .description("check each service with one real call, and say how to fix what fails")
    .action(() =>
      launch(async (settings) => (await import("../doctor/doctor.ts")).doctor(settings)),
    );

  program
    .command("check-container", { hidden: true })
    .action(() => launch(async (settings) => checkContainer(settings)));

  program
    .command("export")
    .description("write all races, settings and standings as JSON Lines")
    .argument("[file]", "where to write them, or - for standard output", "-")
    .action((file: string) =>
      launch(async (settings) => (await import("./export.ts")).exportTo(settings, file)),
    );

  program
    .command("import")
    .description("read an export, without overwriting anything")
    .argument("[file]", "the export, or - for standard input", "-")
    .action((file: string) =>
      launch(async (settings) => (await import("./import.ts")).importFrom(settings, file)),
    );

  return program;
}

function withRacerOptions(command: Command): Command {
  return command
    .addOption(racerOption())
    .addOption(oneOf("--strategy <name>", "how links are put to a racer", Strategy.options));
}
