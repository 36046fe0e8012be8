import { hasChannel } from "../../place.ts";
import type { GameType, Holds, Work } from "../game-type.ts";
import type { RaceAction } from "./actions.ts";
import { deadlines } from "./deadlines.ts";
import { RaceEvent } from "./events.ts";
import { applyToRace, openRace } from "./fold.ts";
import { isPlayed } from "./kinds.ts";
import { awaitedResults, raceListing } from "./listing.ts";
import { runOf } from "./modes/index.ts";
import { isHeldBack } from "./pace.ts";
import { absentFrom, entrantsOf, hasMoved, isRunning, pairOf, type Race } from "./race.ts";
import { resultOf } from "./result.ts";
import { awaitsAnnouncement, decideRace, runsOnTheClock } from "./rules.ts";
import { seenBy } from "./sealing.ts";

export const RACE: GameType<Race, RaceEvent, RaceAction> = {
  events: RaceEvent,
  opensWith: "opened",
  open: openRace,
  apply: applyToRace,
  decide: decideRace,
  runsOnTheClock,
  work,
  nextDeadlineMs: (race, now) => deadlines(race, now)[0]?.leftMs ?? Infinity,
  holds,
  people,
  players: entrantsOf,
  mentions,
  partOf: ({ round, practises }) => round?.match ?? practises,
  awaitsAnnouncement,
  result: resultOf,
  awaitedResults,
  listing: raceListing,
  unseen: ["shown", "touched", "paced", "picked", "paused", "announced", "voter-joined"],
  label: ({ kind }) => kind,
};

function work(race: Race): Work[] {
  const { id: game, runs } = race;
  const found: Work[] = [];
  for (const run of runs.values()) {
    const { runner } = run;
    if (run.picked) found.push({ do: "land", game, runner, pick: run.picks });
    else if (run.racer !== undefined && isRunning(run) && !isHeldBack(race, run)) {
      found.push({ do: "race", game, runner, hop: run.hops.length + 1 });
    }
  }
  return found;
}

/**
 * A course is held while a spoiler could do harm. A race that counts holds its target too, or a player
 * could have Jev finish it from any page. A secret target is not held, since a refusal to race to it
 * would confirm a guess.
 */
function holds(race: Race): Holds {
  const { realTime, private: isPrivate, secretTarget } = race.rules;
  if (isPrivate) return {};
  const counts = isPlayed(race) && race.exclusion === undefined;
  return {
    daily: race.daily,
    // A round runs in its match's channel.
    channel: realTime && !race.round,
    course: {
      ends: race.course,
      held: !secretTarget && (counts || !realTime),
      targetHeld: !secretTarget && counts && race.drawn,
      mustBeFresh: !secretTarget && race.exclusion === undefined,
      knownTo: secretTarget && !race.closed ? [] : knownTo(race),
    },
  };
}

/** A race that stopped with nothing revealed spoils its course only for those who moved. */
function knownTo(race: Race): "all" | string[] {
  const players = entrantsOf(race).filter((player) => {
    const run = runOf(race, player);
    return run && hasMoved(run);
  });
  const shown = !isPlayed(race) || seenBy(race).runs.some((run) => run.hops.length > 0);
  if (!shown) return players;
  // Browsers share no channel, so there a course is known only to those who were shown it.
  return hasChannel(race) ? "all" : players.concat(race.starter ?? []);
}

function mentions(race: Race): readonly string[] {
  return race.daily?.remind ?? pairOf(race) ?? [];
}

function people(race: Race): string[] {
  const { runs, daily } = race;
  const runners = [...runs.values(), ...(daily?.yesterday?.podium ?? [])];
  const players = runners.filter(({ racer }) => racer === undefined).map(({ runner }) => runner);
  return [
    ...new Set([
      ...players,
      ...entrantsOf(race),
      ...race.practising,
      ...absentFrom(race),
      ...mentions(race),
    ]),
  ];
}
