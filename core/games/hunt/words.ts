import { catalogue } from "../../words/catalogue.ts";

// A hunter is Jev or Scout. A site is a wiki's name or a domain. A page is a title or an address.

export const HUNT_WORDS = catalogue("hunt", {
  title: "the hunt",
  heading: "🔎 Ask",
  reading: "{hunter} is reading {site}…",
  pagesRead: "{read, number} of {budget, plural, one {# page} other {# pages}} read",
  quoted: "“{passage}”",
  closest:
    "{passages, plural, one {{hunter}’s closest passage by shared words, which may not answer:} other {{hunter}’s closest # passages by shared words, which may not answer:}}",
  notFound: "Not found.",
  noneAnswers:
    "{hunter} read {pages, plural, one {# page} other {# pages}} of {site}, and none answers that.",
  noneClose:
    "{hunter} read {pages, plural, one {# page} other {# pages}} of {site}, and no passage is close enough to the question.",
  noSharedWords:
    "{hunter} read {pages, plural, one {# page} other {# pages}} of {site}, and met none of the question’s words. Try other words, or another start.",
  askScout:
    "{platform, select, web {Scout hunts with no key and no budget: ask again and choose Scout.} other {Scout hunts with no key and no budget: ask again with rival:scout.}}",

  // A page's card. Warmth is how close the page comes to the question, as in "you're getting warm".
  page: "Page {number, number}",
  warmth: "closeness {figure}",
  answerScore: "answer {figure}",
  score: "{score, number, ::.00}",
  probability: "{p, number, percent}",
  onlyScores: "scores, not probabilities",
  links: "{links, plural, one {# link} other {# links}}",
  loadTime: "page {time}",
  thinkingTime: "{hunter} {time}",
});

/** Why a page could not be read. */
export const OBSTACLE_WORDS = catalogue("obstacle", {
  notText: "{page} is not text ({mediaType}).",
  noMediaType: "{page} is not text (no type).",
  needsJavaScript: "{page} needs JavaScript to show its text.",
  refused: "{page} refused us.",
  refusedWith: "{page} refused us (HTTP {status}).",
  robots: "{page} is off limits by the site's robots.txt.",
  robotsFailing: "{page} is off limits while its robots.txt fails (HTTP {status}).",
  offSite: "{page} redirects off the site, to {host}.",
  offTheWeb: "{page} redirects to something that is not a web page.",
  notPublic: "{page} is not a public address.",
  tooLarge: "{page} is larger than {megabytes, number} MB.",
  tooMuchMarkup: "{page} has too much markup to read.",
  slowerThan: "{page} took more than {time}.",
  tooSlow: "{page} took too long.",
  moreRedirectsThan: "{page} redirects more than {limit, plural, one {once} other {# times}}.",
  tooManyRedirects: "{page} redirects too often.",
  noText: "{page} has no text on {wiki}.",
  missing: "{page} does not exist.",
  missingWith: "{page} does not exist (HTTP {status}).",
  failing: "{page} is failing (HTTP {status}).",
  unreachable: "{page} could not be reached.",
  unreachableWith: "{page} could not be reached ({errorCode}).",
  alreadyRead: "{page} leads to a page that was already read.",
});

/** Why a hunt cannot start from what was typed. */
export const QUEST_WORDS = catalogue("quest", {
  noQuestion: "Ask a question, such as “What is the boiling point of mercury?”",
  longQuestion: "The question is too long. The limit is {limit, number} characters.",
  badBudget: "The number of pages should be a whole number from 1 to {most, number}.",
  noKey: "Jev needs AI_GATEWAY_API_KEY or TYPESAFE_AI_API_KEY to be set. Scout needs no key.",
  noSuchHunter: "“{name}” cannot hunt. Choose jev or scout.",
  longSite: "The site is too long. The limit is {limit, number} characters.",
  badAddress: "Give an http or https address, with no user name or password.",
  notWikipedia: "The wiki here is {wiki}, not Wikipedia. Give one of its titles.",
  noResults: "Not found. A search of {wiki} found nothing. Name an article to start from.",
});
