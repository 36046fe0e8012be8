import type { JSX } from "preact";
import type { Lane, Visit } from "../../../../core/games/race/lanes.ts";
import { CardView } from "../shared/card.tsx";
import { Isolate, WhoTag, Words } from "../shared/isolate.tsx";
import { say } from "../shared/locale.ts";
import { RACE_PAGE_WORDS as WORDS } from "./words.ts";

const RACER_COLOURS = 6;
const PLAYER_COLOURS = 4;

const ORDER = ["you", "crowd", "racer", "player"] as const;

const MARKS = {
  closer: { square: "🟩", words: say(WORDS.closer) },
  level: { square: "🟨", words: say(WORDS.level) },
  further: { square: "🟥", words: say(WORDS.further) },
};

interface LaneProps {
  readonly lanes: readonly Lane[];
}

/** The class that colours a lane, and its line on the map. With no lane, that of the best route. */
export function colourOf(lanes: readonly Lane[], lane: Lane | undefined): string {
  if (!lane) return "colour-best";
  // The first racer is orange and the first player blue, whoever else runs.
  const racer = lane.who === "racer";
  const before = lanes.filter(({ who }) => (who === "racer") === racer).indexOf(lane);
  return `colour-${racer ? before % RACER_COLOURS : RACER_COLOURS + (before % PLAYER_COLOURS)}`;
}

/** Each runner's name, standing and chain of titles, with the review where that may be seen. */
export function RunList({
  lanes,
  target,
  isOver,
}: LaneProps & { target: string; isOver: boolean }): JSX.Element {
  const drawRun = (lane: Lane): JSX.Element => (
    <li class={`run ${colourOf(lanes, lane)}`}>
      <p>
        {drawName(lane)}
        {lane.won && <span class="badge">{say(WORDS.winner)}</span>}
        {!lane.won && lane.place !== undefined && lanes.length > 1 && (
          <span class="badge plain">
            {say((isOver ? WORDS.place : WORDS.placeSoFar)({ place: lane.place }))}
          </span>
        )}
        <span class="note">{lane.facts}</span>
      </p>
      {drawChain(lane, target)}
      {lane.failure && <p class="note review">{lane.failure}</p>}
      {lane.review && <p class="note review">{lane.review}</p>}
    </li>
  );
  return (
    <ul class="runs" aria-label={say(WORDS.runs)}>
      {lanes.map(drawRun)}
    </ul>
  );
}

/** For someone who is still running: their own route, and how far everyone else is. */
export function RunnerList({ lanes }: LaneProps): JSX.Element {
  const draw = (lane: Lane): JSX.Element => (
    <li class={`${lane.who} ${colourOf(lanes, lane)}`}>
      {drawName(lane)} <span class="note">{lane.who === "player" ? lane.facts : lane.count}</span>
      {lane.who !== "player" && drawChain(lane)}
      {lane.failure && <p class="note">{lane.failure}</p>}
    </li>
  );
  const ordered = ORDER.flatMap((who) => lanes.filter((lane) => lane.who === who));
  return (
    <ul class="progress" aria-label={say(WORDS.runners)}>
      {ordered.map(draw)}
    </ul>
  );
}

function drawChain({ visits, ahead, who }: Lane, target?: string): JSX.Element {
  const drawVisit = ({ title, url, back, mark }: Visit): JSX.Element => (
    <li class={title === target ? "target" : undefined}>
      <span>
        {mark && (
          <i class="mark" role="img" aria-label={MARKS[mark].words} title={MARKS[mark].words}>
            {MARKS[mark].square}
          </i>
        )}
        {back && "↩ "}
        <Isolate words={title} url={url} />
      </span>
    </li>
  );
  return (
    <ol class="chain">
      {visits.map(drawVisit)}
      {ahead !== "nothing" && visits.length > 0 && who !== "you" && (
        <li class="ahead">
          <span>{say(WORDS[ahead])}</span>
        </li>
      )}
    </ol>
  );
}

/** The racers' and the crowd's hop cards, in lanes side by side: all of them, or only those of one hop. */
export function HopLanes({ lanes, hop }: LaneProps & { hop?: number }): JSX.Element {
  function drawLane(lane: Lane): JSX.Element {
    const { cards, ahead } = lane;
    const shown = hop === undefined ? cards : cards.slice(hop - 1, hop);
    return (
      <section class={`lane ${colourOf(lanes, lane)}`}>
        <h2>{drawName(lane)}</h2>
        <div class="hops">
          {shown.map((card) => (
            <CardView key={card.summary} card={card} look="card hop" />
          ))}
        </div>
        {ahead === "sealed" && (
          <p class="next">{say(WORDS.hopSealed({ hop: cards.length + 1 }))}</p>
        )}
        {ahead === "thinking" && (
          <p class="next waiting">{say(WORDS.choosingHop({ hop: cards.length + 1 }))}</p>
        )}
        {ahead === "nothing" && shown.length === 0 && (
          <p class="next">
            <Words>{lane.facts}</Words>
          </p>
        )}
      </section>
    );
  }
  const carded = lanes.filter(
    ({ who, visits }) => (who === "racer" || who === "crowd") && visits.length > 0,
  );
  return <div class="lanes">{carded.map(drawLane)}</div>;
}

function drawName({ name, who }: Lane): JSX.Element {
  return (
    <span class="name">
      <Isolate words={name} />
      <WhoTag who={who} />
    </span>
  );
}
