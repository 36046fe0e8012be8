import type { Button } from "../../cards/card.ts";
import { type MatchClick, writeClick } from "../../cards/click.ts";
import { type Offer, offered } from "../../cards/offer.ts";
import type { Instant } from "../events.ts";
import type { ModeName } from "../race/kinds.ts";
import { type PresentedRace, presentRace } from "../race/present.ts";
import { type FunReason, type Race, whyForFun } from "../race/race.ts";
import { dueAt } from "./deadlines.ts";
import { takesEntries } from "./entries.ts";
import { type Draw, formatOf } from "./format.ts";
import {
  afterRounds,
  awaitsAnyone,
  contendersIn,
  hostOf,
  type Match,
  type Member,
  type SeenMatch,
  seenMatch,
} from "./match.ts";
import { modeOfRound } from "./modes.ts";
import {
  amongMembers,
  beats,
  comparePoints,
  type Scoreboard,
  scoreboardOf,
  type Total,
  winnersOf,
} from "./scoreboard.ts";
import { teamsOf } from "./teams.ts";
import { MATCH_BUTTON_WORDS as LABELS } from "./words.ts";

const TEAMS: readonly MatchButton[] = ["red", "blue", "green", "yellow"];

const VERBS = {
  join: "enter",
  red: "enter",
  blue: "enter",
  green: "enter",
  yellow: "enter",
  hostOnly: "host",
  leave: "leave",
  start: "next",
  play: "play",
  nextRound: "next",
  pause: "pause",
  endMatch: "end",
  playAgain: "encore",
  details: "scores",
} as const satisfies Record<string, MatchClick["do"]>;

export type MatchButton = keyof typeof VERBS;

/** A match for one viewer. Chat's cards and the page's JSON are both drawn from this alone. */
export interface PresentedMatch
  extends Omit<SeenMatch, "racers" | "rounds" | "format">,
    Scoreboard {
  /** Absent where it lasts until someone has won. */
  readonly rounds: number | undefined;
  /** Absent where nobody is ever put out. */
  readonly draw: Draw | undefined;
  /** How the next round is played, where that changes from round to round. */
  readonly nextMode: ModeName | undefined;
  readonly takesEntries: boolean;
  /** How many more must join before it can start. */
  readonly playersNeeded: number;
  readonly entrants: SeenMatch["racers"];
  /** Why none of its rounds counts. */
  readonly forFunBecause: FunReason | undefined;
  readonly stage: "lobby" | "opening" | "round" | "break" | "paused" | "over";
  readonly host: string | undefined;
  /** The viewer, if they are in it. */
  readonly member: Member | undefined;
  /** The viewer's own points. */
  readonly own: Total | undefined;
  /** When the lobby lapses or starts, the next round begins, or a pause ends the match. */
  readonly dueAt: Instant;
  readonly isLastRound: boolean;
  readonly anyoneMayResume: boolean;
  readonly winners: readonly Total[];
  /** Whether it took rounds won to split first from second. */
  readonly wonOnRounds: boolean;
  /** For each racer, the rows that beat its points. */
  readonly beaters: ReadonlyMap<Total, readonly Total[]>;
  /** The buttons of its message in the channel. */
  readonly offers: readonly Offer<MatchButton>[];
  /** Those of the viewer's own panel between rounds. */
  readonly ownOffers: readonly Offer<MatchButton>[];
}

