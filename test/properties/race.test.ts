import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../bot/discord/render.ts";
import { renderModal } from "../../bot/slack/modal.ts";
import { renderBlocks } from "../../bot/slack/render.ts";
import { type Card, plain } from "../../core/cards/card.ts";
import { fold, workFor } from "../../core/games/index.ts";
import { raceMessages } from "../../core/games/race/cards/messages.ts";
import { finishPanel, lookPanel } from "../../core/games/race/panel/finish-panel.ts";
import { loadingPanel, panel } from "../../core/games/race/panel/panel.ts";
import { presentRace } from "../../core/games/race/present.ts";
import { isRunning, playersOf, type Race } from "../../core/games/race/race.ts";
import { resultOf } from "../../core/games/race/result.ts";
import { maySeeReview } from "../../core/games/race/sealing.ts";
import { writeEvent } from "../../jobs/store/logs.ts";
import { violationsOf as discordViolations } from "../stand-ins/discord/index.ts";
import { violationsOf as slackViolations } from "../stand-ins/slack/index.ts";
import { OPENED, pageWith } from "../support/races.ts";
import { PLAYERS, play, SEED, script, secretOf } from "./random-race.ts";

const SETTING = { names: new Map(PLAYERS.map((id) => [id, id])), publicUrl: "https://example.org" };

/** Everything that a player can have on their own screen. */
function privateCards(
  race: Race,
  player: string,
  page = pageWith("Here", ["There"]),
  setting = SETTING,
): Card[] {
  const run = race.runs.get(player);
  if (!run) return [];
  const viewpoint = { race: presentRace(race, player), run };
  const main =
    isRunning(run) && !race.closed
      ? panel(viewpoint, page, {}, setting)
      : finishPanel(viewpoint, 1, setting);
  return [
    main,
    loadingPanel(viewpoint),
    ...[1, 3, 99].map((k) => lookPanel(viewpoint, k, setting)),
  ];
}

/** Rule 5, said again without the code under test: could this viewer still make a move k that counts? */
function couldCopy(race: Race, viewer: string | undefined, k: number) {
  const could = (player: string) => {
    const run = race.runs.get(player);
    return run ? run.status === "running" && run.hops.length < k : race.joinable;
  };
  if (viewer !== undefined && race.runs.has(viewer)) return could(viewer);
  return (
    race.joinable ||
    playersOf(race).some(({ runner, practice }) => practice !== "late" && could(runner))
  );
}

test("no view ever shows a hop that its viewer could still copy", () => {
  const seen = { sealed: 0, revealed: 0 };
  const property = fc.property(script, (played) => {
    play(played, ({ race }) => {
      for (const viewer of [undefined, ...PLAYERS]) {
        const views = viewer ? privateCards(race, viewer) : raceMessages(race, SETTING);
        const shown = JSON.stringify([views, presentRace(race, viewer)]);
        for (const { runner, hops } of race.runs.values()) {
          for (let k = 1; k <= hops.length; k++) {
            const visible = shown.includes(secretOf(runner, k));
            const sealed = couldCopy(race, viewer, k);
            if (sealed && visible)
              throw new Error(`${viewer ?? "The channel"} saw hop ${k} of ${runner}.`);
            seen.sealed += Number(sealed);
            seen.revealed += Number(visible);
          }
        }
      }
    });
  });
  fc.assert(property, { seed: SEED, numRuns: 150 });
  expect(Math.min(seen.sealed, seen.revealed)).toBeGreaterThan(1000);
});

