import { catalogue } from "../words/catalogue.ts";

export const COURSE_WORDS = catalogue("course", {
  noSuchArticle: "No article called “{title}”.",
  checkSpelling: "Check how {source} spells the title.",
  /** `language` is a language’s name, and `option` is such as "lang:de". */
  otherLanguage: "This wiki’s language is {language}. For titles in your own, add {option}.",
  severalMeanings: "“{title}” has several meanings.",
  beExact: "Give a more exact title.",
  didYouMean: "Did you mean {titles}?",
  tooLong:
    "{end, select, start {The start is too long to be a title.} other {The target is too long to be a title.}} The limit is {bytes} bytes.",
  banned:
    "{title} is banned here. {end, select, start {Pick another start.} other {Pick another target.}}",
  identical: "The start and the target are the same article, {title}. Change one of them.",
  pageGone: "The page of {title} has gone. Pick another start.",
  unlinkedTarget: "Nothing links to {title}, so no course can end there. Pick another target.",
  noneLeft:
    "{chosen, select, start {No new course from {title} could be drawn.} target {No new course to {title} could be drawn.} other {No new course could be drawn.}} Name both a start and a target.",
  noneLeftAtLevel:
    "{level, select, easy {No new easy course could be drawn.} medium {No new medium course could be drawn.} other {No new hard course could be drawn.}} Try another level.",
  noneLeftAtLevelFrom:
    "{level, select, easy {No new easy course from {title} could be drawn.} medium {No new medium course from {title} could be drawn.} other {No new hard course from {title} could be drawn.}} Try another level.",
  noneLeftAtLevelTo:
    "{level, select, easy {No new easy course to {title} could be drawn.} medium {No new medium course to {title} could be drawn.} other {No new hard course to {title} could be drawn.}} Try another level.",
  noLevels:
    "Levels need every link of the wiki, and {source} is read a page at a time. Leave the level out, or ask whoever runs the bot to set WIKI_SNAPSHOT.",
});
