import { expect, test, vi } from "vitest";
import { say, text, wordCard } from "../../core/cards/card.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { performCall } from "./perform.ts";

test.each([
  ["pings when it is first posted", 0, "U1"],
  ["does not ping when it is posted again", 1, undefined],
])("a mention %s", async (_, generation, mention) => {
  const chat = { post: vi.fn(async () => "M") };
  const card = wordCard(say("A challenge", text({ text: "Bob", mention: "U1" })), ENGLISH);
  const planned = { call: "post", key: "board", message: { key: "board", card } };
  await performCall({ rt: { locales: [ENGLISH] }, chat, game: { id: "G" } }, {}, planned, {
    state: "posting",
    generation,
  });
  expect(chat.post.mock.calls[0][1]).toEqual({
    card: wordCard(say("A challenge", text({ text: "Bob", mention })), ENGLISH),
    locale: ENGLISH,
    label: `G.board.${generation}`,
  });
});
