import { z } from "zod";
import type { Declaration, Option } from "./declaration.ts";
import { COMMANDS, type Command, commandOf } from "./table.ts";

/** The page has no people, roles or channels to name, and schedules nothing. */
const SHAPES: Readonly<Partial<Record<Option["kind"], z.ZodType<string | boolean>>>> = {
  text: z.string(),
  title: z.string(),
  courses: z.string(),
  number: z.string(),
  flag: z.boolean(),
};

type CommandShape = z.ZodObject<{ name: z.ZodLiteral<string> }>;

/** The JSON of each command that the page may send. Fields that it may not give are dropped. */
function pageCommands(): CommandShape[] {
  return COMMANDS.filter(({ onPage }) => onPage !== false).map(shapeOf);
}

/** Any one of `pageCommands`. */
export const PageCommand: z.ZodType<Command> = z
  // The table is not empty.
  .discriminatedUnion("name", pageCommands() as [CommandShape])
  .transform((given) => commandOf(given, given));

function shapeOf({ name, options, onPage }: Declaration): CommandShape {
  const fields = Object.entries(options).flatMap(([option, { kind, required }]) => {
    const shape = SHAPES[kind];
    if (!shape || (onPage && !onPage.includes(option))) return [];
    return [[option, required ? shape : shape.optional()] as const];
  });
  return z.object({ ...Object.fromEntries(fields), name: z.literal(name) });
}
