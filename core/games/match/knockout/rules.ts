import type { Draw, Format } from "../format.ts";
import { contendersIn, type Match, type Round } from "../match.ts";

/** The final goes to whoever wins this many of its rounds. */
export const WINS_NEEDED = 2;
const FINALISTS = 2;

type Played = Pick<Match, "members" | "played">;

export const KNOCKOUT: Format = {
  prize: "cup",
  leastPlayers: FINALISTS,
  hasFixedLength: false,
  closesEntries: true,
  goingOut,
  isDecided: (match) => contendersIn(match).length < FINALISTS,
  draw,
};

function goingOut(match: Played): string[] {
  const stillIn = contendersIn(match).map(({ player }) => player);
  const round = match.played.at(-1);
  if (!round || stillIn.length < FINALISTS) return [];
  const champion = stillIn.find((player) => finalWins(match, player) >= WINS_NEEDED);
  const inFinal = champion === undefined ? stillIn : [champion];
  const through = isFinal(round) ? inFinal : goingOn(match, round, stillIn);
  return stillIn.filter((player) => !through.includes(player));
}

/** The better half of those who began the round, if they arrived. */
function goingOn(match: Played, round: Round, stillIn: readonly string[]): string[] {
  const arrived = arrivalsIn(round).filter((player) => stillIn.includes(player));
  if (arrived.length > 1) return arrived.slice(0, half(round.awaited.length));
  const others = round.scores
    .filter(({ runner, moved }) => moved && stillIn.includes(runner) && !arrived.includes(runner))
    .map(({ runner }) => runner);
  if (arrived.length === 0) return others;
  // One arrival is too little to win a cup by. Nothing fair splits equal points, so they all go on.
  const most = Math.max(...others.map((player) => pointsOf(match, player)));
  return [...arrived, ...others.filter((player) => pointsOf(match, player) === most)];
}

function draw(match: Played): Draw {
  const { members, played } = match;
  const stillIn = contendersIn(match).map(({ player }) => player);
  const wentOut = [...members.values()]
    .filter(({ outIn }) => outIn === played.length)
    .map(({ player }) => player);
  const last = played.at(-1);
  const finalists = last && isFinal(last) ? [...stillIn, ...wentOut] : stillIn;
  return {
    stillIn,
    wentOut,
    places: half(stillIn.length),
    final:
      finalists.length === FINALISTS
        ? new Map(finalists.map((player) => [player, finalWins(match, player)]))
        : undefined,
  };
}

/** Before the final, missing a round puts a player out, so a round waits for all who are in. */
function isFinal({ awaited }: Round): boolean {
  return awaited.length <= FINALISTS;
}

function finalWins({ played }: Played, player: string): number {
  return played.filter((round) => isFinal(round) && arrivalsIn(round)[0] === player).length;
}

/** The players who arrived, best placed first. Only an arrival scores. */
function arrivalsIn({ scores }: Round): string[] {
  return scores.flatMap(({ runner, racer, points }) =>
    racer === undefined && points > 0 ? runner : [],
  );
}

function pointsOf({ played }: Played, player: string): number {
  return played
    .flatMap(({ scores }) => scores)
    .reduce((sum, { runner, points }) => sum + (runner === player ? points : 0), 0);
}

function half(players: number): number {
  return Math.ceil(players / 2);
}
