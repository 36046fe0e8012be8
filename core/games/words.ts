import { catalogue } from "../words/catalogue.ts";

/** Why a game or a racer was stopped, by the cause's code. */
export const CAUSE_WORDS = catalogue("cause", {
  "admin-cancelled": "An admin cancelled it.",
  "racer-too-slow": "The rival could not finish in time.",
  "hunt-too-slow": "The hunt could not finish in time.",
  "long-outage": "The bot was away for too long.",
  "cannot-post": "The bot can no longer post in the race’s channel.",
  "wiki-changed": "The bot now takes its pages from another wiki.",
  "clock-changed": "It was opened while the bot’s clock was wrong.",
  "lobby-lapsed": "Nobody started it in time.",
  "nobody-joined": "Too few had joined five minutes after its time, so it was skipped.",
  "night-missed": "The bot was down when it was to start.",
  "night-called-off": "Its night was called off.",
  "channel-busy": "Another game kept this channel for ten minutes.",
  "nobody-played": "Nobody made a move in time.",
  "no-round-scored": "It ended before any round was played.",
  "match-ended": "Its match was ended.",
  "over-budget": "Too little of today’s model budget is left for another round.",
  "wiki-busy": "The wiki’s allowance has no room for another round. Give it a minute.",
  "no-course": "No course could be had for the next round.",
  "course-held":
    "Another open race leads to the next round’s target, and the round would spoil it.",
  racerRemoved: "{name} is no longer set up.",
  keptFailing:
    "{service, select, wiki {The wiki} jev {Jev} site {The site} other {The chat model}} kept failing{status}. Try again later.",
  refusedUs:
    "{service, select, wiki {The wiki} jev {Jev} site {The site} other {The chat model}} refused us{status}. The operator should run wikirace doctor.",
});

export const GAME_WORDS = catalogue("game", {
  cancelled: "Cancelled by its starter.",
  stopped: "Stopped.",
  waiting: "Waiting for {services} to answer.",
  keepsTrying: "After {time}, the game goes on without it.",
  "unlinked-target": "Nothing links to {target}, so nobody may be able to arrive.",
  "dead-end-start": "{start} offers no links, so nobody can leave it.",
  "no-route":
    "No route leads from {start} to {target} within {hops, plural, one {# hop} other {# hops}}.",
});
