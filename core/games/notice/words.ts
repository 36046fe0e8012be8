import { catalogue } from "../../words/catalogue.ts";

export const NOTICE_WORDS = catalogue("notice", {
  title: "the message",
  sharedChallenge: "wikirace challenge {squares}",
  streak: "streak {days}",
  lastWeek: "Last week’s standings",
  wonTheWeek: "{count, plural, one {{winners} won the week.} other {{winners} won the week.}}",
  pointsStartAgain: "Points start again today.",
});