test("reveals never go back, and whoever enters after one has no result", () => {
  let late = 0;
  const property = fc.property(script, (played) => {
    const shown = new Set<string>();
    const before = new Set<string>();
    const { race } = play(played, ({ race }) => {
      if (shown.size === 0) for (const { runner } of playersOf(race)) before.add(runner);
      const now = presentRace(race).runs.flatMap(({ runner, hops }) =>
        hops.map((_, k) => secretOf(runner, k)),
      );
      expect(now).toEqual(expect.arrayContaining([...shown]));
      for (const hop of now) shown.add(hop);
    });
    const after = playersOf(race).filter(({ runner }) => !before.has(runner));
    const counted = resultOf(race)?.finishes.map(({ row }) => row) ?? [];
    expect(after.filter(({ runner }) => counted.includes(runner))).toEqual([]);
    late += after.length;
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
  expect(late).toBeGreaterThan(10);
});

test("par and the review go to nobody who could still use them", () => {
  const property = fc.property(script, (played) => {
    play(played, ({ race }) => {
      for (const viewer of PLAYERS.filter((player) => maySeeReview(race, player))) {
        expect(couldCopy(race, viewer, Infinity)).toBe(false);
      }
      if (race.closed?.outcome === "finished") return;
      const views = [raceMessages(race, SETTING), ...PLAYERS.map((id) => privateCards(race, id))];
      expect(JSON.stringify(views)).not.toMatch(/\bpar\b|shortest|⛳|🟩|🟥/i);
    });
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});

test("a revealed hop card never changes, and a finished race hides nothing", () => {
  const property = fc.property(script, (played) => {
    const revealed = new Map<string, string>();
    const { race } = play(played, ({ race }) => {
      for (const { key, card } of raceMessages(race, SETTING)) {
        if (!/-\d+$/.test(key) || card.summary.includes("sealed")) continue;
        expect(JSON.stringify(card)).toBe(revealed.get(key) ?? JSON.stringify(card));
        revealed.set(key, JSON.stringify(card));
      }
    });
    if (race.closed?.outcome !== "finished") return;
    expect(presentRace(race).runs.map(({ hops }) => hops)).toEqual(
      [...race.runs.values()].map(({ hops }) => hops),
    );
  });
  fc.assert(property, { seed: SEED, numRuns: 200 });
});

test("a message's version changes exactly when its card does", () => {
  const renamings = [
    SETTING,
    ...PLAYERS.map((id) => ({ ...SETTING, names: new Map([...SETTING.names, [id, "Renamed"]]) })),
    { ...SETTING, names: new Map() },
  ];
  let changes = 0;
  const property = fc.property(script, (played) => {
    const last = new Map();
    let step = 0;
    play(played, ({ race }) => {
      const setting = renamings[step++ % renamings.length];
      for (const { key, version, card } of raceMessages(race, setting)) {
        if (version === undefined) continue;
        const now = { version, drawn: JSON.stringify(card) };
        const was = last.get(key) ?? now;
        expect(now.version === was.version).toBe(now.drawn === was.drawn);
        changes += Number(now.drawn !== was.drawn);
        last.set(key, now);
      }
    });
  });
  fc.assert(property, { seed: SEED, numRuns: 200 });
  expect(changes).toBeGreaterThan(50);
});

test("replaying the stored log gives the same state, and every race ends with nothing left to do", () => {
  const property = fc.property(script, (played) => {
    const { race, log } = play(played);
    expect(fold(log.map(writeEvent)).game).toEqual(race);
    expect(log.filter(({ type }) => type === "closed")).toHaveLength(1);
    expect(workFor(race)).toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

/** A card's words, which must reach the screen whole, with nothing cut by a renderer. */
function lengthOf({ blocks }: Card) {
  const words = blocks.flatMap((block) => {
    if (block.type === "text") return block.lines.map(plain);
    if (block.type === "bars") return block.bars.map(({ title }) => title + " ".repeat(26));
    return block.type === "note" || block.type === "heading" ? [block.text] : [];
  });
  return words.join("\n").length;
}

test("every card and panel fits both platforms, with a crowd, the longest titles and the most hops", () => {
  const crowd = ["ann", "bob", ...Array.from({ length: 28 }, (_, i) => `p${i}`)];
  const padding = fc.constantFrom(
    "",
    "x".repeat(240),
    "*_[".repeat(80),
    "漢".repeat(80),
    "😀".repeat(60),
  );
  const property = fc.property(
    script,
    padding,
    fc.integer({ min: 0, max: 3000 }),
    (played, pad, links) => {
      const setting = { ...SETTING, names: new Map(crowd.map((id) => [id, `${id}${pad}`])) };
      const course = {
        ...OPENED.course,
        start: `Start${pad}`,
        target: `Target${pad}`,
        description: pad,
        hopLimit: 20,
      };
      const everyone = (verb: string) => Array.from({ length: 33 }, (_, who) => ({ verb, who }));
      const rounds = Array.from({ length: played.steps.length % 20 }, () => everyone("hop"));
      const steps = [...everyone("join"), ...rounds.flat(), ...played.steps];
      const page = {
        ...pageWith(
          `Here${pad}`,
          Array.from({ length: links }, (_, i) => `${pad}${i}`),
        ),
        lead: pad.repeat(9),
      };
      let actions = 0;
      const check = ({ race }: { race: Race }) => {
        if (++actions % 200 !== 0 && actions < steps.length) return;
        const messages = raceMessages(race, setting).map(({ card }) => card);
        const panels = privateCards(race, "bob", page, setting);
        for (const card of [...messages.slice(0, 2), ...messages.slice(-2), ...panels]) {
          expect(lengthOf(card)).toBeLessThanOrEqual(4000);
          expect(discordViolations(render(card))).toEqual([]);
          expect(slackViolations(renderBlocks(card), "message")).toEqual([]);
          expect(slackViolations(renderModal(card, race).blocks, "modal")).toEqual([]);
        }
      };
      play({ ...played, steps }, check, {
        players: crowd,
        padding: pad,
        terms: { course, warning: "no-route" },
      });
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 25 });
}, 180_000);
