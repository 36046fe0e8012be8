import type { Button } from "../../cards/card.ts";
import { type BoardClick, writeClick } from "../../cards/click.ts";
import { type Offer, offered } from "../../cards/offer.ts";
import { hasChannel } from "../../place.ts";
import { CALL_TIME_AFTER_MS, LAST_CALL_MS, timeLimitMs } from "./deadlines.ts";
import { isHalfDone, takesLatecomers } from "./entries.ts";
import { isPlayed, rulesOf } from "./kinds.ts";
import { isLate, isRunning } from "./race.ts";
import type { SeenRace } from "./sealing.ts";
import { RACE_BUTTON_WORDS as LABELS } from "./words.ts";

const VERBS = {
  join: "join",
  go: "go",
  myPanel: "move",
  decline: "decline",
  remind: "remind",
  cancel: "cancel",
  callTime: "call",
  rematch: "rematch",
  reverse: "reverse",
  newCourse: "again",
} as const satisfies Record<string, BoardClick["do"]>;

export type RaceButton = keyof typeof VERBS;

/** What can be pressed on a race's board, and then on its result. */
export function offersIn(race: SeenRace, viewer: string | undefined): Offer<RaceButton>[] {
  const { joinable, opponent, round, runs } = race;
  const { joinMs, realTime } = rulesOf(race);
  const own = runs.find(({ runner }) => runner === viewer);
  if (race.closed) {
    // Until a race is settled it holds its course, and a rematch would be refused.
    const again = race.settled && !round;
    return offered(
      ["rematch", again, viewer],
      ["reverse", again, viewer],
      ["newCourse", again, viewer],
    );
  }
  const canCallTime =
    !joinable &&
    realTime &&
    race.timeCalledAt === undefined &&
    timeLimitMs(race) > CALL_TIME_AFTER_MS + LAST_CALL_MS &&
    isHalfDone(runs.filter((run) => run.racer === undefined && !isLate(run)));
  const callTime = ["callTime", canCallTime, own && !isRunning(own)] as const;
  if (round) return offered(callTime);
  const hosting = viewer !== undefined && viewer === race.starter;
  const invited = opponent === undefined || opponent === viewer;
  const awaited = opponent !== undefined && !runs.some(({ runner }) => runner === opponent);
  return offered(
    ["join", joinable || takesLatecomers(race), !own && invited],
    // On the page, a host who is running closes the joins by moving.
    ["go", joinable && joinMs, hosting && (hasChannel(race) || !(own && isRunning(own)))],
    // On the page, a player's panel is always open.
    ["myPanel", isPlayed(race), false],
    ["decline", joinable && awaited, false],
    ["remind", race.daily && hasChannel(race), true],
    ["cancel", realTime && !isPlayed(race) && race.waitingFor.length > 0, true],
    callTime,
  );
}

export function raceButton(race: Pick<SeenRace, "id" | "joinable">, name: RaceButton): Button {
  const leads = ["newCourse", race.joinable ? "join" : "myPanel"].includes(name);
  const click = writeClick({ do: VERBS[name], game: race.id });
  return { label: LABELS[name], click, ...(leads && { style: "primary" }) };
}
