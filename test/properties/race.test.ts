import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../bot/discord/render.ts";
import { renderModal } from "../../bot/slack/modal.ts";
import { renderBlocks } from "../../bot/slack/render.ts";
import { wouldHelp } from "../../commands/race/spoilers.ts";
import { fold, workFor } from "../../core/games/index.ts";
import { RACE } from "../../core/games/race/game-type.ts";
import { presentRace } from "../../core/games/race/present.ts";
import { isRunning, playersOf, type Race, standsOn } from "../../core/games/race/race.ts";
import { decideRace } from "../../core/games/race/rules.ts";
import { maySeeReview } from "../../core/games/race/sealing.ts";
import { entryOf } from "../../jobs/games/race/open.ts";
import { writeEvent } from "../../jobs/store/logs.ts";
import { violationsOf as discordViolations } from "../stand-ins/discord/index.ts";
import { violationsOf as slackViolations } from "../stand-ins/slack/index.ts";
import { LOCALES } from "../support/locales.ts";
import { OPENED, pageWith, type Tabletop } from "../support/races.ts";
import { allGiven, CONTEXT, channelCards, privateCards, wordsOf } from "./race-views.ts";
import {
  CLUE,
  eachState,
  PLAYERS,
  play,
  type Script,
  SEED,
  script,
  secretOf,
  togetherScript,
} from "./random-race.ts";

/** The rule, said again without the code under test: could this viewer still make a move k that scores? */
function couldCopy(race: Race, viewer: string | undefined, k: number) {
  const could = (player: string) => {
    const run = race.runs.get(player);
    if (!run) return race.round?.awaited.includes(player) && !race.leavers.includes(player);
    return run.status === "running" && (run.hops.length < k || race.rules.mode === "riddle");
  };
  if (viewer !== undefined && race.runs.has(viewer)) return Boolean(could(viewer));
  return race.joinable || PLAYERS.some(could);
}

