import { expect, test } from "vitest";
import { postLabel } from "../delivery/message-state.ts";
import { DeliveryRecord } from "../delivery/receipts.ts";
import { upgradeReceipts } from "./receipts.ts";

const first = { generation: 0 };
const post = { label: "G.board.0", since: 5 };

test.each([
  [
    "a posted message",
    { m: { id: "M", thread: "T", shows: "A" } },
    { m: { state: "posted", ...first, id: "M", thread: "T", digest: "A" } },
  ],
  [
    "a post with no known end",
    { m: { unsure: { since: 5, sent: "A" }, failures: 1, stamp: "s" } },
    { m: { state: "posting", ...first, since: 5, digest: "A", failures: 1, stamp: "s" } },
  ],
  [
    "an edit with no known end",
    { m: { id: "M", stamp: "s" } },
    { m: { state: "changing", ...first, id: "M", stamp: "s" } },
  ],
  ["a refused post", { m: { shows: "A" } }, { m: { state: "absent", ...first, digest: "A" } }],
  [
    "a post that got a 429",
    { m: { failures: 2 } },
    { m: { state: "absent", ...first, failures: 2 } },
  ],
  [
    "a removed message",
    { m: { thread: "T", removals: 1 } },
    { m: { state: "absent", generation: 1 } },
  ],
  [
    "a deleted message",
    { m: { reposts: 1 } },
    { m: { state: "absent", generation: 1, outOfThread: true } },
  ],
  ["a thread", { "#thread": { id: "T" } }, { "#thread": { kind: "thread", id: "T" } }],
  ["no thread", { "#thread": {} }, { "#thread": { kind: "thread" } }],
  ["a channel that shut the bot out", { "#barred": {} }, { "#barred": { kind: "barred" } }],
  [
    "a duplicate",
    { "#double:N": { id: "N", thread: "T" } },
    { "#duplicate:N": { kind: "duplicate", id: "N", thread: "T" } },
  ],
  [
    "a recheck",
    { "#look:G.board.0": { look: { message: "board", at: 9, post } } },
    { "#recheck:G.board.0": { kind: "recheck", message: "board", at: 9, post } },
  ],
  ["finished business", { "#double:N": { removals: 1 }, "#look:board": {} }, {}],
])("upgrades %s, once", (_, old, expected) => {
  const upgraded = JSON.parse(JSON.stringify(upgradeReceipts(old)));
  expect(upgraded).toEqual(expected);
  for (const record of Object.values(upgraded)) DeliveryRecord.parse(record);
  expect(upgradeReceipts(upgraded)).toEqual(expected);
});

test("a post keeps the label that format 1 gave it", () => {
  const { board } = upgradeReceipts({ board: { reposts: 2, removals: 1, unsure: { since: 5 } } });
  expect(postLabel("G", "board", board)).toBe("G.board.3");
});

test("a damaged record is left for the import to refuse", () => {
  expect(upgradeReceipts({ board: { id: 7 } })).toEqual({ board: { id: 7 } });
});
