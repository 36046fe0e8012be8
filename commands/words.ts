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
  ownerCanCancel:
    "{hosts, plural, =0 {{name} or an admin} other {{name}, an admin or a host}} can end it sooner with {command}.",
  adminsCanCancel:
    "{hosts, plural, =0 {An admin} other {An admin or a host}} can end it sooner with {command}.",
  wouldSpoil:
    "An open race leads there too, and this one would spoil it: {title}. Try again when it closes.",
});

/** Why the rules refused an action, by the refusal's code. */
export const RULE_WORDS = catalogue("rule", {
  "race-over": "That race is over.",
  "joins-closed": "That race takes no more players. You can join the next one.",
  "too-late": "Hops have been shown, so it is too late to join.",
  "race-full": "That race is full. You can join the next one.",
  "not-invited": "That challenge is for someone else. You can start your own.",
  "not-in-race": "You are not in that race.",
  "run-over": "Your run is over.",
  "stale-move": "That move was already made, or the page has changed. Nothing was lost.",
  "no-such-link": "That link is not on your page.",
  "no-way-back": "You are at the start, so there is no way back.",
  "not-starter": "Only the person who started it can do that.",
  "too-late-to-leave": "You have moved, so it is too late for that. You can still give up.",
  "not-finished": "Only someone whose run is over can do that.",
  "too-soon": "Time can be called after two minutes, once half of the players have finished.",
  "not-started": "The race has not started yet.",
  "knows-answer": "You set this riddle, so you watch. Every route is shown when it is over.",
  "stale-vote": "Voting on that page had closed, so nothing changed. This is where things stand.",
  "crowd-decides":
    "This race is everyone’s, so that is not yours to do. It ends once nobody has voted for five minutes.",
  "already-moved":
    "Someone has moved, so it is too late to cancel or to invite. You can still give up.",
  "night-over": "That night is over, or was called off.",
  "lobby-open": "That night has begun. Press Join or Play on its match.",
  "match-over": "That match is over.",
  "match-full": "That match is full. You can follow it in the channel.",
  "not-host": "Only the match’s host, or an admin, can do that.",
  "not-in-match": "You are not in that match.",
  "host-alone": "Only the match’s host can do that.",
  "entries-closed": "Entries closed when the knockout began. You can follow it in the channel.",
  "too-few-players": "A knockout needs at least two players.",
  "no-players": "Nobody has joined to play yet.",
  "match-begun": "The match has begun, so it is too late for that.",
  "round-begun": "That round has already begun.",
});

export const REPLY_WORDS = catalogue("reply", {
  tryAgainIn: "Try again in {time}.",
  gone: "That game is no longer here. You can start a new one.",
  openInBrowser: "Open in browser",
  nothingOpen: "Nothing is running in this channel.",
  notYoursToCancel: "Only the person who started it, or an admin, can cancel it.",
  notYoursNorHosts:
    "Only the person who started it, an admin or a host can cancel it. The hosts: {hosts}.",
  cancelIt: "Cancel it",
  askToCancel: "Cancel {title}? It ends for everyone in it.",
  cancelled: "Cancelled {title}.",
  endsAfterRound: "It ends after this round.",
});
