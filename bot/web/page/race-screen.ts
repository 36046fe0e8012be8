import type { RaceView } from "../wire.ts";
import { report } from "./api.ts";
import { drawButton, drawCard } from "./card.ts";
import { button, el, show, sync, title, toast } from "./dom.ts";
import { cancelButton, goTo } from "./game.ts";
import { syncHops, syncRuns } from "./lanes.ts";
import { drawMap } from "./map.ts";
import { createPanel } from "./panel.ts";

/** One screen for watching, playing and replaying. Gives the function that brings it up to date. */
export function raceScreen(element: HTMLElement, left: AbortSignal): (view: RaceView) => void {
  const course = el("header", { class: "course" });
  const notices = el("div", { role: "status" });
  const verdict = el("div", { role: "status" });
  const actions = el("div", { class: "row" });
  const runs = el("ul", { class: "runs", "aria-label": "Runs" });
  const map = el("div");
  const hops = el("div", { class: "lanes" });
  const standing = el("div", { class: "card standing" }, verdict, runs, actions);
  const stage = el("div", { class: "stage" });
  const panel = createPanel(left);
  show(element, course, notices, stage);

  return (view) => {
    const { start, target, move, result, lanes } = view;
    const mode = move ? "playing" : "watching";
    const wasPlaying = stage.dataset.mode === "playing";
    if (stage.dataset.mode !== mode) {
      stage.dataset.mode = mode;
      show(stage, ...(move ? [panel.element, el("aside", {}, hops)] : [standing, map, hops]));
    }
    document.title = `${start} → ${target} · wikirace`;
    const heading = { start, target, playing: Boolean(move), cancel: view.canCancel };
    sync(course, [heading], () => drawCourse(view));
    sync(notices, view.notices.blocks.length > 0 ? [view.notices] : [], (card) =>
      drawCard(card, undefined, "notice"),
    );
    sync(verdict, result ? [result.verdict] : [], (words) => el("h2", { class: "verdict" }, words));
    syncRuns(runs, lanes, target);
    syncHops(hops, lanes);
    sync(map, result && view.done && result.legend.length > 0 ? [result] : [], (one) =>
      drawMap(one, lanes),
    );
    sync(actions, [...view.buttons, ...(result && view.done ? [result.replay] : [])], (one) =>
      typeof one === "string" ? replayButton(one) : drawButton(one, goTo),
    );
    if (move) panel.refresh(move);
    else if (wasPlaying) {
      scrollTo(0, 0);
      element.closest("main")?.focus({ preventScroll: true });
    }
  };
}

function drawCourse({ start, target, description, terms, move, canCancel }: RaceView): HTMLElement {
  return el(
    "div",
    {},
    el(
      "div",
      {},
      el("h1", {}, title(start), el("span", { class: "arrow" }, " → "), title(target)),
      // A player's panel says both of these.
      !move && description !== "" && el("p", { class: "lede" }, title(description)),
      !move && el("p", { class: "note" }, terms),
    ),
    canCancel && cancelButton(),
  );
}

function replayButton(address: string): HTMLElement {
  const { href } = new URL(address, document.baseURI);
  // Only a secure page has a clipboard.
  if (!isSecureContext) return el("a", { class: "button", href }, "Replay");
  const copy = (): Promise<void> =>
    navigator.clipboard
      .writeText(href)
      .then(() => toast("Copied. Anyone with the link can see this race."), report);
  return button("Copy replay link", copy);
}