test("nobody who can still score is shown a hop that they have not made", () => {
  const seen = { sealed: 0, revealed: 0 };
  const property = fc.property(script, (played) => {
    eachState(played, (race) => {
      for (const viewer of [undefined, ...PLAYERS]) {
        const shown = allGiven(race, viewer);
        for (const { runner, hops } of race.runs.values()) {
          if (runner === viewer) continue;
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
  fc.assert(property, { seed: SEED, numRuns: 60 });
  expect(Math.min(seen.sealed, seen.revealed)).toBeGreaterThan(1000);
});

test("reveals never go back, and nobody enters after one", () => {
  let turnedAway = 0;
  const property = fc.property(script, (played) => {
    const shown = new Set<string>();
    const before = new Set<string>();
    play(played, ({ race, now: at }) => {
      if (shown.size === 0) for (const { runner } of playersOf(race)) before.add(runner);
      expect(playersOf(race).filter(({ runner }) => !before.has(runner))).toEqual([]);
      const now = presentRace(race).runs.flatMap(({ runner, hops }) =>
        hops.map((_, k) => secretOf(runner, k)),
      );
      expect(now).toEqual(expect.arrayContaining([...shown]));
      for (const hop of now) shown.add(hop);
      const entry = { do: "join", runner: "eve", attempted: false } as const;
      if (shown.size > 0) {
        expect(decideRace(race, entry, at)).toBeTypeOf("string");
        turnedAway += Number(decideRace(race, entry, at) === "too-late");
      }
    });
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
  expect(turnedAway).toBeGreaterThan(10);
});

test("par and the review go to nobody who could still use them", () => {
  const property = fc.property(script, (played) => {
    eachState(played, (race) => {
      for (const viewer of PLAYERS.filter((player) => maySeeReview(race, player))) {
        expect(couldCopy(race, viewer, Infinity)).toBe(false);
      }
      if (race.closed?.outcome === "finished") return;
      const views = [channelCards(race), ...PLAYERS.map((id) => privateCards(race, id))];
      expect(JSON.stringify(views)).not.toMatch(/\bpar\b|shortest|⛳|🟩|🟥/i);
    });
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});

test("a revealed hop card never changes, and a finished race hides nothing", () => {
  const property = fc.property(script, (played) => {
    const revealed = new Map<string, string>();
    const { race } = eachState(played, (race) => {
      for (const { key, card } of channelCards(race)) {
        if (!/-\d+$/.test(key) || card.summary.includes("🔒")) continue;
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

const GUESSES = ["Target", "Another"];

/** How everything that a player might try now would be answered, guesses at the target among it. */
async function answersTo(race: Race, runner: string, now: number) {
  const run = race.runs.get(runner);
  const turn = { runner, hop: (run?.hops.length ?? 0) + 1 };
  const page = pageWith(run ? standsOn(race, run) : "Start", GUESSES);
  // They have raced to one of the two targets before.
  const rt = {
    now: () => now,
    claims: { isKnown: async (_, { target }) => target === GUESSES[0] },
    standings: { noteOpening: async () => 1 },
  };
  const actions = [
    await entryOf(rt, race, runner),
    ...[0, 1, 2].map((link) => ({ do: "pick", ...turn, page, link })),
    ...["back", "unpick"].map((verb) => ({ do: verb, ...turn })),
    ...["go", "give-up", "leave", "decline"].map((verb) => ({ do: verb, runner })),
    ...["call-time", "cancel", "invite"].map((verb) => ({ do: verb, by: runner, admin: false })),
  ];
  const peeks = GUESSES.flatMap((guess) => [
    { lang: "en", starts: [guess] },
    { lang: "en", starts: [], question: `What is ${guess}?` },
  ]);
  return [
    ...actions.map((action) => decideRace(race, action, now)),
    ...peeks.map((peek) => wouldHelp(race, runner, peek) && "mid-run"),
  ];
}

test("swapping a riddle's target changes nothing for those who are still running, refusals included", async () => {
  let compared = 0;
  const refusals = new Set<string>();
  const riddles = script.filter(({ kind }) => kind !== "daily" && kind !== "watch");
  async function givenWith(target: string, played: Script) {
    const course = { ...OPENED.course, target, description: `About ${target}`, clue: CLUE };
    const page = { ...pageWith("Here", GUESSES), toTarget: [target] };
    const views: string[] = [];
    const answers: Promise<unknown[]>[] = [];
    const look = ({ race, now }: Tabletop) => {
      const running = playersOf(race).filter(isRunning);
      const viewers = running.length > 0 ? [undefined, ...running.map(({ runner }) => runner)] : [];
      views.push(...viewers.map((viewer) => allGiven(race, viewer, page)));
      // The channel's view is a newcomer's.
      answers.push(...viewers.map((viewer = "eve") => answersTo(race, viewer, now)));
      // A race to a target that is held would be refused.
      const { course: held } = RACE.holds(race);
      expect([held?.held, held?.targetHeld, held?.mustBeFresh]).toEqual([false, false, false]);
    };
    play({ ...played, mode: "riddle" }, look, { terms: { course, warning: "unlinked-target" } });
    return { views, answers: (await Promise.all(answers)).flat() };
  }
  const property = fc.asyncProperty(riddles, async (played) => {
    const first = await givenWith(GUESSES[0], played);
    expect(await givenWith(GUESSES[1], played)).toEqual(first);
    compared += first.views.length;
    for (const answer of first.answers) if (typeof answer === "string") refusals.add(answer);
  });
  await fc.assert(property, { seed: SEED, numRuns: 40 });
  expect(compared).toBeGreaterThan(500);
  expect([...refusals]).toEqual(
    expect.arrayContaining(["mid-run", "no-such-link", "not-invited", "stale-move", "not-starter"]),
  );
});

test("replaying the stored log gives the same state, and every race ends with nothing left to do", () => {
  const property = fc.property(fc.oneof(script, script, togetherScript), (played) => {
    const { race, log } = play(played);
    expect(fold(log.map(writeEvent)).game).toEqual(race);
    expect(log.filter(({ type }) => type === "closed")).toHaveLength(1);
    expect(workFor(race)).toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

test("every card and panel fits both platforms in every language, with a crowd, the longest titles and the most hops", () => {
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
      const setting = { ...CONTEXT, names: new Map(crowd.map((id) => [id, `${id}${pad}`])) };
      const course = {
        ...OPENED.course,
        start: `Start${pad}`,
        target: `Target${pad}`,
        description: pad,
        hopLimit: 20,
        ...(played.mode === "riddle" && { clue: CLUE.map((part) => part + pad.repeat(2)) }),
      };
      const everyone = (verb: string) => Array.from({ length: 33 }, (_, who) => ({ verb, who }));
      const rounds = Array.from(
        { length: played.steps.length % (played.mode === "speed" ? 51 : 20) },
        () => everyone("hop"),
      );
      const steps = [
        ...everyone("join"),
        { verb: "go", who: 0 },
        ...rounds.flat(),
        ...played.steps,
      ];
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
        for (const locale of actions < steps.length ? LOCALES.slice(0, 1) : LOCALES)
          checkIn(race, locale);
      };
      const checkIn = (race: Race, locale) => {
        const messages = channelCards(race, setting, locale).map(({ card }) => card);
        const panels = privateCards(race, "bob", page, setting, locale);
        for (const card of [...messages.slice(0, 2), ...messages.slice(-2), ...panels]) {
          expect(wordsOf(card).length, wordsOf(card)).toBeLessThanOrEqual(4000);
          expect(discordViolations(render(card, locale))).toEqual([]);
          expect(slackViolations(renderBlocks(card, locale), "message")).toEqual([]);
          expect(slackViolations(renderModal(card, race, false, locale).blocks, "modal")).toEqual(
            [],
          );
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
