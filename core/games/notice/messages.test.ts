import { expect, test } from "vitest";
import { OPENED } from "../../../test/support/races.ts";
import { wordCard } from "../../cards/card.ts";
import { racerRow } from "../../standings/result.ts";
import { ENGLISH } from "../../words/text.ts";
import { noticeMessages } from "./messages.ts";

test("a week's medals go only to those who scored", () => {
  const { at, id, place, source, cards } = OPENED;
  const rows = [
    { id: "ann", place: 1, points: 13 },
    { id: racerRow("Jev"), place: 2, points: 0 },
  ];
  const about = { what: "recap", top: { period: "week", rows, runners: 2 } } as const;
  const notice = { type: "notice", at, id, place, source, cards, about } as const;
  const cardsShown = noticeMessages(notice, { names: new Map([["ann", "Ann"]]) });
  const shown = JSON.stringify(cardsShown.map(({ card }) => wordCard(card, ENGLISH)));
  expect(shown.match(/🥇|🥈|2\. /gu)).toEqual(["🥇", "2. "]);
});
