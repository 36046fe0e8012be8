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
