import { CARD_WORDS } from "../cards/words.ts";
import type { Credit } from "../reading/document.ts";
import { ENGLISH, inWords, type Locale, type Text } from "../words/text.ts";
import { articleUrl, type Licence, type Source } from "./wiki.ts";
import { WIKI_WORDS } from "./words.ts";

const SHARE_ALIKE: Licence = {
  name: "CC BY-SA 4.0",
  url: "https://creativecommons.org/licenses/by-sa/4.0/",
};

/** Wikimedia's wikis of articles. Wikinews has other terms. */
const WIKIMEDIA = "wik(?:i(?:pedia|books|quote|source|versity|voyage)|tionary)";
const WIKIMEDIA_ADDRESS = new RegExp(`[./]${WIKIMEDIA}\\.org/`, "i");
const WIKIMEDIA_TITLE = new RegExp(`^${WIKIMEDIA}$`, "i");

/** A wiki's name, for a reader in any language. */
export function sourceName(source: Source): Text {
  if (source.kind === "practice") return WIKI_WORDS.practiceWiki;
  const title = titleOnDisk(source);
  if (title === undefined) return source.name;
  return source.snapshot ? WIKI_WORDS.snapshot({ title }) : WIKI_WORDS.pack({ title });
}

/** Where pages come from, unless that is Wikipedia. */
export function sourceText(source: Source): Text | false {
  return source.kind !== "wikipedia" && CARD_WORDS.onSource({ source: sourceName(source) });
}

export function licenceName(source: Source): Text {
  const unstated = source.kind === "practice" ? WIKI_WORDS.modelWritten : WIKI_WORDS.noLicence;
  return licenceOf(source)?.name ?? unstated;
}

/** An article's credit as a browser is sent it. */
export function creditOf(source: Source, title: string, locale: Locale = ENGLISH): Credit {
  return {
    source: inWords(sourceName(source), locale),
    url: articleUrl(source, title),
    licence: inWords(licenceName(source), locale),
    licenceUrl: licenceOf(source)?.url,
  };
}

function licenceOf(source: Source): Licence | undefined {
  // An old snapshot has no addresses, and only its title says what it is of.
  const isWikimedia = source.articleBase
    ? WIKIMEDIA_ADDRESS.test(source.articleBase)
    : source.snapshot !== undefined && WIKIMEDIA_TITLE.test(titleOnDisk(source) ?? "");
  return isWikimedia ? SHARE_ALIKE : source.licence;
}

/** A pack's folder or a snapshot's own title. Games store it only as part of the source's name. */
function titleOnDisk({ kind, name }: Source): string | undefined {
  return kind === "pack" ? /^the (.+) (?:pack|snapshot)$/.exec(name)?.[1] : undefined;
}
