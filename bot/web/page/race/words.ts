import { catalogue } from "../../../../core/words/catalogue.ts";

export const START_WORDS = catalogue("page-start", {
  heading: "Get there in fewer hops than {rival}.",
  lede: "Go from one article of {wiki} to another, by links alone. {rival}’s hops stay hidden until you have made your own.",
  playRandom: "Play a random course",
  resume: "Back to your game: {title}",
  playingAs: "You play as {name}.",
  others: "Race other people",
  playDaily: "Play the daily",
  noGames: "Races, challenges and matches that others open show here.",

  /** The two ends of a course. */
  start: "Start",
  target: "Target",
  randomArticle: "Random article",
  swap: "Swap the start and the target",
  courses: "Courses",
  randomCourse: "Random course",
  pace: "Seconds between a rival’s hops",
  usualPace: "The usual pace",
  question: "Your own question",
  questionHint: "None, or one whose answer is the target",
  /** The form's buttons. */
  play: "Play",
  challenge: "Challenge",
  watch: "Watch",

  inUse: "In use",
  pages: "Pages",
  rival: "Rival",
  /** Whether a chat is connected. */
  on: "on",
  off: "off",
  realWiki: "For the real Wikipedia, run {command}",
  setOne: "For {service}, set {setting}",
  setTwo: "For {service}, set {first} and {second}",
});

export const RACE_PAGE_WORDS = catalogue("page-race", {
  soFar: "The race so far",
  runs: "Runs",
  runners: "Progress",
  winner: "Winner",
  place: "{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}",
  placeSoFar:
    "{place, selectordinal, =1 {Leading} one {#st so far} two {#nd so far} few {#rd so far} other {#th so far}}",
  /** What a review says of a hop. */
  closer: "closer to the target",
  level: "no closer",
  further: "further from the target",
  /** In place of anyone's next page. */
  sealed: "hidden",
  thinking: "thinking",
  hopSealed: "Hop {hop} is hidden until it can no longer be copied.",
  choosingHop: "Choosing hop {hop}…",

  clue: "Clue",
  opening: "Opening your page…",
  hopFrom: "Hop {hop} from {title}",
  hopOf: "Hop {hop} of {hops}",
  targetHere: "The target is on this page.",
  onlyLead: "The wiki is slow, so this is only the lead, with every link.",
  readAll: "Read it all",
  noLinks: "This page has no links. Press Back to return to the one before.",
  slowPage: "The wiki is slow to give this page. Picking another link costs no hop.",
  stillRacing: "You are still in the race",
  backCosts: "Going back to the article before this one costs a hop.",
  noWayBack: "This is the start, so there is no article to go back to.",
  stay: "Stay here",
  goBack: "Go back a page",

  routeMap: "Route map",
  stops: "Stops",
  notReached: "not reached",
  earlierHop: "Earlier hop",
  laterHop: "Later hop",
  stepThrough: "Step hop by hop",
  showAll: "Show every hop",
  replay: "Replay",
  copyReplay: "Copy replay link",
  replayCopied: "Copied. Anyone with the link can see this race.",
  toShare: "To share, with no spoilers",
  shareCopied: "Copied. Paste it anywhere.",
});
