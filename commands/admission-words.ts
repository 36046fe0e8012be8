import { catalogue } from "../core/words/catalogue.ts";

/** `need` and `cap` are sums of money, `setting` is a setting's name, and `title` a game's. */
export const ADMISSION_WORDS = catalogue("admission", {
  wrongChannel: "Races are not allowed in this channel. An admin can change that with {command}.",
  wikiBusy: "The wiki’s allowance has no room for another race.",
  manyStarts: "That is a lot of races in one minute.",
  manyTries: "That is a lot of tries in one minute.",
  ownChallenges: "You have {count, plural, one {# challenge} other {# challenges}} open.",
  spaceChallenges:
    "There {count, plural, one {is already # challenge} other {are already # challenges}} open.",
  liveStillRuns: "Live races still run.",
  totalSpent: "The bot has too little of today’s model budget left for that.",
  spaceSpent: "There is too little of today’s model budget left here for that.",
  shareSpent:
    "Games of this kind may use {share, number, percent} of a day’s model budget here, and too little of that is left.",
  neverFits:
    "That needs {need} of model budget set aside, and a whole day allows it {cap}. Choose a cheaper rival, or ask the bot’s operator to raise {setting}.",
  scoutIsFree: "Scout costs nothing, and still runs.",
  justEnding: "The last race is just ending.",
  channelBusy: "A game is already on in this channel: {title}. Try again when it ends.",
  wouldSpoil:
    "An open race leads there too, and this one would spoil it: {title}. Try again when it closes.",
});
