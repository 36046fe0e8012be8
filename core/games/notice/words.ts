import { catalogue } from "../../words/catalogue.ts";

export const NOTICE_WORDS = catalogue("notice", {
  title: "the message",
  sharedChallenge: "wikirace challenge {squares}",
  streak: "streak {days}",
  lastWeek: "Last week’s standings",
  wonTheWeek: "{count, plural, one {{winners} won the week.} other {{winners} won the week.}}",
  leadsTheWeek:
    "{count, plural, one {{winners} leads last week, with a challenge still to close.} other {{winners} lead last week, with a challenge still to close.}}",
  pointsStartAgain: "The week’s points start again today.",
  wonTheSeason:
    "{count, plural, one {{winners} is the champion of {month}} other {{winners} are the champions of {month}}}",
  leadsTheSeason: "{count, plural, one {{winners} leads {month}} other {{winners} lead {month}}}",
  racerScored: "{racer} 🤖 set the pace, with {points, plural, one {# point} other {# points}}.",
  championTomorrow: "A game from that month is still open, so the champion is named tomorrow.",
  newSeason: "A new season has begun.",
  wholeTable: "Whole table",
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
