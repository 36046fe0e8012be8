import { type Block, type Line, text } from "../../../cards/card.ts";
import { count, percent, roughDuration } from "../../../format.ts";
import { reviewSquares } from "../../../graph/review.ts";
import { bold } from "../../../words/text.ts";
import { isPlayed } from "../kinds.ts";
import type { PresentedRace } from "../present.ts";
import { isLate, isRunning } from "../race.ts";
import type { SeenRun } from "../sealing.ts";
import {
  chain,
  dotted,
  effort,
  failureLines,
  INDENT,
  nameOf,
  progress,
  routeOf,
  someOf,
  type ViewContext,
} from "./pieces.ts";

const MEDALS = ["🥇", "🥈", "🥉"];

/** With more players than this, a result is told in numbers, and equal routes are told once. */
const CROWD = 10;
const ROUTES_SHOWN = 4;
const HOP_COUNTS_SHOWN = 6;
/** More would wrap on a phone. */
const BAR_CELLS = 6;

type Placed = SeenRun & { readonly place: number };

export function medal(place: number): string {
  return MEDALS[place - 1] ?? `${place}.`;
}

/** How everyone did. `room` is the characters that the listed runs share. */
export function placeBlocks(
  race: PresentedRace,
  at: ViewContext,
  room: number,
  viewer?: string,
): Block[] {
  const ranked = race.ranked;
  const players = ranked.filter((run) => run.racer === undefined);
  const crowded = players.length > CROWD;
  const late = race.runs.filter(isLate).map((run) => ({ ...run, place: 0 }));
  const kept = (run: Placed): boolean => run.racer !== undefined || run.runner === viewer;
  const shown = [...ranked, ...late].filter(
    (run, i) => kept(run) || i < (crowded ? MEDALS.length : CROWD + race.racers.length),
  );
  const share = (crowded ? room / 2 : room) / shown.length;
  return [
    ...(shown.length > 0
      ? [
          text(
            ...shown.flatMap((run) =>
              runLines(race, run, at, share, crowded || race.round !== undefined),
            ),
          ),
        ]
      : []),
    ...(crowded ? [hopCounts(players), ...commonRoutes(race, players, at, room / 3)] : []),
  ];
}

function runLines(
  race: PresentedRace,
  run: Placed,
  at: ViewContext,
  room: number,
  brief: boolean,
): Line[] {
  const arrived = run.status === "arrived";
  const placed = race.runs.length > 1 && !isLate(run) ? medal(run.place) : "🏁";
  const name = nameOf(run, at);
  const review = race.settled?.reviews?.[run.runner];
  const words = dotted(
    arrived ? count(run.moves, "hop") : progress(run),
    run.racer === undefined
      ? arrived && roughDuration(run.thinkingMs)
      : effort(race, run, !isPlayed(race)),
    isLate(run) ? "joined late" : run.practice && !race.practice && "practice",
    race.settled?.passes?.includes(run.runner) && "a free pass",
    review && reviewSquares(review),
  );
  const route = fittedRoute(race, run, Math.max(40, room - name.length - words.length - 8), brief);
  return [
    [`${arrived ? placed : isRunning(run) ? "💭" : "✖️"} `, bold(name), ` · ${words}`],
    ...(run.moves > 0 ? [[INDENT, route]] : []),
    ...failureLines(run),
  ];
}

/** Where room is short, or the card is long already, the ends that every route shares go first. */
function fittedRoute(race: PresentedRace, run: SeenRun, room: number, brief: boolean): string {
  const route = routeOf(race, run);
  const between = route.slice(1, run.status === "arrived" ? -1 : undefined);
  const fits = (!brief && route.join(" → ").length <= room) || between.length === 0;
  return fits ? chain(route, room) : `via ${chain(between, room - 4)}`;
}

/** How many took each number of hops. */
function hopCounts(players: readonly Placed[]): Block {
  const longest = (players[0]?.moves ?? 0) + HOP_COUNTS_SHOWN - 1;
  const groups = groupBy(players, (run) => {
    if (run.status !== "arrived") return isRunning(run) ? "still running" : "did not arrive";
    return run.moves < longest ? count(run.moves, "hop") : `${longest} or more`;
  });
  const most = Math.max(...[...groups.values()].map(({ length }) => length));
  const bar = (size: number): string => "🟦".repeat(Math.ceil((BAR_CELLS * size) / most));
  return text(
    [bold(count(players.length, "player"))],
    ...[...groups].map(([label, { length }]) => `${bar(length)} ${label}: ${length}`),
  );
}

function commonRoutes(
  race: PresentedRace,
  players: readonly Placed[],
  at: ViewContext,
  room: number,
): Block[] {
  const arrivals = players.filter((run) => run.status === "arrived");
  const groups = [...groupBy(arrivals, (run) => JSON.stringify(routeOf(race, run))).values()];
  const lines = groups
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, ROUTES_SHOWN)
    .flatMap((group): Line[] => [
      [
        bold(`${group.length} ×`),
        ` ${someOf(
          group.map((run) => nameOf(run, at)),
          2,
        )}`,
      ],
      [
        INDENT,
        ...group
          .slice(0, 1)
          .map((run) => fittedRoute(race, run, Math.max(40, room / ROUTES_SHOWN - 60), true)),
      ],
    ]);
  return lines.length > 0 ? [text([bold("Most taken routes")], ...lines)] : [];
}

function groupBy(runs: readonly Placed[], keyOf: (run: Placed) => string): Map<string, Placed[]> {
  const groups = new Map<string, Placed[]>();
  for (const run of runs) {
    const key = keyOf(run);
    if (groups.get(key)?.push(run) === undefined) groups.set(key, [run]);
  }
  return groups;
}

/** For a finisher in a crowd: what share of the others who have finished they are ahead of. */
export function beatenWords(race: PresentedRace, viewer: string): string | undefined {
  const done = race.ranked.filter((run) => run.racer === undefined && !isRunning(run));
  const own = done.find(({ runner }) => runner === viewer);
  const others = done.length - 1;
  if (own?.status !== "arrived" || others < 4) return undefined;
  const beaten = done.filter(({ place }) => place > own.place).length;
  return `You beat ${percent(beaten / others)} of the ${others} others${race.closed ? "" : " who have finished"}.`;
}
