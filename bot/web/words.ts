import { catalogue } from "../../core/words/catalogue.ts";

/** What the page's server says itself. Capitals with underscores are settings, and stay as they are. */
export const SERVER_WORDS = catalogue("web-server", {
  needsScript: "The race page needs JavaScript.",
  notFound: "Not found.",
  failed: "wikirace cannot do that just now. Try again in 10 s.",
  tooManyPages: "Too many pages are open. Close some.",
  noReplay: "No finished race has this address.",
  pageLeft: "You are no longer on that page.",
  unnamedPlayer: "Guest {number}",

  /** Ways to play, in a form. */
  classic: "Classic",
  classicPitch: "The fewest hops wins.",
  mix: "Mix",
  mixPitch: "Classic, speed and riddle rounds in turn.",

  tooLarge: "That is too much text. The limit is {kilobytes} KB.",
  notJson: "Send the body as application/json.",
  notAnObject: "The body should be a JSON object.",
  badField: "“{field}” is missing or wrong.",

  needsToken:
    "That needs WEB_TOKEN, or the token in the link that wikirace printed when it started.",
  wrongToken: "That is not the token.",
  tooManyTokens: "Too many wrong tokens. Try again in 1 min.",
  unknownHost: "wikirace does not know itself by this name. Set PUBLIC_URL to this address.",
  otherSite: "That request came from another site. If this is the page’s own, set PUBLIC_URL.",

  tooManyLinks: "Too many wrong links. Try again in 1 min.",
  wrongInvite: "This link is not whole, or its host has renewed it. Ask them for a new one.",
  wrongSeat:
    "{holder, select, guest {This link is not whole, or is not for this browser. Open the Invite link again, or ask the host for it.} screen {This link is not whole, or is not for this browser. Ask the host for it again.} other {This link is not whole, or is not for this browser. For a new one, press Open in browser on your panel in the chat.}}",
  lapsedSeat:
    "This link has lapsed, since its game ended over a day ago. To play again, ask the host.",
  removedSeat:
    "{holder, select, guest {The host has removed you from this game. To come back, ask them for a new link.} other {This seat is no more, since its player’s data was erased.}}",
});
