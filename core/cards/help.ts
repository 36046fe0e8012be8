import { PANEL_LABEL } from "../games/race/cards/pieces.ts";
import type { Platform } from "../place.ts";
import { bold } from "../words/text.ts";
import { type Card, heading, type Line, note, text } from "./card.ts";

/** How a command is typed: Slack has one, and Discord one for each. */
export function commandName(platform: Platform, name: string): string {
  if (platform === "slack") return `/race ${name}`;
  return ["settings", "cancel", "forget", "help"].includes(name) ? `/race-${name}` : `/${name}`;
}

export function help(platform: Platform, rival: string, source: string): Card {
  const slack = platform === "slack";
  const entry = (typed: string, does: string): Line => [bold(typed), ` · ${does}`];
  const named = (name: string, does: string): Line => entry(commandName(platform, name), does);
  return {
    summary: "How to play wikirace",
    blocks: [
      heading("How to play"),
      text(
        `Get from one article to another by links alone, in fewer hops than ${rival}. A tie goes to you.`,
        `Pick links in your private panel. ${PANEL_LABEL} brings it back. Back costs a hop.`,
        "You see a rival’s hop only after making your own.",
      ),
      text(
        entry("/race", "a rated race on a random course"),
        entry(
          slack ? "/race New York -> Moon" : "/race start: target:",
          "a friendly on your own course",
        ),
        entry(slack ? "/race watch Coffee Napoleon" : "/race watch:True", `watch ${rival} run`),
        named("match", "a game night: rounds, points and a champion"),
        named("challenge", "play now; others have 24 hours to beat you"),
        named("daily", "today’s course, with streaks"),
        named("leaderboard", "the standings"),
        named("stats", "one player’s record"),
        named("ask", "a hunt for an answer, link by link"),
        named("cancel", "stop a race that you started"),
        named("settings", "for admins"),
        named("forget", "erase your data"),
      ),
      note(
        `Add rival:scout, rival:none, level:hard or lang:de to a race. Pages come from ${source}.`,
      ),
    ],
  };
}
