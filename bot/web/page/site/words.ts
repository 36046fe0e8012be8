import { catalogue } from "../../../../core/words/catalogue.ts";

export const SITE_WORDS = catalogue("page-site", {
  tabs: "Pages",
  raceTab: "Race",
  matchTab: "Match",
  askTab: "Ask",
  leaderboardTab: "Leaderboard",
  historyTab: "History",
  settings: "Settings",

  notLoaded: "That did not load",
  reconnecting: "Reconnecting. Your moves so far are safe.",
  nothingHere: "Nothing here",
  gone: "That is no longer here, or never was.",
  startRace: "Start a race",

  private: "This page is private",
  onlyLocal:
    "It works only on the machine that runs wikirace. To use it from here, set WEB_TOKEN there.",
  giveToken:
    "Races spend its operator’s money. Enter WEB_TOKEN, or the link that wikirace printed when it started.",
  token: "Token",
  enter: "Enter",

  brokenLink: "This link does not work",
  invitation:
    "{host} invites you to a wiki race: get from one article to another by its links alone, in the fewest hops.",
  guestName: "Your name",
  join: "Join",
  guestTerms: "Your name is erased a day after your last game here.",

  playerName: "Your name on the leaderboard",
  allowSites: "Let Ask read other sites",
  sitesTerms:
    "For everyone who uses this page. Only public addresses are fetched, and robots.txt is obeyed.",
  dataKept: "wikirace keeps your name and your results, under an id in this browser’s cookie.",
  erase: "Erase my data…",
});
