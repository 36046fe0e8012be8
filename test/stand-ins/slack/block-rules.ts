import { z } from "zod";

const MAX_BLOCKS = { message: 50, modal: 100 };

/** Undocumented: longer messages are reported to fail with msg_blocks_too_long. */
const MAX_PROSE = 13_000;

const MENTION = /<(![a-z]|@[A-Z0-9])/;
const EMOJI_CODE = /:[\w+'-]+:/;

const id = z.string().min(1).max(255);
const url = z
  .string()
  .max(3000)
  .regex(/^https?:\/\/\S+$/);
const plain = (max: number) =>
  z
    .strictObject({
      type: z.literal("plain_text"),
      text: z
        .string()
        .max(max)
        .regex(/\S/, "is blank")
        .regex(/^[^<>]*$/, "has an unescaped < or >"),
      emoji: z.boolean().optional(),
    })
    .refine(({ text, emoji }) => emoji === false || !EMOJI_CODE.test(text), "would draw an emoji");
const distinct = (values: unknown[]) => {
  const given = values.filter((value) => value !== undefined);
  return new Set(given).size === given.length;
};

const Option = z.strictObject({ text: plain(75), value: z.string().min(1).max(150) });
const Button = z.strictObject({
  type: z.literal("button"),
  action_id: id,
  text: plain(75),
  value: z.string().min(1).max(2000).optional(),
  url: url.optional(),
  style: z.enum(["primary", "danger"]).optional(),
});
const StaticSelect = z
  .strictObject({
    type: z.literal("static_select"),
    action_id: id,
    placeholder: plain(150).optional(),
    options: z.array(Option).min(1).max(100),
    initial_option: Option.optional(),
  })
  .refine(({ options }) => distinct(options.map(({ value }) => value)), "repeats a value")
  .refine(
    ({ options, initial_option: initial }) =>
      !initial || options.some((option) => JSON.stringify(option) === JSON.stringify(initial)),
    "starts on an option that it lacks",
  );
const ExternalSelect = z.strictObject({
  type: z.literal("external_select"),
  action_id: id,
  placeholder: plain(150).optional(),
  min_query_length: z.int().min(0).optional(),
  initial_option: Option.optional(),
});

const style = z.strictObject({ bold: z.boolean() }).optional();
const DATE_FORMAT = /^([^{}]|\{(date(_num|_(long|short)(_pretty)?|_pretty)?|time(_secs)?|ago)\})+$/;
/** Mentions of a whole channel or workspace are refused. */
const Run = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text: z.string().min(1), style }),
  z.strictObject({ type: z.literal("link"), text: z.string().min(1), url, style }),
  z.strictObject({ type: z.literal("channel"), channel_id: z.string().regex(/^[CG]\w+$/) }),
  z.strictObject({ type: z.literal("user"), user_id: z.string().regex(/^[UW][A-Z0-9]+$/), style }),
  z.strictObject({ type: z.literal("usergroup"), usergroup_id: z.string().regex(/^S[A-Z0-9]+$/) }),
  z.strictObject({ type: z.literal("broadcast"), range: z.literal("here") }),
  z.strictObject({
    type: z.literal("date"),
    // In seconds. A time in milliseconds has more than ten digits.
    timestamp: z.int().min(0).max(9_999_999_999),
    format: z.string().regex(DATE_FORMAT),
    fallback: z.string().min(1),
    style,
  }),
]);
const Section = z.strictObject({
  type: z.literal("rich_text_section"),
  elements: z.array(Run).min(1),
});

const block = <Type extends string, Elements extends z.ZodType>(type: Type, elements: Elements) =>
  z.strictObject({ type: z.literal(type), block_id: id.optional(), elements });

/** The part of Block Kit that holds no markup. Any other block is refused. */
const Block = z.discriminatedUnion("type", [
  block("rich_text", z.array(Section).min(1)),
  block("context", z.array(plain(3000)).min(1).max(10)),
  block(
    "actions",
    z
      .array(z.discriminatedUnion("type", [Button, StaticSelect, ExternalSelect]))
      .min(1)
      .max(25)
      .refine((all) => distinct(all.map(({ action_id }) => action_id)), "repeats an action_id"),
  ),
  z.strictObject({
    type: z.literal("input"),
    block_id: id.optional(),
    label: plain(2000),
    optional: z.boolean().optional(),
    element: ExternalSelect,
  }),
]);
export type Block = z.infer<typeof Block>;
export type Option = z.infer<typeof Option>;

