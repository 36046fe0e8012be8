import { z } from "zod";

const Id = z.string().regex(/^[A-Za-z0-9]{1,32}$/);

const Name = z.string().regex(/^[A-Za-z0-9-]{1,32}$/);

const whole = z
  .string()
  .regex(/^\d{1,6}$/)
  .transform(Number);

const Click = z.union([
  /** On a public message, for whoever presses it. */
  z
    .tuple([
      z.enum([
        "join",
        "go",
        "move",
        "rematch",
        "reverse",
        "again",
        "cancel",
        "forfeit",
        "call",
        "time",
        "details",
        "decline",
        "remind",
        "attend",
        "absent",
        "share",
      ]),
      Id,
    ])
    .transform(([verb, game]) => ({ do: verb, game })),
  /** A further page of a race's details. */
  z.tuple([z.literal("runs"), Id, whole]).transform(([verb, game, n]) => ({ do: verb, game, n })),
  /** On one player's panel, at one hop. `n` is a link, a screen, a passage or a hop, as the verb needs. */
  z
    .tuple([
      z.enum([
        "pick",
        "win",
        "back",
        "unpick",
        "jump",
        "search",
        "stay",
        "quit",
        "yield",
        "watch",
        "pass",
        "look",
        "read",
        "section",
        "scan",
        "list",
      ]),
      Id,
      Id,
      whole,
      whole,
    ])
    .transform(([verb, game, player, hop, n]) => ({ do: verb, game, player, hop, n })),
  /** On a match's message. `n` is a team, counted from 1, how many races the match had opened, or 1 to confirm. */
  z
    .tuple([
      z.enum([
        "enter",
        "leave",
        "play",
        "next",
        "pause",
        "end",
        "finish",
        "encore",
        "host",
        "scores",
      ]),
      Id,
      whole,
    ])
    .transform(([verb, match, n]) => ({ do: verb, match, n })),
  /** On a leaderboard. Its period is written as it could be typed: `week`, `2027-01`, `champions`. */
  z
    .tuple([z.enum(["board", "post"]), Name, whole])
    .transform(([verb, period, page]) => ({ do: verb, period, page })),
  /** On a history: one player's or, with no id, the whole space's. */
  z
    .tuple([z.literal("history"), whole, Id.optional()])
    .transform(([verb, page, whose]) => ({ do: verb, page, whose })),
  /** Offers an admin's action, or confirms it. `on` is a game, a trace, a table or a page of the log. */
  z
    .tuple([
      z.enum(["admin", "confirm"]),
      z.enum(["void", "restore", "bar", "unbar", "export", "log"]),
      Name,
      Id.optional(),
    ])
    .transform(([verb, deed, on, whose]) => ({ do: verb, deed, on, whose })),
  z.tuple([z.literal("forget")]).transform(([verb]) => ({ do: verb })),
  /** On the help's two screens. */
  z.tuple([z.literal("rules")]).transform(([verb]) => ({ do: verb })),
  z.tuple([z.literal("commands")]).transform(([verb]) => ({ do: verb })),
  /** On the welcome. The help has "play" too. */
  z
    .tuple([z.literal("welcome"), z.enum(["play", "daily", "threads"])])
    .transform(([verb, step]) => ({ do: verb, step })),
  /** The list of modes, and a race in one of them. */
  z.tuple([z.literal("modes")]).transform(([verb]) => ({ do: verb })),
  z.tuple([z.literal("mode"), Id]).transform(([verb, mode]) => ({ do: verb, mode })),
]);

/** What a button or an option carries: ids and numbers, never titles. */
export type Click = z.infer<typeof Click>;
export type PanelClick = Extract<Click, { player: string }>;
export type MatchClick = Extract<Click, { match: string }>;
export type AdminClick = Extract<Click, { deed: string }>;
export type BoardClick = Exclude<Extract<Click, { game: string }>, PanelClick>;

export function writeClick(click: Click): string {
  if ("player" in click) return `${click.do}.${click.game}.${click.player}.${click.hop}.${click.n}`;
  if (click.do === "runs") return `${click.do}.${click.game}.${click.n}`;
  if ("game" in click) return `${click.do}.${click.game}`;
  if ("match" in click) return [click.do, click.match, click.n].join(".");
  if (click.do === "welcome") return `${click.do}.${click.step}`;
  if (click.do === "mode") return `${click.do}.${click.mode}`;
  if ("deed" in click)
    return [click.do, click.deed, click.on, click.whose].filter(Boolean).join(".");
  if (click.do === "history")
    return [click.do, click.page, ...(click.whose ? [click.whose] : [])].join(".");
  return "period" in click ? [click.do, click.period, click.page].join(".") : click.do;
}

/** For clicks that `writeClick` wrote, which need no checking. */
export function hasVerb(written: string, verb: Click["do"]): boolean {
  return written.split(".", 1)[0] === verb;
}

export function readClick(written: string): Click | undefined {
  return Click.safeParse(written.split(".")).data;
}
