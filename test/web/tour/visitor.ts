import type { Page } from "playwright-core";
import { START_WORDS } from "../../../bot/web/page/race/words.ts";
import { RACE_BUTTON_WORDS } from "../../../core/games/race/words.ts";
import { inWords, type Locale, type Phrase } from "../../../core/words/text.ts";
import { own } from "../browser/fixtures.ts";
import { startSite } from "../site.ts";
import { button, clickLinks } from "../tabs.ts";

/** A walk through the page on a phone, in any language. `check` is shown each screen. */
export function tourIn(
  locale: Locale,
  open: (url: string, options: object) => Promise<Page>,
  check: (page: Page, name: string) => Promise<void>,
) {
  const say = (words: Phrase) => inWords(words, locale);
  return {
    start: (env = {}) => own(startSite(env, { locales: [locale] })),
    async visit(url: string, expected = /^$/) {
      const page = await open(url, { phone: true, locale: locale.tag, expected });
      const press = (label: Phrase) => button(page, say(label)).last().click();
      const labelled = (label: Phrase) => page.getByLabel(say(label), { exact: true });
      /** Waits for a selector, or for words. */
      const sees = (awaited: string | Phrase) =>
        (typeof awaited === "string" ? page.locator(awaited) : page.getByText(say(awaited)))
          .first()
          .waitFor();
      return {
        page,
        press,
        labelled,
        sees,
        async look(name: string, awaited: string | Phrase) {
          await sees(awaited);
          await check(page, name);
        },
        async tab(name: string) {
          await page.locator(`nav [href="#${name}"]`).click();
          await sees(`nav [href="#${name}"][aria-current]`);
        },
        choose: (value: string) => page.locator(`[type=radio][value=${value}]`).check(),
        async race(start: string, target: string, how: Phrase = START_WORDS.play) {
          await labelled(START_WORDS.start).fill(start);
          await labelled(START_WORDS.target).fill(target);
          await press(how);
        },
        hop: (...titles: string[]) => clickLinks(page, ...titles),
        async giveUp() {
          await press(RACE_BUTTON_WORDS.giveUp);
          await button(page.getByRole("dialog"), say(RACE_BUTTON_WORDS.giveUp)).click();
        },
      };
    },
  };
}

export type Tour = ReturnType<typeof tourIn>;
