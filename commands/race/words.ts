import { catalogue } from "../../core/words/catalogue.ts";

export const RACE_REPLIES = catalogue("raceReply", {
  watchTheChannel: "{title} is on. Watch the channel.",
  othersCanJoin: "{title} is on, and others can join in the channel.",
  riddleIsUp: "Your riddle is up, and others can join. You know the answer, so you watch.",
  ownOpponent: "You cannot challenge yourself. Name someone else, or nobody.",
  levelIsForDraws: "A level is for a drawn course. Leave out the level, or an end.",
  nobodyToWatch: "With no rival there is nobody to watch.",
  dailyOver: "Today’s daily is over.",
  midRun:
    "You are part-way through {title}, which counts, and that would help with it. Finish it first.",
  notYourPanel: "That is someone else’s panel. Press {button} for your own.",
  ranAlready: "You have taken this course already. You can join the next one.",
  theyAreOff: "They are off.",
  askToCallTime: "Call time? Those who are still running will have {time} to finish.",
  callIt: "Call it",
  timeCalled: "Time is called. Those still running have {time}.",
  declined: "You declined. It costs you nothing.",
  detailsWait: "Routes are hidden until your own run is over, or the race is.",
  nothingCountsYet: "Nothing counts until you move. You can come back until it closes.",
  finishSummary: "Your run",
});

/** `mode`, `modes` and `option` are names that people type, which stay English. */
export const MODE_OPTION_WORDS = catalogue("modeOption", {
  mode: "How to play: {modes}",
  pace: "In a speed race, the seconds between the rival’s hops, from {least} to {most}",
  question: "A riddle of your own, whose answer is the target",
  notAMode: "“{typed}” is not a mode. Choose one of: {modes}.",
  notHere:
    "mode:{mode} does not go with {kind, select, watch {watching} challenge {a challenge} other {a match}}. Choose one of: {modes}.",
  goesWith: "{option}: goes only with mode:{mode}. Type that too, or leave it out.",
  challengeIsDrawn:
    "You run in your own challenge, so you must not know the answer. Leave out the target.",
});
