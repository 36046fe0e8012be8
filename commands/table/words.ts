import { catalogue } from "../../core/words/catalogue.ts";

/** What commands and their options are for. Discord takes 100 characters for each. */
export const COMMAND_WORDS = catalogue("command", {
  race: "Race Jev from one article to another, using links only",
  raceInHelp: "a live race on a random course, which counts",
  ownCourseInHelp: "your own course, just for fun",
  watchInHelp: "watch {rival} run",
  start: "The article to start from. Random if you leave it out",
  target: "The article to reach. Random if you leave it out",
  watch: "Only watch the rival run",
  rival: "Whom to race: jev, chat, scout, all or none",
  lang: "The wiki’s language, such as English, Deutsch or fr",
  level: "How hard a drawn course is: easy, medium or hard",
  challenge: "Race Jev now. Others have 24 hours to take the same course",
  challengeInHelp: "play now; others have 24 hours to beat you",
  opponent: "The person you challenge",
  daily: "Play today’s course",
  dailyInHelp: "today’s course, with streaks",
  match: "A game night: several rounds, with points and a champion",
  matchInHelp: "a game night: rounds, points and a champion",
  rounds: "How many rounds, from {least} to {most}",
  minutes: "The minutes in a round, from {least} to {most}",
  teams: "How many teams, from {least} to {most}",
  courses: "Your own, as in: Coffee -> Moon; Tea -> Mars",
  leaderboard: "This server’s standings",
  leaderboardInHelp: "the standings",
  stats: "A player’s record",
  statsInHelp: "one player’s record",
  user: "Whose record, if not yours",
  ask: "Have Jev hunt for an answer, link by link",
  askInHelp: "a hunt for an answer, link by link",
  question: "What you want to know",
  addQuestion: "Add a question: /race ask When was Napoleon born?",
  site: "Where to start: a domain, an address or an article",
  hunter: "Who hunts: jev or scout",
  help: "How to play",
});

/** The labels of values that an option suggests. */
export const CHOICE_WORDS = catalogue("choice", {
  allRivals: "all",
  noRival: "none",
  easy: "easy",
  medium: "medium",
  hard: "hard",
  week: "week",
  month: "month",
  allTime: "all",
});

/** The modes as the option `mode` suggests them, and as they are typed. */
export const MODE_CHOICE_WORDS = catalogue("modeChoice", {
  classic: "classic",
  speed: "speed",
  riddle: "riddle",
  together: "together",
  /** In a match: another mode in each round. */
  mix: "mix",
});

/**
 * These are never shown. Each lists, with commas, the ways in which people type one value. English
 * and the labels of an option's choices are read anyway, and case and accents do not matter.
 */
export const TYPED_WORDS = catalogue("typed", {
  on: "on, yes",
  off: "off, no",
  all: "all",
  none: "none, nobody",
  here: "here, this channel",
  easy: "easy",
  medium: "medium",
  hard: "hard",
  week: "this week",
  month: "this month, season",
  allTime: "all time",
  lastWeek: "previous week",
  lastMonth: "previous month, last season",
  champions: "winners",
  points: "points",
  knockout: "ko, cup",
  once: "once, never",
  /** Also beside a time, where it makes a night weekly: "every Friday 20:00". */
  weekly: "weekly, every week, every, each",
  /** The little words of a time, which say nothing: "on Friday at 20:00". */
  inATime: "on, at, the",
  /** As in "last Friday". */
  last: "last",
  midnight: "midnight",
  /** What may follow a number: "5 rounds", "9 o’clock". */
  rounds: "round, rounds",
  minutes: "min, minute, minutes",
  seconds: "sec, seconds",
  teams: "teams",
  hops: "hops",
  hour: "o’clock",
});

export const HELP_WORDS = catalogue("help", {
  summary: "How to play wikirace",
  heading: "How to play",
  goal: "Get from one article to another by its links alone, in fewer hops than {rival} 🤖.",
  hop: "Hop",
  hopMeans: "one link followed, or one step back.",
  par: "Par",
  parMeans: "the fewest hops possible.",
  tie: "A tie",
  tieMeans:
    "against {rival}, you win. Between players, the first to arrive wins; in a challenge or the daily, they share.",
  lockMeans: "a hop that is hidden until you have made yours.",
  counts: "Counts",
  countsMeans:
    "a race against {rival} on a random course (start and target). It moves your rating and earns points for the month. Other races are just for fun.",
  panel:
    "You play in a private panel, and {button} brings it back. Leaving before your first move costs nothing.",
  rules: "Rules",
  commands: "Commands",
  options:
    "Add rival:scout, rival:none, level:hard or lang:de to a race. Pages come from {source}.",
});

/** Why a command, an option or a click was refused. */
export const INPUT_WORDS = catalogue("input", {
  unknownButton:
    "That button does nothing here. For a new one, press Play, Vote or My panel in the channel, or type its command again. {command} lists them.",
  unknownButtonOnPage: "That button does nothing here. Reload the page to get a new one.",
  tooManyClicks: "That is a lot of clicks.",
  unavailable: "wikirace cannot do that just now.",
  notALanguage: "“{typed}” is not a language. Try en or Deutsch.",
  onlyOneLanguage: "Pages come from {source}, which is only in “{lang}”.",
  notALevel: "“{typed}” is not a level. Choose easy, medium or hard.",
  notInRange:
    "“{typed}” will not do for {option, select, rounds {rounds} minutes {minutes} teams {teams} other {pace}}. Give a whole number from {least} to {most}.",
  tooManyCourses:
    "That is {courses, plural, one {# course} other {# courses}}, and a match has at most {most, plural, one {# round} other {# rounds}}.",
  listTooLong: "That list of courses is too long. Keep it under {most, number} characters.",
  notACourse:
    "Course {number}, “{typed}”, needs one start and one target, as in: Coffee -> Moon; Tea -> Mars",
  strayPiece:
    "Course {number} is followed by “{typed}”, which is not a course. If it is part of a title, put that title in quotes.",
  courseProblem: "Course {number}: {problem}",
  courseTwice: "Course {number} is in the list twice.",
  courseSpoils: "Course {number}: An open race leads to {target} too, and this one would spoil it.",
  tooFewRounds:
    "That is {courses, plural, one {# course} other {# courses}} for {rounds, plural, one {# round} other {# rounds}}. Leave rounds out, or list fewer.",
  panelLapsed:
    "Your panel can no longer update by itself. Press Play, Vote or My panel in the channel to get a new one.",
});
