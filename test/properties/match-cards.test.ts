import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../bot/discord/render.ts";
import { renderBlocks } from "../../bot/slack/render.ts";
import { type Card, plain, wordCard } from "../../core/cards/card.ts";
import { allPoints, podium } from "../../core/games/match/cards/messages.ts";
import { betweenRounds } from "../../core/games/match/cards/own-panel.ts";
import { matchPage } from "../../core/games/match/page.ts";
import { presentMatch } from "../../core/games/match/present.ts";
import { raceMessages } from "../../core/games/race/cards/messages.ts";
import { decideRace } from "../../core/games/race/rules.ts";
import { seenBy } from "../../core/games/race/sealing.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { violationsOf as discordViolations } from "../stand-ins/discord/index.ts";
import { violationsOf as slackViolations } from "../stand-ins/slack/index.ts";
import { LOCALES } from "../support/locales.ts";
import { evening, playEvening } from "./random-match.ts";
import { PLAYERS, play, SEED, script } from "./random-race.ts";

const NAMES = new Map(PLAYERS.map((id) => [id, id]));
const USERS = new Map(PLAYERS.map((id) => [id, `U${id}`]));
const mentionsIn = ({ blocks }: Card<string>) =>
  blocks
    .flatMap((block) => (block.type === "text" ? block.lines.flat() : []))
    .flatMap((span) => span.mention ?? []);
const linesOf = ({ blocks }: Card<string>): string[] =>
  blocks.flatMap((block) => block.lines?.map(plain) ?? block.text ?? []);
const buttonsOf = ({ blocks }: Card<string>) => blocks.flatMap((block) => block.buttons ?? []);

