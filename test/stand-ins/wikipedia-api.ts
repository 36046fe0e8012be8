import {
  type Content,
  isInvalid,
  leadOf,
  NAMESPACES,
  namespaceOf,
  normalise,
} from "./wikipedia-content.ts";

const PARAMETERS =
  `action format formatversion titles redirects converttitles prop meta list generator
  siprop ppprop exintro explaintext exchars excontinue rdprop rdnamespace rdlimit rdcontinue lhprop
  lhnamespace lhshow lhlimit lllang lllimit bltitle blnamespace blredirect bllimit gpssearch gpslimit
  gsrsearch gsrnamespace gsrwhat gsrlimit grnnamespace grnlimit`.split(/\s+/);

const OTHER_WIKI = /^(wikt|commons|de|fr):/i;
const MAX_TITLES = 50;
const MAX_EXTRACTS = 20;

/** A request that Wikipedia would answer with an error or a warning. */
export class Refusal extends Error {}

/** The Action API's answer to a query. */
export function answerQuery(content: Content, params: URLSearchParams): object {
  for (const name of params.keys()) {
    if (!PARAMETERS.includes(name)) throw new Refusal(`unknown-${name}`);
  }
  const asked = ["action", "format", "formatversion"].map((name) => params.get(name));
  if (asked.join() !== "query,json,2") throw new Refusal("badvalue");
  if (params.get("meta") === "siteinfo") {
    const asked = Object.entries(SITE_INFO).filter(([part]) =>
      params.get("siprop")?.split("|").includes(part),
    );
    return { batchcomplete: true, query: Object.fromEntries(asked) };
  }
  if (params.get("list") === "backlinks") return backlinks(content, params);
  if (params.has("generator")) return generated(content, params);
  return titled(content, params);
}

const SITE_INFO = {
  general: { articlepath: "/wiki/$1", case: "first-letter" },
  namespaces: Object.fromEntries(
    Object.entries({ "": 0, ...NAMESPACES }).map(([name, id]) => [
      id,
      { id, name, content: id === 0 },
    ]),
  ),
  namespacealiases: [{ id: 6, alias: "Image" }],
  rightsinfo: { url: "https://creativecommons.org/licenses/by/4.0/", text: "CC BY 4.0" },
};

function limitOf(params: URLSearchParams, name: string) {
  const limit = params.get(name) ?? "10";
  if (limit !== "max" && !(Number(limit) <= 500)) throw new Refusal(`outofrange-${name}`);
  return limit === "max" ? 500 : Number(limit);
}

function backlinks(content: Content, params: URLSearchParams) {
  const title = normalise(params.get("bltitle") ?? "");
  if (isInvalid(title)) throw new Refusal("invalidtitle");
  const linkers = (to: string) => content.linkersOf(to).map((from) => ({ ns: 0, title: from }));
  const aliases = content.aliasesOf(title).map((alias) => ({
    ns: 0,
    title: alias,
    redirect: true,
    ...(params.has("blredirect") && linkers(alias).length > 0 && { redirlinks: linkers(alias) }),
  }));
  const all = [...linkers(title), ...aliases];
  const limit = limitOf(params, "bllimit");
  const more = all.length > limit && { continue: { blcontinue: `${limit}`, continue: "-||" } };
  return { batchcomplete: true, ...more, query: { backlinks: all.slice(0, limit) } };
}

/** Completion ignores case, like Wikipedia's, and forgives no typos, like plain MediaWiki's. */
function generated(content: Content, params: URLSearchParams) {
  const titles = [...content.articles.keys()];
  const needed = (name: string) => {
    const value = params.get(name)?.trim().toLowerCase();
    if (!value) throw new Refusal("missingparam");
    return value;
  };
  let found: string[];
  if (params.get("generator") === "prefixsearch") {
    const prefix = needed("gpssearch");
    found = [...titles, ...content.redirects.keys()]
      .filter((title) => title.toLowerCase().startsWith(prefix))
      .slice(0, limitOf(params, "gpslimit"));
  } else if (params.get("generator") === "search") {
    // Wikipedia's search wants every word.
    const words = needed("gsrsearch").split(" ");
    found = [...content.articles]
      .filter(([title, article]) => {
        const text = [title, leadOf(title, article), article.paragraphs, article.html].join(" ");
        return words.every((word) => text.toLowerCase().includes(word));
      })
      .map(([title]) => title)
      .slice(0, limitOf(params, "gsrlimit"));
  } else if (params.get("generator") === "random") {
    found = titles.slice(0, limitOf(params, "grnlimit"));
  } else throw new Refusal("badvalue");
  const pages = found.map((title, at) => ({ ns: 0, title, index: at + 1 })).reverse();
  return { batchcomplete: true, ...(pages.length > 0 && { query: { pages } }) };
}

