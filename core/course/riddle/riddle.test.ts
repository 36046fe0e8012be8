import { expect, test } from "vitest";
import { liveWiki } from "../../../test/support/live-wiki.ts";
import { BLANK } from "../../models/question.ts";
import { ServiceError } from "../../service-error.ts";
import { packWiki } from "../../wiki/pack/pack.ts";
import { WIKI_FAULT_WORDS } from "../../wiki/words.ts";
import { planCourse } from "../plan-course.ts";

const REST =
  "is a thing of which a great deal could be said by anyone who had studied the matter for long enough.";
const RING = ["Coffee", "Pacific Ocean", "Napoleon", "United States", "Mercury (element)", "Tea"];
const told = (titles) => titles.map((title) => [title, [`${title} ${REST}`]]);

function ring(texts = told([...RING, "Orphan"])) {
  const links = new Map(RING.map((title, at) => [title, [RING[(at + 1) % RING.length]]]));
  links.set("Orphan", ["Coffee"]);
  const pack = { links, redirects: new Map([["USA", "United States"]]), texts: new Map(texts) };
  return packWiki(pack, { source: { kind: "pack", name: "the ring pack" }, lang: "en", pool: [] });
}

const plan = (wiki, wish) =>
  planCourse(wiki, { hopLimit: 12, banned: [], random: Math.random, riddle: true, ...wish });

test("only a target with a good clue is drawn", async () => {
  const wiki = ring([
    ...RING.map((title) => [title, [`${title} is short.`]]),
    ...told(["Napoleon"]),
  ]);
  for (let draw = 0; draw < 10; draw++) {
    const { course, warning } = await plan(wiki, { start: "Coffee" });
    expect(course).toMatchObject({ target: "Napoleon", clue: [`${BLANK} ${REST}`] });
    expect(warning).toBeUndefined();
  }
});

test.each([
  ["no texts", [], "no-texts", "Riddles need the texts of articles, and the ring pack has only"],
  ["short texts", RING.map((title) => [title, [`${title} is short.`]]), "no-draw", "No new riddle"],
])(
  "a draw on a wiki with %s is refused, and names no article",
  async (_, texts, problem, words) => {
    const refusal = await plan(ring(texts), {});
    expect(refusal).toMatchObject({ problem, offers: [], message: expect.stringContaining(words) });
    for (const title of RING) expect(refusal.message).not.toContain(title);
  },
);

test("a course that would get a warning is refused", async () => {
  const ends = { start: "Coffee", target: "Orphan" };
  expect((await plan(ring(), { ...ends, riddle: false })).warning).toBe("unlinked-target");
  expect((await plan(ring(), ends)).problem).toBe("unreachable");
});

test.each([
  ['  "Which metal is\n liquid?" ', "Mercury (element)", "Which metal is liquid?"],
  ["Which element is liquid?", "Mercury (element)", "Which element is liquid?"],
  ["Which ocean is the largest?", "Pacific Ocean", "Which ocean is the largest?"],
])("the question %j is the only clue, and needs no texts", async (question, target, shown) => {
  const { course } = await plan(ring([]), { riddle: false, question, start: "Coffee", target });
  expect(course.clue).toEqual([shown]);
});

test.each([
  ["Is MERCURY liquid?", "Mercury (element)", "with “MERCURY”"],
  ["Who fought the Napoleonic wars?", "Napoleon", "with “Napoleonic”"],
  ["Which ocean is pacific?", "Pacific Ocean", "with “pacific ocean”"],
  ["What is the USA?", "united states", "with “USA”"],
  ["Who lost at Waterloo?", " ", "Add target:"],
  [' "?" ', "Napoleon", "The question is empty"],
  ["Who? ".repeat(61), "Napoleon", "Keep it to 300 characters"],
])("the question %j for %j is refused", async (question, target, words) => {
  const { problem, message } = await plan(ring(), { question, target });
  expect(problem).toBe("bad-question");
  expect(message).toContain(words);
});

test("a live wiki's redirects are blanked", async () => {
  const { wiki } = await liveWiki({
    articles: {
      Coffee: { links: ["Napoleon"] },
      Napoleon: { links: ["Coffee"], lead: `Napoleon, to his foes Boney, ${REST}` },
    },
    redirects: { Boney: "Napoleon" },
  });
  const { course } = await plan(wiki, { start: "Coffee", target: "Napoleon" });
  expect(course.clue).toEqual([`${BLANK}, to his foes ${BLANK}, ${REST}`]);
});

test("a drawn article that is too large to read is passed over, and never named", async () => {
  const whole = ring();
  const tooLarge = (title) =>
    new ServiceError(WIKI_FAULT_WORDS.tooLarge({ title }), { service: "wiki", transient: false });
  const text = (title) => (title === "Tea" ? Promise.reject(tooLarge(title)) : whole.text(title));
  const wiki = { ...whole, text };
  const from = (...pool) => plan({ ...wiki, wellKnown: async () => pool }, { start: "Coffee" });
  expect((await from("Tea", "Napoleon")).course.target).toBe("Napoleon");
  expect((await from("Tea")).message).toMatch(/^No new riddle could be drawn/);
  await expect(plan(wiki, { start: "Coffee", target: "Tea" })).rejects.toThrow("too large");
});

test("a failure of the whole wiki ends a draw", async () => {
  const failure = new ServiceError("The wiki is down.", { service: "wiki", transient: true });
  const wiki = { ...ring(), text: () => Promise.reject(failure) };
  await expect(plan(wiki, {})).rejects.toBe(failure);
});
