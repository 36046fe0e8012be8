import { catalogue } from "../../../../../core/words/catalogue.ts";

export const ARTICLE_WORDS = catalogue("page-article", {
  contents: "Contents",
  otherLinks: "Other links",
  table: "Table",
  picture: "Picture",
  credit: "From {source} · {licence}",

  links: "Links",
  filter: "Filter the links",
  clearFilter: "Clear the filter",
  noMatch: "No link matches that.",
  matches: "{count, plural, one {# link matches.} other {# links match.}}",
  firstMatches: "{count, plural, other {# links match.}} These are the first {shown}.",
});
