import type { Command } from "commander";
import { InputError, type Settings } from "../settings.ts";

type Run = (command: (settings: Settings) => Promise<unknown>) => Promise<void>;

/** Adds the commands of wikis on disk, to a program that has `race`. */
export function addSnapshotCommands(program: Command, launch: Run): void {
  const route = program
    .command("route")
    .description("print a shortest route, on a snapshot, a pack or the practice wiki")
    .usage("[options] <start> <target>")
    .option("--json", "print the route as JSON");
  onTwoWords(program, route, (start, target) =>
    launch(async (settings) =>
      (await import("./route.ts")).printRoute(settings, { start, target }, route.opts().json),
    ),
  );

  const snapshot = program
    .command("snapshot")
    .description("get a Kiwix file of Wikipedia and index it: snapshot add wikipedia_en_top")
    .usage("add <file, address or catalogue name>");
  // A forgotten source must not start a race from Snapshot to Add, which may cost money.
  snapshot.hook("preAction", ({ args }) => {
    if (isAdd(args[0]) && (args[1]?.startsWith("--") ?? true)) throw misused(snapshot);
  });
  onTwoWords(program, snapshot, async (verb, source) => {
    if (!isAdd(verb)) throw misused(snapshot);
    await launch(async (settings) =>
      (await import("../setup/add-snapshot.ts")).addSnapshot(settings, source),
    );
  });
}

function isAdd(word: string | undefined): boolean {
  return word?.toLowerCase() === "add";
}

function misused(command: Command): InputError {
  return new InputError(
    `Usage: wikirace ${command.name()} ${command.usage()}\nPut anything with spaces in quotes.`,
  );
}

/** A command's name is also a title. With only one word after it, it is the start of a race. */
function onTwoWords(
  program: Command,
  command: Command,
  act: (first: string, second: string) => Promise<void>,
): void {
  command
    .argument("[words...]")
    .allowUnknownOption()
    .action(async (given: string[]) => {
      const race = program.commands.find((each) => each.name() === "race");
      const takesValue = (flag?: string): boolean =>
        race?.options.some(({ long, required }) => required && long === flag) ?? false;
      const words = given.filter((word, at) => !/^--./.test(word) && !takesValue(given[at - 1]));
      if (words.length === 1) return void (await race?.parseAsync(program.args, { from: "user" }));
      const [first, second, ...more] = given;
      if (first === undefined || second === undefined || more.length > 0) throw misused(command);
      await act(first, second);
    });
}
