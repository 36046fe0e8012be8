import { DateTime } from "luxon";
import {
  type Block,
  type Button,
  buttons,
  type Card,
  type Line,
  text,
} from "../../../cards/card.ts";
import { type BoardClick, writeClick } from "../../../cards/click.ts";
import { count, duration } from "../../../format.ts";
import { hasChannel } from "../../../place.ts";
import { bold, type Text } from "../../../words/text.ts";
import { whenElapsed } from "../../clock.ts";
import { CALL_TIME_AFTER_MS, LAST_CALL_MS, timeLimitMs } from "../deadlines.ts";
import { isHalfDone, takesLatecomers } from "../entries.ts";
import { isPlayed, rulesOf } from "../kinds.ts";
import { isLate, isRunning } from "../race.ts";
import type { SeenRace, SeenRun } from "../sealing.ts";
import {
  countdown,
  listOf,
  mention,
  nameOf,
  PANEL_LABEL,
  playerName,
  rivalNames,
  type ViewContext,
} from "./pieces.ts";

/** What an open race asks of its channel: to join, to wait, or to hurry. */

/** Discord notifies at most 100 people a message. The board has room for fewer. */
const MENTIONS = { board: 30, message: 100 };

/** A board that was up this soon keeps the times that it was posted with, which saves an edit. */
const PROMPT_MS = 3000;

export function boardButtons(race: SeenRace): Button[] {
  const { joinable, round, waitingFor } = race;
  const { joinMs, realTime } = rulesOf(race);
  const button = (label: string, verb: BoardClick["do"], primary = false): Button => ({
    label,
    click: writeClick({ do: verb, game: race.id }),
    ...(primary && { style: "primary" }),
  });
  const calling = callTimeButtons(race);
  if (round) return [playButton(round.match), ...calling];
  const awaited =
    race.opponent !== undefined && !race.runs.some(({ runner }) => runner === race.opponent);
  return [
    (joinable || takesLatecomers(race)) && button("Join", "join", joinable),
    joinable && joinMs !== undefined && button("Go", "go"),
    isPlayed(race) && button(PANEL_LABEL, "move", !joinable),
    joinable && awaited && button("Decline", "decline"),
    race.daily && hasChannel(race) && button("Remind me", "remind"),
    realTime && !isPlayed(race) && waitingFor.length > 0 && button("Cancel", "cancel"),
    ...calling,
  ].filter((offered) => typeof offered === "object");
}

export function playButton(match: string): Button {
  return { label: "Play", click: writeClick({ do: "play", match, n: 0 }), style: "primary" };
}

export function callTimeButtons(race: SeenRace): Button[] {
  const open =
    !race.closed && !race.joinable && rulesOf(race).realTime && race.timeCalledAt === undefined;
  const offered =
    open && timeLimitMs(race) > CALL_TIME_AFTER_MS + LAST_CALL_MS && isHalfDone(contenders(race));
  return offered ? [{ label: "Call time", click: writeClick({ do: "call", game: race.id }) }] : [];
}

export function invitationBlocks(race: SeenRace, at: ViewContext): Block[] {
  const lines =
    race.closesAt === undefined
      ? [...liveLines(race, at), ...clockLines(race)]
      : dayLines(race, race.closesAt, at);
  const reminded = race.daily?.remind?.slice(0, MENTIONS.board) ?? [];
  if (reminded.length > 0) lines.push(reminderLine(reminded, at));
  return lines.length > 0 ? [text(...lines)] : [];
}

/** When the players' time is up, if that is soon enough to matter. Not while the clocks stand. */
export function clockLines(race: SeenRace): Line[] {
  const { round, timeCalledAt, waitingFor } = race;
  if (waitingFor.length > 0) return [];
  if (timeCalledAt !== undefined) {
    const endsAt = whenElapsed(race, timeCalledAt, LAST_CALL_MS);
    return [
      [
        "⏱️ ",
        bold("Time is called."),
        " The race closes ",
        countdown(endsAt, `within ${duration(LAST_CALL_MS)}`),
        ".",
      ],
    ];
  }
  return round ? [["⏱️ The round ends ", clockReads(race, round.limitMs), "."]] : [];
}

/** The reminders that the board has no room for. */
export function reminderCards(race: SeenRace, at: ViewContext): Card[] {
  const rest = race.daily?.remind?.slice(MENTIONS.board) ?? [];
  return Array.from({ length: Math.ceil(rest.length / MENTIONS.message) }, (_, i) => ({
    summary: "Today’s daily is up",
    blocks: [
      text(
        "Today’s daily is up.",
        reminderLine(rest.slice(i * MENTIONS.message, (i + 1) * MENTIONS.message), at),
      ),
      buttons({
        label: "Join",
        click: writeClick({ do: "join", game: race.id }),
        style: "primary",
      }),
    ],
  }));
}

function reminderLine(players: readonly string[], at: ViewContext): Line {
  return [
    "🔔",
    ...players.filter((id) => at.users?.has(id)).flatMap((id) => [" ", mention(id, at)]),
  ];
}

function liveLines(race: SeenRace, at: ViewContext): Line[] {
  const { joinMs } = rulesOf(race);
  if (joinMs === undefined) return [];
  if (race.joinable) {
    const press = [
      "Press ",
      bold(race.round ? "Play" : "Join"),
      ` within ${duration(joinMs)} to race ${rivalNames(race)}.`,
    ];
    return [[...press, " Reveals begin ", clockReads(race, joinMs), "."]];
  }
  const slow = contenders(race).filter((run) => isRunning(run) && run.moves === race.revealed);
  const names =
    slow.length > 3 ? count(slow.length, "player") : listOf(slow.map((run) => nameOf(run, at)));
  return [
    ...(slow.length > 0 ? [[`Waiting for ${names} to make hop ${race.revealed + 1}.`]] : []),
    ...(race.revealed > 0 && takesLatecomers(race) ? [["Joining now is practice."]] : []),
  ];
}

function dayLines(race: SeenRace, closesAt: number, at: ViewContext): Line[] {
  const { opponent, timeZone } = race;
  const closes = DateTime.fromMillis(closesAt, { zone: timeZone, locale: "en-GB" });
  const when: Text = {
    text: closes.toFormat("cccc HH:mm ZZZZ"),
    time: { at: closesAt, as: "date" },
  };
  const invited = race.joinable
    ? [opponent ? mention(opponent, at) : "Anyone", " can take this course. "]
    : [];
  const declined = race.declined && opponent ? [`${playerName(opponent, at)} declined. `] : [];
  return [[...invited, ...declined, "Routes stay sealed until it closes, on ", when, "."]];
}

/** The moment at which the race's clock will read `ms`. */
function clockReads(race: SeenRace, ms: number): Text {
  const { at, announcedAt = at } = race;
  const from = announcedAt - at < PROMPT_MS ? at : announcedAt;
  return countdown(whenElapsed(race, from, ms), `within ${duration(ms)}`);
}

function contenders({ runs }: SeenRace): SeenRun[] {
  return runs.filter((run) => run.racer === undefined && !isLate(run));
}
