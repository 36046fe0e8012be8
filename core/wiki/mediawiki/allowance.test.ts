import { expect, test } from "vitest";
import { createAllowance } from "./allowance.ts";
import { localMeter } from "./meter.ts";

function allowing(perMinute) {
  const clock = { now: 0 };
  const allowance = createAllowance(
    localMeter(() => clock.now),
    perMinute,
  );
  /** Makes requests, one each 300 ms, until one is refused. */
  async function exhaust(priority) {
    for (let made = 0; ; made++) {
      const turn = await allowance.turn("rest", priority, 0);
      if (!turn.release) return made;
      await turn.release();
      clock.now += priority === "spare" ? 400 : 300;
    }
  }
  return { allowance, clock, exhaust };
}

test("each priority leaves part of the minute to those above it", async () => {
  const { allowance, exhaust } = allowing(100);
  expect(await exhaust("spare")).toBe(40);
  expect(await allowance.roomInMs()).toBe(0);
  expect(await exhaust("setup")).toBe(30);
  expect(await allowance.roomInMs()).toBe(35_800);
  expect(await exhaust("player")).toBe(15);
  expect(await exhaust("racer")).toBe(15);
  expect(await allowance.turn("rest", "racer", 3000)).toEqual({ retryAfterMs: 26_000 });
});

test.each([201, 1000, 5000])("an allowance of %i a minute can all be used", async (perMinute) => {
  const { allowance, clock } = allowing(perMinute);
  let made = 0;
  while (clock.now < 60_000) {
    const turn = await allowance.turn("rest", "racer", 0);
    if (turn.release) made++;
    else clock.now += turn.retryAfterMs;
    await turn.release?.();
  }
  expect(made).toBe(perMinute);
});

test.each([180, 200])("at %i a minute, fewer than five go in a second", async (perMinute) => {
  const { allowance } = allowing(perMinute);
  for (let made = 0; made < 4; made++) await (await allowance.turn("rest", "racer", 0)).release();
  expect(await allowance.turn("rest", "racer", 0)).toEqual({ retryAfterMs: 1100 });
});

test("three requests are in flight at most, one of them to the Action API", async () => {
  const { allowance } = allowing(180);
  const turns = [];
  for (const api of ["action", "action", "rest", "rest", "rest"]) {
    turns.push(await allowance.turn(api, "racer", 0));
  }
  expect(turns.map((turn) => "release" in turn)).toEqual([true, false, true, true, false]);
  const waiting = allowance.turn("action", "racer", 30_000);
  await turns[0].release();
  expect(await waiting).toHaveProperty("release");
});

test("another wiki is limited only by its 429s", async () => {
  const { allowance, clock } = allowing(undefined);
  const turn = () => allowance.turn("action", "spare", 0);
  for (let made = 0; made < 300; made++) expect(await turn()).toHaveProperty("release");
  await allowance.hold(20_000);
  await allowance.hold(1000);
  expect(await turn()).toEqual({ retryAfterMs: 20_000 });
  clock.now += 20_000;
  expect(await turn()).toHaveProperty("release");
});
