import { expect, test } from "vitest";
import { upgradeEvent } from "./upgrade.ts";

const unread = (reason: string) => ({ type: "read", readings: [{ status: "unread", reason }] });

test.each([
  [{ type: "closed", why: "An admin cancelled it." }, { cause: { code: "admin-cancelled" } }],
  [
    { type: "closed", why: "Jev is out of service." },
    { cause: { code: "worded", words: "Jev is out of service." } },
  ],
  [
    { type: "opened", warning: "Nothing links to X, so nobody may be able to arrive." },
    { warning: "unlinked-target" },
  ],
  [
    { type: "opened", warning: "X offers no links, so nobody can leave it." },
    { warning: "dead-end-start" },
  ],
  [
    { type: "opened", warning: "No route leads from X to Y within 2 hops." },
    { warning: "no-route" },
  ],
  [
    unread("is not text (application/pdf)"),
    { readings: [{ values: { mediaType: "application/pdf" } }] },
  ],
  [unread("refused the request (HTTP 403)"), { readings: [{ values: { httpStatus: 403 } }] }],
  [{ type: "stopped", why: "idle" }, { why: "idle" }],
])("format 1's %j is read with codes", (stored, upgraded) => {
  expect(upgradeEvent({ v: 1, kind: "live", ...stored })).toMatchObject(upgraded);
});

test.each([
  [1, "opened", true],
  [2, "opened", true],
  [2, "planned", true],
  [3, "opened", undefined],
  [3, "planned", undefined],
])("in format %i, a game that was %s has formerScoring %s", (v, type, former) => {
  expect(upgradeEvent({ v, type, kind: "live" }).formerScoring).toBe(former);
});

test.each([undefined, 0, 99, "1"])("an event in format %s is refused", (v) => {
  expect(() => upgradeEvent({ v, type: "shown" })).toThrow("is unknown");
});
