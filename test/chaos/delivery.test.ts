import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { say } from "../../core/cards/card.ts";
import type { Match } from "../../core/games/match/match.ts";
import { type Chat, ChatError } from "../../jobs/delivery/chat.ts";
import { deliver } from "../../jobs/delivery/deliver.ts";
import { MATCH_JOBS } from "../../jobs/games/match/rounds.ts";
import { loadOfType } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { RECHECK_MS } from "../../jobs/store/agenda.ts";
import type { SlackSpace } from "../stand-ins/slack/index.ts";
import { COFFEE } from "../support/atlas.ts";
import { gameOf } from "../support/drawn.ts";
import { hold } from "../support/hold.ts";
import { giveUp, walk } from "../support/table.ts";
import { onBothPlatforms, startWorld, type World } from "../support/world.ts";

describe("a hop card that was taken down and is wanted again", () => {
  onBothPlatforms((world) => {
    test.each(["channel", "thread"])("is posted again, in the %s", async (cards) => {
      const table = await world.table();
      await table.admin.command(table.channel, "settings", { cards });
      const { held: answered, release: answer } = hold();
      world.models.fault = () => answered;
      const { panels } = await table.race([table.ann]);
      await table.shown("hidden until");
      await giveUp(table.ann, await walk(table.ann, panels[0], "Brazil"));
      await expect.poll(table.transcript).not.toContain("hidden until");
      answer();
      expect((await table.shown("Hop 1 · Jev")).inThread).toBe(cards === "thread");
    });
  });
});

describe("threads", () => {
  onBothPlatforms((world) => {
    test("a bot that may create threads but not post in them skips only the thread", async () => {
      const { admin, ann, bob, channel, shown } = await world.table();
      await admin.command(channel, "settings", { cards: "thread" });
      channel.refuseThreads();
      const panel = await ann.command(channel, "challenge", { ...COFFEE, opponent: bob });
      await walk(ann, panel, "Europe", "Napoleon");
      const board = await shown("Coffee → Napoleon");
      const [accept] = Object.keys(board.buttons);
      const bobsPanel = await bob.press(board, accept);
      await walk(bob, bobsPanel, "Europe", "Napoleon");
      await shown("tie at 2 hops");
      await shown("Hop 3 · Jev");
      expect(channel.messages().filter(({ inThread }) => inThread)).toEqual([]);
      expect(channel.messages().filter(({ text }) => text.startsWith("Hop"))).toHaveLength(3);
    });
  });
});

/** A race with one message, whose deliveries the test makes itself, since no job is ever queued. */
async function openRace(world: World) {
  const table = await world.table();
  const rt = world.bot.runtime;
  await table.admin.command(table.channel, "settings", { cards: "board" });
  await table.ann.command(table.channel, "race", COFFEE);
  const [id] = await rt.claims.openGames(`${world.chat.name}:${table.space.id}`);
  const chat = rt.chats[world.chat.name] as Chat;
  const through = (changes: Partial<Chat>): Runtime => ({
    ...rt,
    chats: { [world.chat.name]: { ...chat, rates: () => [], ...changes } },
  });
  return { table, rt, id, chat, through, deliverNow: () => deliver(through({}), id) };
}

const queues = { add: async () => {}, depths: async () => [], close: async () => {} };

/** Does `meanwhile` before the first call only. */
function firstTime(meanwhile: () => Promise<unknown>) {
  const pending = [meanwhile];
  return async () =>
    Boolean(
      await pending
        .pop()?.()
        .then(() => true),
    );
}

describe("a worker that is paused until another has done its delivery", () => {
  onBothPlatforms(
    (world) => {
      test("makes no call if it had not begun", async () => {
        const { table, rt, id, deliverNow } = await openRace(world);
        const pause = firstTime(() => deliverNow().then(() => world.skip(7000)));
        const swap: Runtime["receipts"]["swap"] = (...args) =>
          rt.receipts.swap(...args).finally(pause);
        await deliver({ ...rt, receipts: { ...rt.receipts, swap } }, id);
        expect(world.chat.calls.filter(({ channel }) => channel === table.channel.id)).toEqual([
          expect.objectContaining({ kind: "post" }),
        ]);
      });

      test("takes back its double, even if the first try at that fails", async () => {
        const { table, id, chat, through, deliverNow } = await openRace(world);
        const pause = firstTime(deliverNow);
        const post: Chat["post"] = async (to, wanted) => {
          await pause();
          // As if Discord had forgotten the nonce.
          return chat.post(to, { ...wanted, label: "late" });
        };
        world.chat.fault = (kind) => (kind === "remove" ? "500" : undefined);
        await deliver(through({ post }), id);
        expect(table.channel.messages()).toHaveLength(2);
        world.chat.fault = undefined;
        await deliverNow();
        expect(table.channel.messages()).toHaveLength(1);
      });

      test("has its double found by another, if it dies as soon as it has posted", async () => {
        const { table, id, chat, through, deliverNow } = await openRace(world);
        const post: Chat["post"] = async (...args) => {
          await deliverNow();
          await chat.post(...args);
          throw new Error("Killed");
        };
        await expect(deliver(through({ post }), id)).rejects.toThrow("Killed");
        expect(table.channel.messages()).toHaveLength(world.chat.name === "slack" ? 2 : 1);
        world.skip(20_000);
        await deliverNow();
        expect(table.channel.messages()).toHaveLength(1);
      });

      test.each([
        ["hears no answer", new ChatError("unsure", "No answer."), 0],
        ["dies at once", new Error("Killed"), 20_000],
      ])("has its late edit put right, even if it %s", async (_, ending, afterMs) => {
        const { table, id, chat, through, deliverNow } = await openRace(world);
        await deliverNow();
        const [board] = table.channel.messages();
        await table.cyd.press(board, "Join");
        const pause = firstTime(() =>
          table.bob
            .press(board, "Join")
            .then(() => table.ann.press(board, "Go"))
            .then(deliverNow),
        );
        const edit: Chat["edit"] = async (...args) => {
          const late = await pause();
          await chat.edit(...args);
          if (late) throw ending;
        };
        await deliver(through({ edit }), id).catch((error) => expect(error).toBe(ending));
        expect(table.now(board).text).not.toContain("Bob");
        world.skip(afterMs);
        await deliverNow();
        expect(table.now(board).text).toContain("Bob");
      });
    },
    { replace: { queues } },
  );
});

