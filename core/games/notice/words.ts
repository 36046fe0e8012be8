import { catalogue } from "../../words/catalogue.ts";

export const NOTICE_WORDS = catalogue("notice", {
  title: "the message",
  sharedChallenge: "wikirace challenge {squares}",
  streak: "streak {days}",
  lastWeek: "Last week’s standings",
  wonTheWeek: "{count, plural, one {{winners} won the week.} other {{winners} won the week.}}",
  leadsTheWeek:
    "{count, plural, one {{winners} leads last week, with a challenge still to close.} other {{winners} lead last week, with a challenge still to close.}}",
  pointsStartAgain: "Points start again today.",
});

/** `play` names a button, `rivals` are racers' names, and `help` is a command. */
export const WELCOME_WORDS = catalogue("welcome", {
  heading: "Welcome to wikirace",
  game: "Get from one Wikipedia article to another by its links alone, in as few hops as you can.",
  jev: "Jev is a fast decision model: it weighs every link on a page, and shows you its odds.",
  pressPlay: "Press {play} to race {rivals} now.",
  forAdmins: "{help} has the rules. The buttons below are for admins.",
  play: "Play",
  daily: "Post the daily here",
  threads: "Put hop cards in threads",
});
