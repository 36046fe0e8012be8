import { catalogue } from "../../core/words/catalogue.ts";

export const RACE_REPLIES = catalogue("raceReply", {
  watchTheChannel: "{title} is on. Watch the channel.",
  othersCanJoin: "{title} is on, and others can join in the channel.",
  ownOpponent: "You cannot challenge yourself. Name someone else, or nobody.",
  levelIsForDraws: "A level is for a drawn course. Leave out the level, or an end.",
  nobodyToWatch: "With no rival there is nobody to watch.",
  dailyOver: "Today’s daily is over.",
  midRun:
    "You are part-way through {title}, which counts, and that would help with it. Finish it first.",
  notYourPanel: "That is someone else’s panel. Press {button} for your own.",
  ranBeforeErasing: "You took this course before you erased your data. You can join the next one.",
  theyAreOff: "They are off.",
  askToCallTime: "Call time? Those who are still running will have {time} to finish.",
  timeCalled: "Time is called. Those still running have {time}.",
  declined: "You declined. It costs you nothing.",
  detailsWait: "Routes are hidden until your own run is over, or the race is.",
  nothingCountsYet: "Nothing counts until you move. You can come back until it closes.",
  finishSummary: "Your run",
});