test("no later course shows early, nobody who can still score is shown a hop ahead, and nobody is mentioned", () => {
  let hidden = 0;
  const look = (night) => {
    const cards = [
      ...night.messages(NAMES, USERS).map(({ card }) => card),
      ...PLAYERS.map((id) => wordCard(betweenRounds(presentMatch(night.match, id)), ENGLISH)),
    ];
    const shown = JSON.stringify([cards, presentMatch(night.match)]);
    const begun = Math.max(0, ...night.rounds.map(({ race }) => race.round.number));
    expect(shown).not.toMatch(new RegExp(`<(start|target)[${begun}-9]>`));
    expect(cards.flatMap(mentionsIn)).toEqual([]);

    const race = night.rounds.at(-1)?.race;
    if (!race || race.closed) return;
    for (const player of PLAYERS) {
      const own = race.runs.get(player);
      const wouldBeLetIn = decideRace(
        race,
        { do: "join", runner: player },
        night.rounds.at(-1).now,
      );
      if (own ? own.status !== "running" : typeof wouldBeLetIn === "string") continue;
      const seen = shown + JSON.stringify(seenBy(race, player).runs);
      for (const { hops } of race.runs.values()) {
        for (const { to } of hops.slice(own?.hops.length ?? 0, -1)) {
          expect(seen).not.toContain(to);
          hidden++;
        }
      }
    }
  };
  const property = fc.property(evening(PLAYERS.length), (played) => {
    playEvening(played, PLAYERS, { look });
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
  expect(hidden).toBeGreaterThan(500);
});

test("chat's cards and the page give the same places, winner, reasons and buttons", () => {
  const context = { names: NAMES };
  let podiums = 0;
  const look = (night) => {
    for (const viewer of [...PLAYERS, "stranger"]) {
      const match = presentMatch(night.match, viewer);
      const page = matchPage(match, context, ENGLISH);
      const channel = night.messages(NAMES).filter(({ inThread }) => !inThread);
      const own = match.member && !match.closed ? [wordCard(betweenRounds(match), ENGLISH)] : [];
      const inChat = [...channel.map(({ card }) => card), ...own].flatMap(buttonsOf);
      // Where anyone may go on, the page's Next round is sent as Play, which a guest's seat can press.
      const pairs = (row) =>
        row.map(({ label, click }) =>
          label === "Next round" && match.anyoneMayResume ? label : `${label} ${click}`,
        );
      const onPage = pairs(buttonsOf(page.card));
      expect(pairs(inChat)).toEqual(expect.arrayContaining(onPage));
      expect(onPage).toEqual(expect.arrayContaining(pairs(own.flatMap(controlsOf))));
      if (!channel.some(({ key }) => key === "podium")) continue;

      const lines = linesOf(wordCard(podium(match, context), ENGLISH));
      expect(lines).toEqual(expect.arrayContaining(linesOf(page.card)));
      const rows = lines.filter((line) => line.includes(" · "));
      expect(rows).toHaveLength(page.scores.length);
      for (const [i, { place, name, points, out, who, members }] of page.scores.entries()) {
        const mark = who === "racer" ? "🤖" : `(${place}\\.|${["🥇", "🥈", "🥉"][place - 1]})`;
        expect(rows[i]).toMatch(new RegExp(`^${mark} ${name} · ${points}( ·|$)`));
        expect(rows[i]).toContain(who === "racer" ? members[0] : (out ?? ""));
      }
      podiums++;
    }
  };
  // The page always shows the round, and so needs neither Play nor Previous round.
  const controlsOf = (card) =>
    buttonsOf(card).filter(({ click }) => !/^(play|details)/.test(click));
  const property = fc.property(evening(PLAYERS.length), (played) => {
    playEvening(played, PLAYERS, { look });
  });
  fc.assert(property, { seed: SEED, numRuns: 30 });
  expect(podiums).toBeGreaterThan(100);
});

test("a round's result is at most twelve lines, however many play", () => {
  const racers = ["jev", "scout", "chat"].map((id) => ({ id, name: id }));
  const crowds = fc
    .constantFrom(2, 8, 50)
    .chain((size) => fc.tuple(fc.constant(size), evening(size + 1)));
  let results = 0;
  const property = fc.property(crowds, ([size, { terms, rounds }]) => {
    const crowd = ["ann", ...Array.from({ length: size }, (_, i) => `p${i}`)];
    const names = new Map(crowd.map((id) => [id, id]));
    const look = (night) => {
      if (night.match.phase.name !== "break") return;
      for (const { card } of night
        .messages(names)
        .filter(({ card }) => /^Round/.test(card.summary))) {
        const rows = card.blocks.filter(({ type }) => type === "buttons");
        expect(linesOf(card).length + rows.length).toBeLessThanOrEqual(12);
        results++;
      }
    };
    playEvening({ terms: { ...terms, racers }, rounds }, crowd, { look });
  });
  fc.assert(property, { seed: SEED, numRuns: 15 });
  expect(results).toBeGreaterThan(50);
});

test("a race mentions only a challenge's two players, or those who asked, and at most 100 in a message", () => {
  const crowd = Array.from({ length: 250 }, (_, i) => `p${i}`);
  const everyone = [...PLAYERS, ...crowd];
  const context = {
    names: new Map(everyone.map((id) => [id, `<@${id}> @everyone`])),
    users: new Map(everyone.map((id) => [id, id])),
  };
  const property = fc.property(script, fc.subarray(crowd), (played, remind) => {
    const daily = played.kind === "daily" && {
      starter: undefined,
      daily: { day: 20_000, previousDay: 19_999, remind },
    };
    // A challenge's result mentions its two players.
    const pair = ({ starter, opponent, runs }) =>
      opponent ? [starter, opponent] : PLAYERS.filter((id) => runs.has(id));
    let allowed = daily ? remind : [];
    const told = new Set<string>();
    const look = ({ race }) => {
      if (played.kind === "challenge")
        allowed = race.opponent || (race.closed && pair(race).length === 2) ? pair(race) : [];
      for (const mentioned of raceMessages(race, context).map(({ card }) =>
        mentionsIn(wordCard(card, ENGLISH)),
      )) {
        expect(mentioned.length).toBeLessThanOrEqual(100);
        for (const user of mentioned) told.add(user);
      }
    };
    play(played, look, { terms: { ...daily } });
    expect([...told].filter((user) => !allowed.includes(user))).toEqual([]);
    if (daily) expect(told.size).toBe(remind.length);
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});

test("every message of a 50-player match fits both platforms in every language, with long names and titles", () => {
  const crowd = ["ann", ...Array.from({ length: 49 }, (_, i) => `p${i}`)];
  const padding = fc.constantFrom("", "x".repeat(240), "漢".repeat(80), "*_[".repeat(80));
  const property = fc.property(evening(crowd.length), padding, (played, pad) => {
    const names = new Map(crowd.map((id) => [id, `${id}${pad}`]));
    let looks = 0;
    const look = (night) => {
      if (looks++ % 40 !== 0 && !night.match.settled) return;
      for (const locale of LOCALES) lookIn(night, locale);
    };
    const lookIn = (night, locale) => {
      const details = { card: wordCard(allPoints(presentMatch(night.match), { names }), locale) };
      for (const { card } of [
        ...night.messages(names, undefined, locale).filter(({ inThread }) => !inThread),
        details,
      ]) {
        expect(linesOf(card).join("\n").length).toBeLessThanOrEqual(4000);
        expect(discordViolations(render(card))).toEqual([]);
        expect(slackViolations(renderBlocks(card), "message")).toEqual([]);
      }
    };
    playEvening(played, crowd, { look, pad });
  });
  fc.assert(property, { seed: SEED, numRuns: 12 });
});
