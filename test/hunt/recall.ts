import { blocksToAsk } from "../../core/games/hunt/hunters/jev.ts";
import { BEST_PASSAGES } from "../../core/games/hunt/hunters/jev-prompts.ts";
import { cutSpans } from "../../core/games/hunt/hunters/spans.ts";
import { passageOf } from "../../core/reading/content.ts";
import { readHtml } from "../../core/reading/read-html.ts";
import { QUESTIONS } from "./questions.ts";
import { realPage } from "./real-pages.ts";

/**
 * Whether each exact answer is among the spans cut from three passages of its page. No model runs,
 * so the three are chosen in two ways, which bracket what one would do.
 */
export function spanRecall() {
  return Promise.all(
    QUESTIONS.map(async ({ page, question, answer, near }) => {
      const asked = await blocksToAsk(
        { question },
        readHtml(realPage(page), "http://pages.test/").blocks,
      );
      const right = asked.find(
        (block) =>
          passageOf(block).includes(answer) &&
          passageOf(block).toLowerCase().includes(near.toLowerCase()),
      );
      const holdsAnswer = (blocks) =>
        cutSpans(question, blocks).some(({ text }) => text === answer);
      const others = asked.filter((block) => block !== right).slice(0, BEST_PASSAGES - 1);
      return {
        question,
        answer,
        /** The passage that answers was among those asked about, and was ranked third. */
        withRightPassage: right !== undefined && holdsAnswer([...others, right]),
        /** The passages were ranked by shared words alone. */
        bySharedWords: holdsAnswer(asked.slice(0, BEST_PASSAGES)),
      };
    }),
  );
}
