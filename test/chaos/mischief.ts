import { setTimeout as sleep } from "node:timers/promises";
import { createDice, type Dice } from "./dice.ts";
import type { Stage } from "./stage.ts";

/** Longer than a job's lock and the two checks that notice it has lapsed. */
const PAST_THE_LOCK_MS = 11_000;

const FAILURES = ["429", "500", "nonsense", "silence"] as const;

/** Each resolves when the harm has been done and, where it passes by itself, undone. */
const BLOWS: Record<string, (stage: Stage, dice: Dice) => unknown> = {
  "worker killed": ({ workers }, dice) => dice.oneOf(workers).kill(),
  "worker paused": ({ workers }, dice) => dice.oneOf(workers).pause(PAST_THE_LOCK_MS),
  "worker killed in mid-post": (stage) => onNextCall(stage, () => stage.workers[0].kill()),
  "worker paused in mid-post": (stage) =>
    onNextCall(stage, () => stage.workers[1].pause(PAST_THE_LOCK_MS)),
  "bot killed": ({ bot }) => bot.kill(),
  "bot paused": ({ bot }) => bot.pause(5000),
  "sockets dropped": ({ chats }) => chats.map((chat) => chat.dropSockets()),
  async "Redis killed"({ redis }, dice) {
    await redis.kill();
    await sleep(dice.below(3000));
    await redis.revive();
  },
  async "Redis paused"({ redis }) {
    redis.signal("SIGSTOP");
    await sleep(7000);
    redis.signal("SIGCONT");
  },
};

/** Strikes while a chat has a call in hand, which chance alone would seldom hit. */
async function onNextCall({ chats }: Stage, strike: () => unknown) {
  const usual = chats.map(({ fault }) => fault);
  let struck: { done: unknown } | undefined;
  for (const chat of chats) {
    chat.fault = () => {
      struck ??= { done: strike() };
      return undefined;
    };
  }
  for (let waitedMs = 0; !struck && waitedMs < 3000; waitedMs += 50) await sleep(50);
  for (const [i, chat] of chats.entries()) chat.fault = usual[i];
  await (struck ? struck.done : strike());
}

/** Makes the services fail now and then, and deals every kind of blow in turn, until `stop`. */
export function startMischief(stage: Stage, seed: number, gapMs: number) {
  const tally = new Map<string, number>();
  const note = (what: string) => tally.set(what, (tally.get(what) ?? 0) + 1);
  let stopped = false;

  function sometimes<Fault>(service: string, p: number, faults: readonly Fault[]) {
    const dice = createDice(`${seed}:${service}`);
    return () => {
      if (stopped || !dice.chance(p)) return undefined;
      const fault = dice.oneOf(faults);
      note(`${service}: ${fault}`);
      return fault;
    };
  }
  stage.wiki.fault = sometimes("wiki", 0.05, FAILURES);
  stage.models.fault = sometimes("Jev", 0.1, [...FAILURES, "hang-up"] as const);
  for (const chat of stage.chats) {
    chat.fault = sometimes(chat.name, 0.15, [...FAILURES, "lost", "lost"] as const);
  }

  const dice = createDice(`${seed}:blows`);
  const underWay = new Map<string, Promise<unknown>>();
  async function deal() {
    for (let deck: string[] = []; !stopped; await sleep(gapMs * (0.5 + dice.random()))) {
      if (deck.length === 0) deck = Object.keys(BLOWS);
      const [name] = deck.splice(dice.below(deck.length), 1);
      // Blows overlap, but two that take hold of the same thing would undo each other.
      const held = /Redis|mid-post/.exec(name)?.[0] ?? name;
      await underWay.get(held);
      note(name);
      underWay.set(held, Promise.resolve(BLOWS[name](stage, createDice(`${dice.random()}`))));
    }
  }
  const dealing = sleep(gapMs).then(deal);

  return {
    tally,
    dealtAll: () => Object.keys(BLOWS).every((name) => tally.has(name)),
    async stop() {
      stopped = true;
      await dealing;
      await Promise.all(underWay.values());
    },
  };
}
