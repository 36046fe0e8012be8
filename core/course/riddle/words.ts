import { catalogue } from "../../words/catalogue.ts";

/** "question" and "target" before a colon are the names of a command's options, and stay as they are. */
export const RIDDLE_COURSE_WORDS = catalogue("riddleCourse", {
  noTexts:
    "Riddles need the texts of articles, and {source} has only their links. Race without a riddle, or ask whoever runs the bot for a wiki with texts.",
  noText:
    "Riddles need the texts of articles, and {source} has none for {title}. Pick another target.",
  noClue: "The opening of {title} says too little once its names are blanked. Pick another target.",
  noneLeft: "No new riddle could be drawn. Try again, or choose another start.",
  unreachable:
    "{hops, plural, one {Nobody could get from {start} to {target} in # hop.} other {Nobody could get from {start} to {target} in # hops.}} Change the start or the target.",
  emptyQuestion: "The question is empty. Type one, such as “Which planet has the tallest volcano?”",
  longQuestion:
    "{most, plural, one {The question is too long. Keep it to # character.} other {The question is too long. Keep it to # characters.}}",
  noTarget:
    "A question needs its answer. Add target: with the title of the article that answers it. The players will not see it.",
  holdsAnswer: "The question gives its answer away with “{words}”. Ask it without that.",
});
