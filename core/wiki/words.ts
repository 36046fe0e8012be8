import { catalogue } from "../words/catalogue.ts";

/** A wiki's name stands inside other sentences: "From {source}", "Pages come from {source}". */
export const WIKI_WORDS = catalogue("wiki", {
  practiceWiki: "the practice wiki",
  pack: "the {title} pack",
  snapshot: "the {title} snapshot",
  modelWritten: "model-written",
  noLicence: "licence not stated",
});

/**
 * The parts of an article that have no heading of their own. The lead is its opening text.
 * `screen` labels some of a page's links by their sections and their numbers: "Lead (1–100)".
 */
export const SECTION_WORDS = catalogue("section", {
  lead: "Lead",
  hatnotes: "Hatnotes",
  infobox: "Infobox",
  untitled: "Untitled",
  links: "Links",
  moreLinks: "More links",
  screen: "{sections} ({first}–{last})",
});

/**
 * {wiki} is "Wikipedia" or a host name, and {code} is a technical code such as ECONNRESET.
 * After a fault that may pass, a reply adds when to try again.
 */
export const WIKI_FAULT_WORDS = catalogue("wikiFault", {
  garbled:
    "{kind, select, wikipedia {Wikipedia} other {The wiki at {wiki}}} sent an answer that makes no sense.",
  silent: "{kind, select, wikipedia {Wikipedia} other {The wiki at {wiki}}} is not answering.",
  unreachable:
    "{kind, select, wikipedia {Wikipedia} other {The wiki at {wiki}}} could not be reached ({code}).",
  slowDown:
    "{kind, select, wikipedia {Wikipedia} other {The wiki at {wiki}}} asked us to slow down.",
  trouble:
    "{kind, select, wikipedia {Wikipedia} other {The wiki at {wiki}}} is having trouble ({code}).",
  forbidden:
    "{kind, select, wikipedia {Wikipedia} other {The wiki at {wiki}}} refused us ({code}). The operator should check WIKI_CONTACT, and that the wiki is public.",
  refusedForNow:
    "{kind, select, wikipedia {Wikipedia} other {The wiki at {wiki}}} refused a request ({code}).",
  refused:
    "{kind, select, wikipedia {Wikipedia} other {The wiki at {wiki}}} refused a request ({code}). The operator can run wikirace doctor.",
  allowanceUsed:
    "The allowance for {kind, select, wikipedia {Wikipedia} other {the wiki at {wiki}}} is used up for now.",
  notAWiki:
    "There is no wiki at {address}. Check the language, or ask the operator to check WIKI_URL.",
  notALanguage: "That is not a language code. Use one such as en or de.",
  tooLarge: "“{title}” is too large to read. Pick another article.",
});
