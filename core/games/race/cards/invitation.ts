import { DateTime } from "luxon";
import {
  type Block,
  type Button,
  buttons,
  type Card,
  type Line,
  text,
} from "../../../cards/card.ts";
import { writeClick } from "../../../cards/click.ts";
import { count, duration } from "../../../format.ts";
import { bold, type Text } from "../../../words/text.ts";
import { whenElapsed } from "../../clock.ts";
import { LAST_CALL_MS } from "../deadlines.ts";
import { takesLatecomers } from "../entries.ts";
import { rulesOf } from "../kinds.ts";
import { raceButton } from "../offers.ts";
import type { PresentedRace } from "../present.ts";
import { isLate, isRunning } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import {
  countdown,
  listOf,
  mention,
  nameOf,
  playerName,
  rivalNames,
  type ViewContext,
} from "./pieces.ts";

/** What an open race asks of its channel: to join, to wait, or to hurry. */

/** Discord notifies at most 100 people a message. The board has room for fewer. */
const MENTIONS = { board: 30, message: 100 };

/** A board that was up this soon keeps the times that it was posted with, which saves an edit. */
const PROMPT_MS = 3000;

export function boardButtons(race: PresentedRace): Button[] {
  const row = race.offers.map(({ name }) => raceButton(race, name));
  return race.round ? [playButton(race.round.match), ...row] : row;
}

export function playButton(match: string): Button {
  return { label: "Play", click: writeClick({ do: "play", match, n: 0 }), style: "primary" };
}

export function callTimeButtons(race: PresentedRace): Button[] {
  return race.offers.flatMap(({ name }) => (name === "callTime" ? raceButton(race, name) : []));
}

export function invitationBlocks(race: PresentedRace, at: ViewContext): Block[] {
  const lines =
    race.closesAt === undefined
      ? [...liveLines(race, at), ...clockLines(race)]
      : dayLines(race, race.closesAt, at);
  const reminded = race.daily?.remind?.slice(0, MENTIONS.board) ?? [];
  if (reminded.length > 0) lines.push(reminderLine(reminded, at));
  return lines.length > 0 ? [text(...lines)] : [];
}

/** When the players' time is up, if that is soon enough to matter. Not while the clocks stand. */
export function clockLines(race: PresentedRace): Line[] {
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
export function reminderCards(race: PresentedRace, at: ViewContext): Card[] {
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

function liveLines(race: PresentedRace, at: ViewContext): Line[] {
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

function dayLines(race: PresentedRace, closesAt: number, at: ViewContext): Line[] {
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
function clockReads(race: PresentedRace, ms: number): Text {
  const { at, announcedAt = at } = race;
  const from = announcedAt - at < PROMPT_MS ? at : announcedAt;
  return countdown(whenElapsed(race, from, ms), `within ${duration(ms)}`);
}

function contenders({ runs }: PresentedRace): SeenRun[] {
  return runs.filter((run) => run.racer === undefined && !isLate(run));
}
