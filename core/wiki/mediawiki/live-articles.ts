import { z } from "zod";
import { firstSentence } from "../first-sentence.ts";
import type { TitleIndex } from "../near-titles.ts";
import type { SiteInfo } from "../site.ts";
import { capitalised, casings, exactTitle, isLegalTitle, tidyTitle } from "../titles.ts";
import type { Article, Wiki } from "../wiki.ts";
import type { Asker, Connection } from "./connection.ts";
import type { TypedCache } from "./read-through.ts";
import { isTransient, readThrough, singleFlight } from "./read-through.ts";
import { type PageFacts, queryTitles, TITLES_PER_CALL } from "./title-query.ts";

const SETUP: Asker = { priority: "setup" };

/** All that a course needs, in one call. A wiki that lacks an extension only warns. */
const FACTS = {
  prop: "pageprops|description|extracts|redirects|linkshere",
  ppprop: "disambiguation",
  exintro: "1",
  explaintext: "1",
  exchars: "600",
  rdprop: "title",
  rdlimit: "max",
  lhprop: "pageid",
  lhshow: "!redirect",
  lhlimit: "max",
};

const Backlinks = z.object({
  continue: z.unknown().optional(),
  query: z.object({
    backlinks: z.array(
      z.object({ redirect: z.boolean().optional(), redirlinks: z.array(z.unknown()).optional() }),
    ),
  }),
});

interface ArticleSetting {
  readonly connection: Connection;
  readonly site: (asker: Asker) => Promise<SiteInfo>;
  readonly pool: TitleIndex;
  /** By spelling. Null where it names no article. */
  readonly articles: TypedCache<Article | null>;
  readonly linked: TypedCache<boolean>;
}

/** Looks typed titles up through the Action API, in every likely spelling at once. */
export function liveArticles(setting: ArticleSetting): Pick<Wiki, "lookUp" | "isLinkedTo"> {
  const { connection, site, pool, articles, linked } = setting;
  const merged = singleFlight<readonly (Article | null)[]>();
  const cachedLinked = readThrough(linked);

  function spellings(typed: string, { isCaseSensitive }: SiteInfo): readonly string[] {
    const title = tidyTitle(typed);
    const asTyped = [exactTitle(typed), title].flatMap((each) =>
      isCaseSensitive ? [each, capitalised(each)] : [capitalised(each)],
    );
    const all = [...asTyped, ...pool.alike(title), ...casings(title)];
    return [...new Set(all)].filter(isLegalTitle);
  }

  async function remember(title: string, facts: PageFacts | undefined): Promise<Article | null> {
    const article = facts ? articleOf(facts) : null;
    await Promise.all([
      articles.set(title, article),
      article && article.title !== title && articles.set(article.title, article),
      // The list of links is shared among the titles asked, so only a yes can be trusted.
      facts?.linkshere?.length && linked.set(facts.title, true),
    ]);
    return article;
  }

  function fetchAll(titles: readonly string[]): Promise<readonly (Article | null)[]> {
    return merged(titles.join("|"), SETUP, async () => {
      const { contentNamespaces: content } = await site(SETUP);
      const params = { ...FACTS, rdnamespace: content, lhnamespace: content };
      const facts = await queryTitles(connection, titles, params, SETUP, content);
      return Promise.all(titles.map((title, at) => remember(title, facts[at])));
    });
  }

  return {
    async lookUp(typed) {
      const info = await site(SETUP);
      const wanted = typed.map((each) => spellings(each, info));
      const cached = new Map(
        await Promise.all(wanted.flat().map(async (t) => [t, await articles.get(t)] as const)),
      );
      const known = new Map([...cached].map(([title, entry]) => [title, entry?.value]));
      const isFresh = (title: string): boolean => cached.get(title)?.isFresh === true;
      const open = wanted.filter(([first = ""]) => !(isFresh(first) && known.get(first)));
      const toAsk = [...new Set(open.flat())].filter((title) => !isFresh(title));
      for (let from = 0; from < toAsk.length; from += TITLES_PER_CALL) {
        const titles = toAsk.slice(from, from + TITLES_PER_CALL);
        try {
          const found = await fetchAll(titles);
          for (const [at, title] of titles.entries()) known.set(title, found[at]);
        } catch (error) {
          if (!isTransient(error) || !titles.every((title) => cached.get(title))) throw error;
        }
      }
      return wanted.map((all) => all.map((title) => known.get(title)).find(Boolean) ?? undefined);
    },

    isLinkedTo: (title) =>
      cachedLinked(title, SETUP, async () => {
        const { contentNamespaces: blnamespace } = await site(SETUP);
        const params = { list: "backlinks", bltitle: title, blnamespace, blredirect: "1" };
        const answer = await connection.query({ ...params, bllimit: "100" }, Backlinks, SETUP);
        const { backlinks } = answer.query;
        const isLinked = backlinks.some((link) => !link.redirect || link.redirlinks?.length);
        return isLinked || answer.continue !== undefined;
      }),
  };
}

function articleOf(facts: PageFacts): Article {
  return {
    title: facts.title,
    description: facts.description || firstSentence(facts.extract?.replace(/\.{3}$/, "") ?? ""),
    isDisambiguation: facts.pageprops?.disambiguation !== undefined,
    aliases: facts.redirects.map(({ title }) => title),
  };
}
