import { expect, test } from "vitest";
import { HUNT, HUNT_MS } from "./rules.ts";

const hunt = { at: 0, readings: [], pauses: [], pausedUntil: 0 };

test("a hunt's deadline stands still while the bot is away", () => {
  const back = HUNT_MS + 5000;
  const events = HUNT.decide(hunt, { do: "tick" }, back, [{ from: 1000, to: back }]);
  const resumed = HUNT.apply(hunt, events);
  expect(resumed.closed).toBeUndefined();
  expect(HUNT.nextDeadlineMs(resumed, back)).toBe(HUNT_MS - 1000);
  expect(HUNT.decide(resumed, { do: "tick" }, back + HUNT_MS, [])).toMatchObject([
    { outcome: "void", cause: { code: "hunt-too-slow" } },
  ]);
});
