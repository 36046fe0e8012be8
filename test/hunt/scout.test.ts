// Scout on whole packs. Only questions that it was tuned on are asked here.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readSettings } from "../../bot/settings.ts";
import { openWikis } from "../../bot/wiring/wikis.ts";
import { closestPassages, outcome } from "../../core/games/hunt/progress.ts";
import { haveSharedData, sharedData } from "../support/needs.ts";
import { DEVELOPMENT } from "./pack-questions.ts";
import { scoutHunts } from "./scout-hunts.ts";
import { packOf } from "./xquad.ts";

describe.runIf(haveSharedData())("on Wikispeedia", () => {
  let pack: Awaited<ReturnType<typeof openWikis>>;
  beforeAll(async () => {
    pack = await openWikis(readSettings({ WIKI_PACK: sharedData("wikispeedia") }));
  });
  afterAll(() => pack.close());

  test.each(DEVELOPMENT.slice(0, 3))("%s is found", async (question, _, answer) => {
    const { readings } = await scoutHunts({ question }, pack.wikis("en"));
    expect(outcome(readings).answer?.passage).toMatch(answer);
  });

  test.each(["Why is the sky blue?", "How much does a house cost?", "Who won the 2018 World Cup?"])(
    "%s has close passages, and is not found",
    async (question) => {
      const { readings } = await scoutHunts({ question }, pack.wikis("en"));
      expect(closestPassages(readings)).toHaveLength(3);
      expect(outcome(readings).answer).toBeUndefined();
    },
  );
});

const FILLER = "Boats come and go all day long. ".repeat(18);
const firstPassage = async (question, paragraphs) => {
  const articles = [
    { title: "Hafen", paragraphs },
    { title: "Berg", paragraphs: ["Nothing."] },
  ];
  const { readings } = await scoutHunts({ question }, packOf(articles, "en"));
  return closestPassages(readings)[0].passage;
};

test("a paragraph is quoted whole, however far down its article it is", async () => {
  const paragraph = `The lighthouse had one keeper. ${FILLER}Her name was Ida.`;
  const question = "Who was the lighthouse keeper?";
  expect(await firstPassage(question, [FILLER, FILLER, FILLER, paragraph])).toBe(paragraph);
});

test("a very long paragraph is cut round its closest sentence", async () => {
  const paragraph = `${FILLER.repeat(3)}The lighthouse keeper was Ida. ${FILLER.repeat(3)}`;
  const passage = await firstPassage("Who was the lighthouse keeper?", [paragraph]);
  expect(passage).toMatch(/^Boats.{500,600}keeper was Ida.{500,600}long\.$/);
});

test("a word is met inside a compound", async () => {
  const paragraphs = ["Der Hafen ist alt.", "Im Hafen arbeitet Ida als Oberleuchtturmwärterin."];
  expect(await firstPassage("Wer ist im Hafen Leuchtturmwärter?", paragraphs)).toContain("Ida");
});