const Blocks = z
  .array(Block)
  .min(1)
  .refine((blocks) => distinct(blocks.map(({ block_id }) => block_id)), "repeats a block_id");

const View = z.strictObject({
  type: z.literal("modal"),
  callback_id: id.optional(),
  title: plain(24),
  close: plain(24).optional(),
  submit: plain(24).optional(),
  notify_on_close: z.boolean().optional(),
  private_metadata: z.string().max(3000).optional(),
  blocks: z.unknown(),
});
export type View = z.infer<typeof View> & { blocks: Block[] };

const Group = z.strictObject({ label: plain(75), options: z.array(Option).min(1) });
const Suggestions = z.union([
  z.strictObject({ options: z.array(Option) }),
  z.strictObject({ option_groups: z.array(Group).min(1).max(100) }),
]);
export type Suggestions = z.infer<typeof Suggestions>;

function faults(error: z.ZodError | undefined, what: string): string[] {
  return error?.issues.map(({ path, message }) => `${[what, ...path].join(".")}: ${message}`) ?? [];
}

/** Why Slack would refuse these blocks, or would show them other than as typed. */
export function violationsOf(blocks: unknown, surface: "message" | "modal"): string[] {
  const { data, error } = Blocks.safeParse(blocks);
  if (!data) return faults(error, "blocks");
  const prose = data.flatMap((block) => {
    if (block.type === "context") return block.elements.map(({ text }) => text);
    if (block.type !== "rich_text") return [];
    const runs = block.elements.flatMap(({ elements }) => elements);
    return runs.map(
      (run) => ("text" in run ? run.text : "") + (run.type === "link" ? run.url : ""),
    );
  });
  return [
    data.length > MAX_BLOCKS[surface] && `${data.length} blocks are too many for a ${surface}`,
    prose.join("").length > MAX_PROSE && "the blocks' text is too long",
  ].filter((fault) => fault !== false);
}

export function viewViolations(view: unknown): string[] {
  const { data, error } = View.safeParse(view);
  if (!data) return faults(error, "view");
  const found = violationsOf(data.blocks, "modal");
  const hasInput = !found.length && (data.blocks as Block[]).some(({ type }) => type === "input");
  return hasInput && !data.submit ? ["a view with an input has no submit button"] : found;
}

const Home = z.strictObject({
  type: z.literal("home"),
  blocks: z.unknown(),
  private_metadata: z.string().max(3000).optional(),
});

/** A Home tab has a modal's limits, and none of its title and buttons. */
export function homeViolations(view: unknown): string[] {
  const { data, error } = Home.safeParse(view);
  return data ? violationsOf(data.blocks, "modal") : faults(error, "view");
}

export function optionsIn(suggestions: Suggestions): Option[] {
  if ("options" in suggestions) return suggestions.options;
  return suggestions.option_groups.flatMap(({ options }) => options);
}

export function suggestionViolations(suggestions: unknown): string[] {
  const { data, error } = Suggestions.safeParse(suggestions);
  if (!data) return faults(error, "options");
  const options = optionsIn(data);
  return [
    options.length > 100 && "more than 100 options",
    !distinct(options.map(({ value }) => value)) && "options repeat a value",
    !distinct(options.map(({ text }) => text.text)) && "two options look alike",
  ].filter((fault) => fault !== false);
}

/** A new message, unlike an edit, can also unfurl links and have its notification formatted. */
export function messageViolations(message: Record<string, unknown>, isNew: boolean): string[] {
  const text = String(message.text ?? "");
  const off = (name: string) => String(message[name]) === "false";
  const linked = /https?:\/\//.test(JSON.stringify(message.blocks) + text);
  return [
    ...violationsOf(message.blocks, "message"),
    !text && "no notification text",
    text.length > 4000 && "the notification text is too long",
    MENTION.test(text) && "the notification pings",
    /@\w/.test(text) && message.parse !== "none" && "the notification may ping by name",
    EMOJI_CODE.test(text) && "the notification would draw an emoji",
    isNew && /[*_~`]/.test(text) && !off("mrkdwn") && "the notification would be formatted",
    isNew && linked && !(off("unfurl_links") && off("unfurl_media")) && "a link may unfurl",
  ].filter((fault) => fault !== false);
}
