import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lane } from "../../../../core/games/race/lanes.ts";
import type { Leg, MapStop } from "../../../../core/games/race/route-map.ts";
import type { ResultView } from "../../wire.ts";
import { Isolate, Words } from "../shared/isolate.tsx";
import { say } from "../shared/locale.ts";
import { colourOf } from "./lanes.tsx";
import { RACE_PAGE_WORDS as WORDS } from "./words.ts";

/** In the drawing's units: from one stop down to the next, and between lines that run together. */
const ROW = 42;
const GAP = 6;

/** The width that the tracks share, if each can have enough of it. */
const TRACKS_WIDTH = 105;

interface MapProps {
  readonly result: ResultView;
  readonly lanes: readonly Lane[];
  /** Draws the runs only as far as this hop. */
  readonly hop?: number | undefined;
}

/** The route map. Each row draws its own slice of the lines, so it can grow to fit its title. */
export function MapFigure({ result, lanes, hop }: MapProps): JSX.Element {
  const { map, legend, best } = result;
  const { stops, lines, tracks } = map;
  const spacing = Math.max((lines.length - 1) * GAP + 12, Math.min(56, TRACKS_WIDTH / tracks));
  const x = (track: number, line: number): number => 12 + track * spacing + line * GAP;
  const y = (stop: number): number => (stop + 0.5) * ROW;
  const width = x(tracks - 1, lines.length - 1) + 20;
  const colour = (line: number): string => colourOf(lanes, lanes[legend[line]?.lane ?? -1]);
  const reached = lines.map((legs) => legs.slice(0, hop).at(-1)?.to);
  const isCurrent = (stop: number): boolean =>
    hop !== undefined &&
    reached.some((at, line) => at === stop && legend[line]?.lane !== undefined);

  function pathOf({ from, to, track }: Leg, line: number): string {
    const at = (stop: number): number => x(stops[stop]?.track ?? 0, line);
    const bend = (x1: number, row: number, x2: number): string =>
      `C${x1} ${y(row + 0.55)} ${x2} ${y(row + 0.45)} ${x2} ${y(row + 1)}`;
    const own = x(track, line);
    const way =
      to === from + 1
        ? bend(at(from), from, at(to))
        : `${bend(at(from), from, own)}V${y(to - 1)}${bend(own, to - 1, at(to))}`;
    return `M${at(from)} ${y(from)}${way}`;
  }

  function drawRow({ title, track, routes }: MapStop, row: number): JSX.Element {
    const [first = 0] = routes;
    const share = (units: number): string => `${(units / width) * 100}%`;
    const span = {
      left: share(x(track, first)),
      right: share(width - x(track, routes.at(-1) ?? 0)),
    };
    const paths = lines.map((legs, line) =>
      legs.map((leg, i) => {
        const look = `line ${colour(line)} ${i < (hop ?? Infinity) ? "" : "later"}`;
        return (
          leg.from <= row &&
          row <= leg.to && <path key={leg.to} class={look} d={pathOf(leg, line)} />
        );
      }),
    );
    const look = routes.length === 1 ? colour(first) : routes.length === 0 ? "missed" : "met";
    const callers = routes.map((line) => legend[line]?.name).join(", ") || say(WORDS.notReached);
    return (
      <li class={look} aria-current={isCurrent(row) ? "step" : undefined}>
        <div class="tracks" style={{ width: `${width}px` }}>
          <svg
            viewBox={`0 ${row * ROW} ${width} ${ROW}`}
            preserveAspectRatio="none"
            aria-hidden="true"
          >
            {paths}
          </svg>
          <span class="stop" style={span} />
        </div>
        <Isolate words={title} />
        <span class="unseen">: {callers}</span>
      </li>
    );
  }

  const ref = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const current = hop && ref.current?.querySelector<HTMLElement>("[aria-current]");
    if (current) ref.current?.scrollTo({ top: current.offsetTop - ROW });
  }, [hop]);
  const scrolls = hop !== undefined && { class: "in-step", tabIndex: 0 };
  return (
    <figure class="card map">
      <h2 class="label">{say(WORDS.routeMap)}</h2>
      <ul class="legend">
        {legend.map(({ name, lane }, line) => (
          <li key={lane} class={colour(line)}>
            <Isolate words={name} />
          </li>
        ))}
      </ul>
      <ol ref={ref} aria-label={say(WORDS.stops)} {...scrolls}>
        {stops.map(drawRow)}
      </ol>
      {best && (
        <figcaption class="note">
          <Words>{best}</Words>
        </figcaption>
      )}
    </figure>
  );
}
