import { expect, test } from "vitest";
import { render } from "../../bot/discord/render.ts";
import { renderBlocks } from "../../bot/slack/render.ts";
import { wordCard } from "../../core/cards/card.ts";
import { CROWD } from "../../core/cards/pieces.ts";
import { raceMessages } from "../../core/games/race/cards/messages.ts";
import { rulesFor } from "../../core/games/race/modes/index.ts";
import { violationsOf as discordViolations } from "../stand-ins/discord/index.ts";
import { violationsOf as slackViolations } from "../stand-ins/slack/index.ts";
import { LOCALES } from "../support/locales.ts";
import { OPENED, pageWith, tabletop } from "../support/races.ts";

const PADDINGS = ["", "x".repeat(240), "漢".repeat(80), "*_[".repeat(80)];
const VOTERS = Array.from({ length: 40 }, (_, i) => `p${i}`);

test.each([0, 1, 3, 6])("every message of a vote against %i racers fits both chats", (count) => {
  const racers = Array.from({ length: count }, (_, n) => ({
    id: "chat" as const,
    name: `another-company/a-model-with-a-long-name-${n}`,
    model: `m${n}`,
  }));
  for (const pad of PADDINGS) {
    const course = { ...OPENED.course, start: `Start${pad}`, target: `3 0${pad}` };
    const game = tabletop({ rules: rulesFor("live", { mode: "together" }), racers, course });
    const names = new Map(VOTERS.map((id) => [id, id + pad]));
    const look = () => {
      const cards = raceMessages(game.race, { names }).flatMap(({ card }) =>
        LOCALES.map((locale) => wordCard(card, locale)),
      );
      for (const card of cards) {
        expect(discordViolations(render(card))).toEqual([]);
        expect(slackViolations(renderBlocks(card), "message")).toEqual([]);
      }
      return JSON.stringify(cards);
    };
    for (const voter of VOTERS) game.join(voter);
    const reviewed = [];
    for (const hop of [1, 2, 3]) {
      const links = Array.from({ length: 8 }, (_, way) => `${hop} ${way}${pad}`);
      const ranking = links.map((title) => ({ title, p: 0.125 }));
      const thought = {
        basis: "probabilities",
        ranking,
        links: 8,
        wikiMs: 1,
        modelMs: 1,
        costUsd: 0,
      };
      for (const { runner, racer } of game.race.runs.values())
        if (racer) game.land(runner, links[0], thought);
      const page = pageWith(game.at(CROWD), links);
      for (const [i, runner] of VOTERS.entries())
        game.act({ do: "pick", runner, hop, page, link: i % links.length });
      look();
      game.pass(30_000);
      game.land(CROWD, links[0]);
      reviewed.push({ left: 3 - hop, mark: "closer", onRoute: links });
    }
    game.act({ do: "settle", reviews: { [CROWD]: { hops: reviewed } } });
    expect(look()).toContain("35 more voted for a shortest route most often: on 3 of 3 hops.");
  }
});
