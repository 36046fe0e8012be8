import { catalogue } from "../../words/catalogue.ts";

export const RACE_BUTTON_WORDS = catalogue("raceButton", {
  join: "Join",
  practise: "Practise",
  go: "Go",
  myPanel: "My panel",
  decline: "Decline",
  remind: "Remind me",
  cancel: "Cancel",
  callTime: "Call time",
  rematch: "Rematch",
  reverse: "Reverse",
  newCourse: "New course",
  details: "Details",
  replay: "Replay",
  share: "Share",
  hopByHop: "Hop by hop",
  myResult: "My result",
  earlier: "Earlier",
  later: "Later",
  next: "Next",
  read: "Read",
  links: "Links",
  tryAgain: "Try again",
  back: "Back",
  giveUp: "Give up",
  keepGoing: "Keep going",
  justWatch: "Just watch",
  stillHere: "Still here",
  lookAgain: "Look again",
  pickAgain: "Pick again",
});

/** How a run stands, after its runner's name. By its status. */
export const RUN_WORDS = catalogue("run", {
  running: "{hops, plural, =0 {at the start} one {# hop so far} other {# hops so far}}",
  arrived: "arrived in {hops, plural, one {# hop} other {# hops}}",
  "gave-up": "{hops, plural, =0 {gave up} one {gave up after # hop} other {gave up after # hops}}",
  idle: "{hops, plural, =0 {went idle} one {went idle after # hop} other {went idle after # hops}}",
  "out-of-hops": "ran out of hops after {hops, number}",
  "out-of-time":
    "{hops, plural, =0 {ran out of time} one {ran out of time after # hop} other {ran out of time after # hops}}",
  "cut-off":
    "{hops, plural, =0 {got cut off by an outage} one {got cut off by an outage after # hop} other {got cut off by an outage after # hops}}",
  stuck:
    "{hops, plural, =0 {had nowhere to go} one {had nowhere to go after # hop} other {had nowhere to go after # hops}}",
  "no-answer":
    "{hops, plural, =0 {failed to name a link} one {failed to name a link after # hop} other {failed to name a link after # hops}}",
  droppedOut:
    "{hops, plural, =0 {dropped out} one {dropped out after # hop} other {dropped out after # hops}}",
  oneAway: "one hop away",
  practising: "practising",
  onItsWay: "on its way",
  toBeat: "{hops, plural, one {# hop} other {# hops}} to beat",
  toBeatHidden: "🔒 the number to beat shows after a first move",
  deciding: "{total} ({model} deciding)",
  via: "via {pages}",
});

/** Whether a race counts and, by its reason, why it does not. */
export const STAKE_WORDS = catalogue("stake", {
  counts: "Counts",
  ratingOnly: "Counts for your rating only: you have opened {most} other courses today",
  "own-course": "Just for fun: the course was chosen, not drawn",
  "no-rival": "Just for fun: there is no rival to beat",
  "other-rival": "Just for fun: this is not the usual rival here",
  easy: "Just for fun: the level is easy",
  guests: "Just for fun: guests are invited",
  "known-course": "Just for fun: this course has been played here before",
  "one-hop": "Just for fun: the course is one hop long",
  "second-attempt": "Just for fun: you have tried this course before",
  latecomer: "Just for fun: hops had been shown before you began",
  late: "Just for fun: hops had been shown before you began",
});

export const RACE_WORDS = catalogue("race", {
  daily: "Daily {date}",
  round: "Round {number} of {of}",
  openRound: "Round {number}",
  challenge: "Challenge",
  practice: "Practice",
  level: "{level, select, easy {Easy} medium {Medium} other {Hard}}",
  hopLimit: "{hops, plural, one {# hop} other {# hops}} at most",
  banned: "banned: {titles}",
  clocksStopped: "Clocks are stopped.",
  costsNothing: "It costs nobody a result or a streak.",
  yesterday: "Yesterday: {course}",
  arrivedIn: "{name} in {hops}",
  nobodyArrived: "nobody arrived",
  join: "Press {button} to race {rivals}.",
  hopsShow: "Hops begin to show here {when}.",
  waitingFor: "Waiting for {names} to make hop {hop}.",
  anyoneCanTake: "Anyone can take this course.",
  canTake: "{name} can take this course.",
  declined: "{name} declined.",
  routesHidden: "Routes stay hidden until it closes, on {when}.",
  roundEnds: "The round ends {when}.",
  timeCalled: "Time is called: it ends {when}.",
  lastCall: "Last call for {names}: make a move, or the round ends {when}.",
  dailyIsUp: "Today’s daily is up.",
  othersCanJoin: "Others can join until your first move.",
  staysOpen: "It stays open for others, and closes on {when}.",
});

export const RESULT_WORDS = catalogue("result", {
  result: "Result",
  stopped: "The race was stopped",
  par: "par {par}",
  nobodyArrived: "Nobody arrived.",
  alone: "{names} arrived in {hops, plural, one {# hop} other {# hops}}.",
  outright: "{names} wins in {hops, plural, one {# hop} other {# hops}}.",
  shared: "{names} tie at {hops, plural, one {# hop} other {# hops}}.",
  "tie-with-racer":
    "{names} wins in {hops, plural, one {# hop} other {# hops}}: a tie goes to the player.",
  "first-to-arrive":
    "{names} wins in {hops, plural, one {# hop} other {# hops}}, by arriving first.",
  "thinking-time": "{names} wins in {hops, plural, one {# hop} other {# hops}}, on thinking time.",
  bestRoute: "Best route: {route}",
  bestKnownRoute: "Best known route: {route}",
  shortest: "Shortest",
  bestKnown: "Best known",
  madePar: "{count, plural, =0 {Nobody made par.} other {{names} made par.}}",
  soFar: "The race is still open. So far:",
  pageOf: "Page {page} of {pages}",
  reviewKey: "🟩 closer · 🟨 no closer · 🟥 further",
  allOnRoute: "Every hop was on a shortest route.",
  costlyHop:
    "{way, select, back {Hop {hop}, back to {to},} other {Hop {hop}, to {to},}} cost {cost, plural, one {# hop} other {# hops}}.",
  deadEndHop: "Hop {hop} went to {to}, from which no links lead to the target.",
  bestLink: "From {from}, the best link was {best}.",
  parIs: "Par, the fewest hops possible, is {par}.",
  againstPar:
    "Par, the fewest hops possible, is {par}, and you {over, plural, =0 {made it} other {were # over}}.",
});

export const HOP_WORDS = catalogue("hop", {
  hop: "Hop {hop}",
  hidden: "🔒 hidden until everyone has made it",
  direct: "direct link",
  only: "the only link left",
  "dead-end": "dead end, so it went back",
  answer: "a chat model gives no probabilities",
  scores: "scores, not probabilities",
  links: "{links, plural, one {# link} other {# links}}",
  wikiTime: "wiki {time}",
  spent: "{sum} so far",
  onRoute: "{mark} is on a shortest route",
  ranked: "{rival}’s no. {place}",
  unranked: "not on {rival}’s shortlist",
  rankedEarlier: "earlier, {title} was {rival}’s no. {place}",
  unrankedEarlier: "earlier, {title} was not on {rival}’s shortlist",
});
