import type { JSX } from "preact";
import { LOCALE_COOKIE } from "../../wire.ts";
import { LOCALE, say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

const TAGS = document.documentElement.dataset.tags?.split(" ") ?? [];

const YEAR_SECONDS = 365 * 86_400;

/** The server words much of the page, so a choice is kept where it can read it, and the page loaded again. */
export function LanguageSwitch(): JSX.Element | null {
  function choose(tag: string): void {
    const { pathname } = new URL(document.baseURI);
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS, which a home network lacks.
    document.cookie = `${LOCALE_COOKIE}=${tag}; path=${pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
    location.reload();
  }
  if (TAGS.length < 2) return null;
  return (
    <footer class="language">
      <select
        aria-label={say(WORDS.pageLanguage)}
        value={LOCALE.tag}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {TAGS.map((tag) => (
          <option key={tag} value={tag} lang={tag}>
            {ownName(tag)}
          </option>
        ))}
      </select>
    </footer>
  );
}

/** In itself, for someone who cannot read the page as it is: "Deutsch", "日本語". */
function ownName(tag: string): string {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(new Intl.Locale(tag).language);
  return (name ?? tag).replace(/^./, (letter) => letter.toLocaleUpperCase(tag));
}
