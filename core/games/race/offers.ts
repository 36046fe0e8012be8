import type { Button } from "../../cards/card.ts";
import { type BoardClick, writeClick } from "../../cards/click.ts";
import { type Offer, offered } from "../../cards/offer.ts";
import { hasChannel } from "../../place.ts";
import { CALL_TIME_AFTER_MS, LIVE_RACE_MS, TIME_CALLED_MS } from "./deadlines.ts";
import { isHalfDone, takesPlayers } from "./entries.ts";
import { isPlayed, type RaceRules } from "./kinds.ts";
import { chooserOf } from "./modes/index.ts";
import { isLate, isRunning } from "./race.ts";
import type { SeenRace } from "./sealing.ts";
import { RACE_BUTTON_WORDS as LABELS } from "./words.ts";

const VERBS = {
  join: "join",
  // Whoever presses either gets what the race has for them by then.
  practise: "join",
  vote: "join",
  go: "go",
  myPanel: "move",
  decline: "decline",
  remind: "remind",
  cancel: "cancel",
  callTime: "call",
  rematch: "rematch",
  reverse: "reverse",
  newCourse: "again",
  details: "details",
} as const satisfies Record<string, BoardClick["do"]>;

export type RaceButton = keyof typeof VERBS;

/** What can be pressed on a race's board, and then on its result. */
export function offersIn(
  race: SeenRace,
  viewer: string | undefined,
  hasRevealed: boolean,
): Offer<RaceButton>[] {
  const { joinable, opponent, round, runs, rules, closed } = race;
  if (closed) {
    // Until a race is settled it holds its course, and a rematch would be refused.
    if (!race.settled) return [];
    return offered<RaceButton>(
      ...(rules.again?.offers ?? []).map((name) => [name, true, viewer] as const),
      // The page shows every run and review by itself.
      ["details", closed.outcome === "finished" && isPlayed(race), false],
    );
  }
  const chooser = chooserOf(race);
  if (chooser) return chooser.offers(race);
  const own = runs.find(({ runner }) => runner === viewer);
  const canCallTime =
    rules.realTime &&
    !joinable &&
    // A round has a last call of its own for those who have not begun.
    (!round || runs.some((run) => !run.racer && isRunning(run) && run.moves > 0)) &&
    race.timeCalledAt === undefined &&
    (round?.limitMs ?? LIVE_RACE_MS) > CALL_TIME_AFTER_MS + TIME_CALLED_MS &&
    isHalfDone(runs.filter((run) => run.racer === undefined && !isLate(run)));
  const callTime = ["callTime", canCallTime, own && !isRunning(own)] as const;
  // A round is entered through its match.
  if (round || rules.private) return offered(callTime);
  const hosting = viewer !== undefined && viewer === race.starter;
  const invited =
    (opponent === undefined || opponent === viewer || hosting) &&
    !race.practising.includes(viewer ?? "");
  const mayDecline =
    !race.declined && !runs.some((run) => run.runner === opponent && run.moves > 0);
  return offered<RaceButton>(
    [
      hasRevealed ? "practise" : "join",
      takesPlayers(race),
      !own && invited && !(hosting && rules.hostWatches),
    ],
    // On the page, a host who is running ends the time to join by moving.
    ["go", joinable && rules.joinMs, hosting && (hasChannel(race) || !own || rules.countdown)],
    // On the page, a player's panel is always open.
    ["myPanel", isPlayed(race), false],
    ["decline", opponent && mayDecline, false],
    ["remind", race.daily && hasChannel(race), true],
    ["cancel", !isPlayed(race) && race.waitingFor.length > 0, false],
    callTime,
  );
}

export function raceButton(
  race: { readonly id: string; readonly rules?: RaceRules },
  name: RaceButton,
): Button {
  const leads =
    name === "join" ||
    name === "vote" ||
    name === race.rules?.again?.offers.findLast((one) => one !== "reverse");
  const click = writeClick({ do: VERBS[name], game: race.id });
  return { label: LABELS[name], click, ...(leads && { style: "primary" }) };
}

export function raceButtons(
  race: Pick<SeenRace, "id" | "rules">,
  offers: readonly Offer<RaceButton>[],
): Button[] {
  return offers.map(({ name }) => raceButton(race, name));
}