/** With `rounds`, the points are those after so many rounds. */
export function presentMatch(log: Match, viewer?: string, rounds?: number): PresentedMatch {
  const match = seenMatch(log);
  const { closed, phase, suspended, played } = match;
  const format = formatOf(log);
  const counted = rounds === undefined ? log : afterRounds(log, rounds);
  const board = scoreboardOf(counted);
  const [first, second] = board.standings;
  const found = match.members.get(viewer ?? "");
  const shown = {
    ...match,
    ...board,
    rounds: format.hasFixedLength ? match.rounds : undefined,
    draw: format.draw(counted),
    nextMode: match.mode === "mix" ? modeOfRound(match, played.length + 1) : undefined,
    takesEntries: takesEntries(log),
    playersNeeded: Math.max(0, format.leastPlayers - contendersIn(log).length),
    entrants: match.racers,
    forFunBecause: whyForFun({ ...match, drawn: match.ownCourses < match.rounds }),
    own: board.players.find(({ runner }) => runner === viewer),
    stage: closed ? "over" : phase.name === "break" && suspended ? "paused" : phase.name,
    host: hostOf(match),
    member: found?.left ? undefined : found,
    dueAt: dueAt(log),
    isLastRound: phase.name === "round" && (match.endCalled || played.length + 1 === match.rounds),
    anyoneMayResume: awaitsAnyone(match),
    winners: winnersOf(board),
    wonOnRounds: Boolean(
      first && second && !second.outIn && !comparePoints(first, second) && first.wins > second.wins,
    ),
    beaters: new Map(
      board.racers.map((racer) => [racer, board.standings.filter((row) => beats(row, racer))]),
    ),
  } as const;
  return { ...shown, ...offersIn(shown, found !== undefined) };
}

/** One of its rounds. Whoever was removed takes no place in it. */
export function presentRound({ members }: Match, round: Race, viewer?: string): PresentedRace {
  return presentRace(amongMembers(round, members), viewer);
}

function offersIn(
  match: Omit<PresentedMatch, "offers" | "ownOffers">,
  wasMember: boolean,
): Pick<PresentedMatch, "offers" | "ownOffers"> {
  const { stage, member, suspended } = match;
  const hosting = member !== undefined && member.player === match.host;
  const plays = member !== undefined && !member.hostOnly;
  const row = offered<MatchButton>;
  if (stage === "over") {
    const isDone = match.settled && match.closed?.outcome === "finished";
    // The page lists every player by itself.
    return {
      offers: row(["playAgain", isDone, wasMember], ["details", isDone, false]),
      ownOffers: [],
    };
  }
  if (stage === "lobby") {
    const offers = row(
      ["join", true, !plays],
      ["start", match.host, hosting],
      ["hostOnly", match.host, hosting && plays],
      ["leave", true, member],
      ...teamsOf(match).map((team) => [teamButton(team), true, member?.team !== team] as const),
    );
    return { offers, ownOffers: offers.filter(({ name, usable }) => usable && !isTeam(name)) };
  }
  const mayGoOn = hosting || (member !== undefined && match.anyoneMayResume);
  const pause = ["pause", !suspended && !match.isLastRound, hosting] as const;
  const own = row(
    ["nextRound", stage === "break" || stage === "paused", mayGoOn],
    pause,
    ["endMatch", !match.isLastRound, hosting],
    ["leave", true, member],
  );
  return {
    offers: row(
      ["play", true, !member && match.takesEntries],
      pause,
      ["nextRound", stage === "paused", mayGoOn],
      ["endMatch", stage === "paused", hosting],
    ),
    ownOffers: own.filter(({ usable }) => usable),
  };
}

export function teamButton(team: number): MatchButton {
  return TEAMS[team] ?? "red";
}

export function isTeam(name: MatchButton): boolean {
  return TEAMS.includes(name);
}

export function matchButton(match: Pick<Match, "id" | "races">, name: MatchButton): Button {
  const verb = VERBS[name];
  const team = TEAMS.indexOf(name) + 1;
  const click = writeClick({
    do: verb,
    match: match.id,
    n: verb === "next" ? match.races.length : team,
  });
  const leads = ["join", "play", "playAgain"].includes(name);
  return { label: LABELS[name], click, ...(leads && { style: "primary" }) };
}

/** Join in the lobby, and Play from then on. */
export function wayInto(match: Pick<Match, "id" | "races" | "phase">): Button {
  return matchButton(match, match.phase.name === "lobby" ? "join" : "play");
}

export function matchButtons(
  match: Pick<Match, "id" | "races">,
  offers: readonly Offer<MatchButton>[],
): Button[] {
  return offers.map(({ name }) => matchButton(match, name));
}
