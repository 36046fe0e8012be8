import { describe, expect, test } from "vitest";
import { ace, gameOf, PRACTICE, raceOf } from "../support/drawn.ts";
import type { Seen } from "../support/platform.ts";
import { giveUp, onScreen, walk } from "../support/table.ts";
import { onBothPlatforms } from "../support/world.ts";

const QUESTION = "Who crowned himself in 1804?";
const OWN = { start: "Coffee", target: "Napoleon", question: QUESTION };

describe("a riddle of one's own", () => {
  onBothPlatforms((world) => {
    test("its author watches, and nobody sees a route or the answer while they run", async () => {
      const { ann, bob, cyd, channel, shown, transcript } = await world.table();
      expect((await ann.command(channel, "race", OWN)).text).toContain("so you watch");
      const board = await shown(`🧩 ${QUESTION}`);
      expect(board.text).toMatch(/^Riddle · Coffee → ❓[\s\S]*Just for fun/);
      expect((await ann.press(board, "Join")).text).toContain("You set this riddle");
      const bobsSecond = await walk(bob, await bob.press(board, "Join"), "Europe");
      const cydsSecond = await walk(cyd, await cyd.press(board, "Join"), "Tea");
      await ann.press(board, "Go");
      await raceOf(world, board);
      expect(await bob.links(bobsSecond)).toContain("Napoleon");
      expect([bobsSecond.text, ...Object.keys(bobsSecond.buttons)].join()).not.toMatch(
        /Napoleon|🏁|target is|Ottoman/,
      );

      await world.restart();
      const end = await walk(bob, bobsSecond, "Napoleon");
      expect(end.text).toMatch(/You arrived in 2 hops\n🎯 Napoleon[\s\S]*Jev: Coffee → Ottoman/);
      await shown("The answer and all routes stay hidden until Cyd has finished.");
      expect(JSON.stringify(channel.messages())).not.toMatch(
        /Napoleon|Emperor|Ottoman|Europe|away/,
      );
      expect((await giveUp(cyd, cydsSecond)).text).toContain("🎯 Napoleon");
      const result = await shown("Bob wins in 2 hops.");
      expect(result.text).toContain(`Riddle · Coffee → Napoleon\n🧩 ${QUESTION}`);
      expect(result.buttons).not.toHaveProperty("Reverse");
      expect((await shown("Hop 1 · Jev")).text).toContain("%");
      await shown("Hop 3 · Jev");
      expect(transcript()).not.toContain("direct link");
    });

    test("with another answer to the same clue, nothing that a player or Jev is given differs", async () => {
      async function allGiven(target: string) {
        const { ann, bob, cyd, admin, channel, space, shown, now } = await world.table();
        const asked: unknown[] = [];
        await world.idle();
        world.models.fault = ({ state }) => void asked.push(state);
        await ann.command(channel, "race", { ...OWN, target });
        const board = await shown("Press Join");
        const first = await bob.press(board, "Join");
        const second = await walk(bob, first, "Europe");
        await ann.press(board, "Go");
        await raceOf(world, board);
        await world.idle();
        world.models.fault = undefined;
        const given: Seen[] = [
          first,
          second,
          now(board),
          await bob.search(second, "napoleon"),
          await bob.forge(board, second.buttons["Give up"].replace("quit", "look")),
          await bob.forge(board, `details.${gameOf(board)}`),
          await bob.forge(board, `rematch.${gameOf(board)}`),
          await cyd.command(channel, "race"),
          await cyd.command(channel, "history"),
          await admin.command(channel, "cancel"),
          await bob.command(space.channel(), "race", { start: "Coffee", target: "Napoleon" }),
          await bob.command(space.channel(), "challenge", { start: "Tea", target: "Portugal" }),
        ];
        const timeless = (text: string) => text.replace(/(in|at|on) [^.·\n]*\d[^.·\n]*/g, "");
        return {
          given: given.map(({ text, buttons, urls }) => [
            timeless(text),
            Object.keys(buttons),
            urls,
          ]),
          asked: asked.slice(0, 2),
        };
      }
      const one = await allGiven("Napoleon");
      expect(one.asked).toHaveLength(2);
      expect(await allGiven("Portugal")).toEqual(one);
    });

    test.each([
      ["race", { question: QUESTION }, "A question needs its answer. Add target:"],
      ["race", { ...OWN, question: "Who was NAPOLEON?" }, "gives its answer away"],
      ["race", { ...OWN, mode: "speed" }, "question: goes only with mode:riddle"],
      ["race", { ...OWN, mode: "classic" }, "question: goes only with mode:riddle"],
      ["race", { ...OWN, target: "Atlantis" }, "Nobody could get from Coffee to Atlantis"],
      ["challenge", { mode: "riddle", target: "Napoleon" }, "Leave out the target."],
    ])("/%s %o says what to type", async (name, options, reply) => {
      const { ann, channel } = await world.table();
      expect((await ann.command(channel, name, options)).text).toContain(reply);
      expect(channel.messages()).toEqual([]);
    });
  });
});

describe("a drawn riddle", () => {
  onBothPlatforms(
    (world) => {
      test("its clue grows every third hop, it gives points, and its result leads to another", async () => {
        const { ann, bob, channel, space, shown } = await world.table();
        const first = await ann.command(channel, "race", { mode: "riddle" });
        const board = await shown("Press Join");
        const { course } = await raceOf(world, board);
        const [opening, more] = course.clue ?? [];
        expect(first.text).toContain(opening);
        expect(first.text).toContain("Counts for points, not for your rating");
        const [step] = await bob.links(await bob.press(board, "Join"));
        const third = await walk(bob, await bob.press(board, "My panel"), step, "Back");
        expect(third.text).not.toContain(more);
        expect(third.text).toContain("more of the clue in 1 hop");
        const fourth = await walk(bob, third, step);
        expect(fourth.text).toContain(more);
        expect(JSON.stringify(channel.messages())).not.toContain(more);

        const guess = (title: string) =>
          bob.command(space.channel(), "ask", { question: `What is ${title}?` });
        const [right, wrong] = [await guess(course.target), await guess("Something else")];
        expect(right.text).toContain("You are part-way through Riddle");
        expect(wrong.text).toBe(right.text);

        await ann.press(board, "Go");
        await ace(world, ann, first);
        await giveUp(bob, fourth);
        const result = await shown("Ann wins");
        expect((await onScreen(ann, "this month")).text).not.toMatch(/rating \d/);
        expect((await ann.press(result, "New course")).text).toContain("🧩");
      });

      test("a riddle challenge keeps its answer from the channel and the history until it closes", async () => {
        const { ann, bob, channel, shown } = await world.table();
        const first = await ann.command(channel, "challenge", { mode: "riddle", opponent: bob });
        const { start, target } = (await raceOf(world, first)).course;
        const end = await ace(world, ann, first);
        expect(end.text).toContain(`🎯 ${target}`);
        await ann.press(end, "Share");
        const board = await shown("Ann · arrived");
        await world.idle();
        const history = await bob.command(channel, "history");
        expect(history.text).toContain(`${start} → ❓`);
        expect(JSON.stringify([channel.messages(), history])).not.toContain(target);
        await ace(world, bob, await bob.press(board, "Join"));
        const result = await shown(" tie at ");
        expect(result.text).toContain(`${start} → ${target}`);
        expect((await bob.press(result, "Rematch")).text).toContain("🧩");
      });
    },
    { env: PRACTICE },
  );
});