function titled(content: Content, params: URLSearchParams) {
  const asked = params.get("titles")?.split("|") ?? [];
  if (asked.length === 0) throw new Refusal("missingparam");
  if (asked.length > MAX_TITLES) throw new Refusal("toomanyvalues");
  const interwiki = asked.flatMap((title) => {
    const iw = OTHER_WIKI.exec(title)?.[1]?.toLowerCase();
    return iw ? { title, iw } : [];
  });
  const normalized = asked
    .filter((title) => !OTHER_WIKI.test(title))
    .map((from) => ({ from, to: normalise(from) }));
  const steps = new Map<string, string>();
  const ends = new Set<string>();
  for (let { to: title } of normalized) {
    while (params.has("redirects") && content.redirects.has(title) && !steps.has(title)) {
      steps.set(title, normalise(content.redirects.get(title) ?? ""));
      title = steps.get(title) ?? "";
    }
    if (!steps.has(title)) ends.add(title);
  }
  const existing = [...ends].filter((title) => content.articles.has(title)).sort();
  const { factsOf, more } = properties(content, existing, params);
  const pages = [...ends].sort().map((title) => {
    if (isInvalid(title)) return { title, invalid: true };
    const ns = namespaceOf(title);
    if (ns === -1) return { ns, title, special: true };
    return { ns, title, ...(content.articles.has(title) ? factsOf(title) : { missing: true }) };
  });
  const query = {
    normalized: normalized.filter(({ from, to }) => from !== to),
    redirects: [...steps].map(([from, to]) => ({ from, to })),
    interwiki,
    pages,
  };
  const isComplete = Object.keys(more).length === 0;
  return {
    ...(isComplete ? { batchcomplete: true } : { continue: { ...more, continue: "||" } }),
    query: Object.fromEntries(Object.entries(query).filter(([, list]) => list.length > 0)),
  };
}

/** A list's limit is shared among all the titles asked for, as it is on Wikipedia. */
function properties(content: Content, titles: string[], params: URLSearchParams) {
  const props = params.get("prop")?.split("|") ?? [];
  const more: Record<string, string> = {};

  function paged(prop: string, prefix: string, limit: number, itemsOf: (t: string) => string[]) {
    if (!props.includes(prop)) return () => undefined;
    const all = titles.flatMap((owner) => itemsOf(owner).map((title) => ({ owner, title })));
    const from = Number(params.get(`${prefix}continue`) ?? 0);
    if (all.length > from + limit) more[`${prefix}continue`] = `${from + limit}`;
    const shown = all.slice(from, from + limit);
    return (owner: string) => {
      const own = shown.filter((item) => item.owner === owner).map(({ title }) => ({ title }));
      return own.length > 0 ? own : undefined;
    };
  }

  const articleOf = (title: string) => content.articles.get(title) ?? { links: [] };
  const redirects = paged("redirects", "rd", limitOf(params, "rdlimit"), content.aliasesOf);
  const linkers = paged("linkshere", "lh", limitOf(params, "lhlimit"), content.linkersOf);
  const extracts = paged("extracts", "ex", MAX_EXTRACTS, (t) => [leadOf(t, articleOf(t))]);
  const langlinks = paged("langlinks", "ll", limitOf(params, "lllimit"), (title) =>
    [articleOf(title).langlinks?.[params.get("lllang") ?? ""] ?? []].flat(),
  );
  const factsOf = (title: string) => ({
    description: props.includes("description") ? articleOf(title).description : undefined,
    pageprops:
      props.includes("pageprops") && articleOf(title).disambiguation
        ? { disambiguation: "" }
        : undefined,
    extract: extracts(title)?.[0]?.title,
    redirects: redirects(title),
    linkshere: linkers(title),
    langlinks: langlinks(title),
  });
  return { factsOf, more };
}
