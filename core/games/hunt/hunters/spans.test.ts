import fc from "fast-check";
import { expect, test } from "vitest";
import { haveRealPages } from "../../../../test/hunt/real-pages.ts";
import { spanRecall } from "../../../../test/hunt/recall.ts";
import { blocksOf, passageOf, tidy } from "../../../reading/content.ts";
import { readMarkdown } from "../../../reading/read-markdown.ts";
import { cutSpans, MAX_SPANS } from "./spans.ts";

const spansOf = (text) =>
  cutSpans("?", readMarkdown(text, "https://example.com/").blocks).map((span) => span.text);

test.each([
  ["Basic costs $10 per user/month if billed yearly.", "$10 per user/month"],
  ["It boils at 629.88 K (356.73 °C, 674.11 °F) in air.", "629.88 K (356.73 °C, 674.11 °F)"],
  ["She sank on 15 April 1912 after a collision.", "15 April 1912"],
  ["She sank on 15 April 1912 after a collision.", "1912"],
  ["It was painted by Vincent van Gogh in Arles.", "Vincent van Gogh"],
  ["The policy defaults to `OnFailure` here.", "OnFailure"],
  ["It holds from -32768 to +32767 in two bytes.", "-32768 to +32767"],
  ["Files are kept in the home folder of the current user.", "the home folder of the current user"],
  ["富士山的高度是3776米，位于日本。", "3776米"],
])("“%s” offers “%s”", (text, span) => expect(spansOf(text)).toContain(span));

test("every span is a quote, and there are never too many", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "grapheme", size: "large" }),
      fc.lorem({ maxCount: 300 }),
      (a, b) => {
        const spans = cutSpans(
          "?",
          blocksOf([], [{ label: "", text: tidy(`${a} ${b}`), marked: [] }]),
        );
        expect(spans.length).toBeLessThanOrEqual(MAX_SPANS);
        expect(
          spans.filter(({ text, blocks }) => !text || !passageOf(blocks[0]).includes(text)),
        ).toEqual([]);
      },
    ),
  );
});

test.runIf(haveRealPages())("nine in ten answers on real pages are among the spans", async () => {
  const recall = await spanRecall();
  expect(recall).toHaveLength(30);
  expect(recall.filter(({ withRightPassage }) => withRightPassage).length).toBeGreaterThanOrEqual(
    27,
  );
});
