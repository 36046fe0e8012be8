import type { Lane, Visit } from "../../../core/view/lanes.ts";
import { drawCard } from "./card.ts";
import { el, sync, title } from "./dom.ts";

const COLOURS = 7;

/** The class that colours a lane, and its line on the map. */
export function colourOf(lanes: readonly Lane[], index: number | undefined): string {
  if (index === undefined) return "colour-best";
  // The first racer is orange and the first player blue, whoever else runs.
  const isRacer = (lane: Lane | undefined): boolean => lane?.who === "racer";
  const racer = isRacer(lanes[index]);
  const before = lanes.slice(0, index).filter((lane) => isRacer(lane) === racer).length;
  return `colour-${racer ? before : 3 + (before % (COLOURS - 3))}`;
}

/** Each runner's name, standing and chain of titles. */
export function syncRuns(parent: Element, lanes: readonly Lane[], target: string): void {
  const drawVisit = ({ title: words, url, back }: Visit): HTMLElement =>
    el(
      "li",
      { class: words === target && "target" },
      el("span", {}, back && "↩ ", title(words, url)),
    );
  sync(parent, lanes, (lane, i) =>
    el(
      "li",
      { class: `run ${colourOf(lanes, i)}` },
      el(
        "p",
        {},
        drawName(lane),
        lane.place === 1 && lanes.length > 1 && el("span", { class: "badge" }, "Winner"),
        el("span", { class: "note" }, lane.facts),
      ),
      el(
        "ol",
        { class: "chain" },
        ...lane.visits.map(drawVisit),
        lane.ahead !== "nothing" && el("li", { class: "ahead" }, el("span", {}, lane.ahead)),
      ),
    ),
  );
}

/** The racers' hop cards, in lanes side by side. */
export function syncHops(parent: Element, lanes: readonly Lane[]): void {
  const racers = lanes.filter(({ who }) => who === "racer");
  sync(
    parent,
    racers.map((lane) => ({
      name: lane.name,
      who: lane.who,
      colour: colourOf(lanes, lanes.indexOf(lane)),
    })),
    (lane) =>
      el(
        "section",
        { class: `lane ${lane.colour}` },
        el("h3", {}, drawName(lane)),
        el("div", { class: "hops" }),
        el("div"),
      ),
  );
  racers.forEach(({ cards, ahead }, i) => {
    const [, hops, next] = parent.children[i]?.children ?? [];
    if (!hops || !next) return;
    const words = {
      nothing: [],
      sealed: [`Hop ${cards.length + 1} is sealed until it can no longer be copied.`],
      thinking: [`Choosing hop ${cards.length + 1}…`],
    }[ahead];
    sync(hops, cards, (card) => drawCard(card, undefined, "card hop"));
    sync(next, words, (said) =>
      el("p", { class: `next ${ahead === "thinking" ? "waiting" : ""}` }, said),
    );
  });
}

function drawName({ name, who }: Pick<Lane, "name" | "who">): HTMLElement {
  const tag = { racer: "racer", you: "you", player: undefined }[who];
  return el("span", { class: "name" }, title(name), tag && el("small", {}, tag));
}
