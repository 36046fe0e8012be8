import { z } from "zod";
import { Aliases, type FrozenPage } from "../../core/course/course.ts";
import { Id, Instant } from "../../core/games/events.ts";
import { SpaceSettings } from "../../core/games/space-settings.ts";
import { FORMAT } from "../../core/games/upgrade.ts";
import { Platform } from "../../core/place.ts";
import { AdminAction } from "../../core/standings/moderation.ts";
import type { SectionPart } from "../../core/wiki/wiki.ts";
import { SECTION_WORDS } from "../../core/wiki/words.ts";
import { DeliveryRecord } from "../delivery/receipts.ts";
import { upgradeReceipts } from "../upgrade/receipts.ts";

/** It becomes part of keys, and of the pattern by which a space's data is erased. */
export const SpaceName = z
  .string()
  .regex(new RegExp(`^(${Platform.options.join("|")}):[\\w.-]+$`), "Not a space's name");

export const PresencePart = z.enum([...Platform.options, "worker"]);

const KnownFormat = z.int().min(1).max(FORMAT);

const titles = z.array(z.string());

const Part = z.custom<SectionPart>((part) => Object.hasOwn(SECTION_WORDS, String(part)));

const Page = z.strictObject({
  title: z.string(),
  lead: z.string(),
  sections: z.array(
    z.strictObject({ name: z.string(), part: Part.exactOptional(), links: titles }),
  ),
  ambiguous: titles,
  toTarget: titles,
}) satisfies z.ZodType<FrozenPage>;

export const PinnedPages = z.strictObject({
  aliases: Aliases,
  pages: z.array(Page),
  /** Other titles that have led to those pages. */
  redirects: z.array(z.strictObject({ from: z.string(), to: z.string() })),
});
export type PinnedPages = z.infer<typeof PinnedPages>;

/** Only those that an admin has set, so that the rest go on following the defaults. */
const Settings = z.partialRecord(SpaceSettings.keyof(), z.unknown()).check((given) => {
  for (const { path, message } of SpaceSettings.safeParse(given.value).error?.issues ?? []) {
    given.issues.push({ code: "custom", input: given.value, path, message });
  }
});

/** One line of an export. What follows from a log, such as claims, standings and history, is not written. */
export const Entry = z.discriminatedUnion("record", [
  z.strictObject({ record: z.literal("header"), format: KnownFormat, at: Instant }),
  z.strictObject({
    record: z.literal("game"),
    events: z.array(z.looseObject({ v: KnownFormat })).min(1),
    expiresAt: Instant.optional(),
    /** When it must next be looked at. Absent once nothing is left to do. */
    dueAt: z.number().optional(),
    pins: PinnedPages.optional(),
    receipts: z
      .record(z.string(), z.unknown())
      .transform(upgradeReceipts)
      .pipe(z.record(z.string(), DeliveryRecord))
      .optional(),
  }),
  z.strictObject({
    record: z.literal("space"),
    space: SpaceName,
    settings: Settings,
    lastDaily: z.strictObject({ day: z.int(), game: Id }).optional(),
    /** The same for the channels that have their own. */
    channelDailies: z
      .array(z.strictObject({ channel: z.string(), day: z.int(), game: Id }))
      .optional(),
    /** The race that the web page shows when it is opened. */
    latestRace: Id.optional(),
    forgivenDays: z.array(z.int()),
    morningAt: Instant.optional(),
    removalAt: Instant.optional(),
  }),
  z.strictObject({
    record: z.literal("player"),
    space: SpaceName,
    user: z.string(),
    player: Id,
    name: z.string(),
    reminded: z.literal(true).optional(),
    reads: z.literal(true).optional(),
  }),
  /** The courses that a player opened on the last day on which they opened any. */
  z.strictObject({
    record: z.literal("openings"),
    space: SpaceName,
    player: Id,
    date: z.iso.date(),
    courses: z.array(z.string()),
  }),
  z.strictObject({ record: z.literal("seen"), space: SpaceName, course: z.string() }),
  /** What a space's admins did. `barred` holds hashes of accounts, and `secret` is their key. */
  z.strictObject({
    record: z.literal("moderation"),
    space: SpaceName,
    actions: z.array(AdminAction),
    barred: z.array(z.string()),
    secret: z.string().optional(),
  }),
  /** A space's results are counted in the order of their lines. */
  z.strictObject({ record: z.literal("result"), space: SpaceName, race: Id }),
  /** When a part of the bot was last up, so that the move stops players' clocks like any outage. */
  z.strictObject({
    record: z.literal("presence"),
    part: PresencePart,
    lastAt: Instant,
    outages: z.array(z.strictObject({ from: z.int(), to: z.int() })),
  }),
  /** `records` is how many lie between the header and this. */
  z.strictObject({ record: z.literal("end"), records: z.int() }),
]);
export type Entry = z.infer<typeof Entry>;
export type EntryOf<Name extends Entry["record"]> = Extract<Entry, { record: Name }>;