describe("a round's message, when the job that would show its match's news is lost", () => {
  onBothPlatforms(
    (world) => {
      test("is booked by the match, which stays on the agenda until it has caught up", async () => {
        const { ann, channel } = await world.table();
        const rt = world.bot.runtime;
        const opened = await ann.command(channel, "match", {
          courses: "Coffee -> Napoleon; Tea -> Egypt",
        });
        const match = () => loadOfType(rt, "match", gameOf(opened)) as Promise<Match>;
        await ann.press(opened, "Join");
        await ann.press(opened, "Start");
        await MATCH_JOBS.work.run(rt, await match());
        const {
          id,
          races: [round],
        } = await match();
        for (const game of [id, round]) await deliver(rt, game);
        const board = () => channel.messages()[1];

        await ann.press(board(), "Pause");
        await rt.agenda.set(round, Infinity);
        await deliver(rt, id);
        expect(board().text).not.toContain("pauses after this round");
        for (const game of [id, round])
          expect(await rt.agenda.at(game)).toBeLessThanOrEqual(world.now() + RECHECK_MS);

        await deliver(rt, round);
        await deliver(rt, id);
        expect(board().text).toContain("pauses after this round");
        expect(await rt.agenda.at(id)).toBeGreaterThan(world.now() + RECHECK_MS);
      });
    },
    { replace: { queues } },
  );
});

describe("a post with an unclear answer", () => {
  onBothPlatforms(
    (world) => {
      /** The board's first post ends in `fault`, so long ago that Discord has forgotten its nonce. */
      async function unclearPost(fault: "500" | "lost") {
        const race = await openRace(world);
        world.chat.fault = () => fault;
        await race.deliverNow();
        world.chat.fault = (kind) => (kind === "history" ? "500" : undefined);
        world.skip(10 * 60_000);
        const boards = () =>
          race.table.channel.messages().filter(({ text }) => text.includes("Coffee → Napoleon"));
        return { ...race, boards };
      }

      test("is made again after a bounded wait, if the history keeps failing", async () => {
        const { boards, deliverNow } = await unclearPost("500");
        await deliverNow();
        expect(boards()).toHaveLength(0);
        world.skip(30_000);
        await deliverNow();
        expect(boards()).toHaveLength(1);
      });

      test("is found, and not made again, if the history comes back in time", async () => {
        const { boards, deliverNow } = await unclearPost("lost");
        await deliverNow();
        const [board] = boards();
        world.chat.fault = undefined;
        world.skip(10_000);
        await deliverNow();
        expect(boards().map(({ id }) => id)).toEqual([board.id]);
      });

      test("loses the duplicate that the wait's end made, once the history is back", async () => {
        const { boards, deliverNow } = await unclearPost("lost");
        for (const _ of ["search", "post", "recheck"]) {
          await deliverNow();
          world.skip(30_000);
        }
        expect(boards()).toHaveLength(2);
        world.chat.fault = undefined;
        await deliverNow();
        expect(boards()).toHaveLength(1);
      });

      test("is made again at once where a nonce guards it", async () => {
        const { table, deliverNow } = await openRace(world);
        world.chat.fault = () => "500";
        await deliverNow();
        world.chat.fault = (kind) => (kind === "history" ? "500" : undefined);
        await deliverNow();
        expect(table.channel.messages()).toHaveLength(world.chat.name === "discord" ? 1 : 0);
      });
    },
    { replace: { queues } },
  );
});

describe("a Slack that gives 15 messages of history a minute", () => {
  let world: World;
  beforeAll(async () => {
    world = await startWorld("slack", { replace: { queues } });
  });
  afterAll(() => world.close());

  test.each([
    ["is searched on from where it stopped", "lost", 40],
    ["holds up a post for no more than three pages", "500", 100],
  ] as const)("%s", async (_, fault, chatter) => {
    const { table, id, rt, chat, deliverNow } = await openRace(world);
    (table.space as SlackSpace).limitHistory();
    world.chat.fault = () => fault;
    await deliverNow();
    world.chat.fault = undefined;
    const place = { platform: "slack", space: table.space.id, channel: table.channel.id } as const;
    for (let i = 0; i < chatter; i++) await chat.post(place, { card: say("Hi"), label: "other" });

    const states = [];
    for (let minute = 0; minute < 3; minute++) {
      await deliverNow();
      states.push((await rt.receipts.load(id)).receipts.get("board")?.state);
      world.skip(61_000);
    }
    expect(states).toEqual(["posting", "posting", "posted"]);
    expect(table.channel.messages()).toHaveLength(chatter + 1);
  });
});
