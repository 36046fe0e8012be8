import { catalogue } from "../words/catalogue.ts";

export const STANDINGS_WORDS = catalogue("standings", {
  period: "{period, select, week {This week} month {This month} other {All time}}",
  lastMonth: "Last month",
  month: "{month, date, ::MMMMy}",
  weekFrom: "Week from {date}",
  title: "Leaderboard · {period}",
  noResults: "Nobody has a result that counts in it.",
  rating: "rating {rating}",
  unrated: "no rating yet",
  counts: "Races that count",
  forFun: "Just for fun",
  previous: "Previous",
  next: "Next",
  share: "Share",
  byRating: "By rating",
  byPoints:
    "Points: the daily, and your best {best} of the first {courses} other courses that you open each day",
  notListed:
    "You have no result here yet. The daily counts, and so does a race on a random course.",
  waiting:
    "{count, plural, one {Your result in {games} is waiting for that game to close.} other {Your results in {games} are waiting for those games to close.}}",
  listed: "{count, number} in the table",
  page: "page {page} of {pages}",
  season:
    "This month, someone here beat {rival} in {won} of {races, plural, one {# race that counts} other {# races that count}}.",
  pastSeason:
    "In that month, someone here beat {rival} in {won} of {races, plural, one {# race that counts} other {# races that count}}.",
  together:
    "Voting together, the crowd has beaten {rival} in {won} of {races, plural, one {# race} other {# races}}.",
  you: "(you)",
  wins: "{wins, plural, one {# win} other {# wins}}",
  versus: "{won}–{lost} v {rival}",
});

export const SEASON_WORDS = catalogue("season", {
  champions: "Champions",
  noChampions:
    "Nobody has won a season yet. Each month’s champion is named on the 1st of the next.",
  tieByRating:
    "The tie on {points, plural, one {# point} other {# points}} went by rating: {ratings}.",
  withRating: "{name} had {rating}",
  withNoRating: "{name} had none",
  tieShared:
    "{names} share their place: they are level on {points, plural, one {# point} other {# points}} and on rating.",
});

/** The headings of a spreadsheet’s columns. */
export const CSV_WORDS = catalogue("csv", {
  place: "Place",
  name: "Name",
  points: "Points",
  rating: "Rating",
  wins: "Wins",
  races: "Races that count",
});

export const STATS_WORDS = catalogue("stats", {
  title: "{name}’s record",
  none: "{name} has no result here yet.",
  rating: "Rating",
  ratingAndPlace: "{rating}, no. {place} here",
  winsInRaces:
    "{wins, plural, one {# win} other {# wins}} in {races, plural, one {# race} other {# races}}",
  matchesWon: "Matches won",
  cups: "Cups",
  against: "Against {rival}",
  wonAndLost: "won {won}, lost {lost}",
  headToHead: "Head to head",
  headToHeadScore: "you {won}, {name} {lost}",
  overPar: "Over par",
  overParAverage:
    "{hops, number, ::.0} hops on average, in {runs, plural, one {# arrival} other {# arrivals}}",
  streak: "Daily streak",
  streakDays: "{days, plural, one {# day} other {# days}}, best {best}",
  bestRuns: "Best runs",
});

export const EARNED_WORDS = catalogue("earned", {
  points: "{points, plural, =0 {No points} one {+# point} other {+# points}}",
  liftsTheBest:
    "{points, plural, one {# point} other {# points}}, and +{added} to your best {best} of the day",
  notAmongTheBest:
    "{points, plural, one {# point} other {# points}}, no better than your best {best} of the day",
  pastTheFirst: "No points: only the first {courses} courses that you open each day give any",
  pastTheFormerThree:
    "No points: when this game opened, only each day’s first three results gave any",
  placeThisMonth: "{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} this month",
  placeInMonth:
    "{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} in {month, date, ::MMMM}",
  rating: "rating {rating} ({change, number, ::sign-always})",
});

export const HISTORY_WORDS = catalogue("history", {
  everyonesTitle: "Games here",
  ownTitle: "Your games",
  title: "{name}’s games",
  none: "No game has been finished yet, and no challenge is open.",
  newer: "Newer",
  older: "Older",
  everyone: "Everyone’s games",
  mine: "My games",
  play: "Play",
  myPanel: "My panel",
  match: "{rounds, plural, one {Match of # round} other {Match of # rounds}}",
  cup: "{rounds, plural, one {Knockout of # round} other {Knockout of # rounds}}",
  daily: "Daily {date} · {course}",
  challenge: "Challenge · {course}",
  speed: "Speed race",
  riddle: "Riddle",
  together: "Together",
  mix: "Mixed modes",
  challenges: "{host} challenges {guest}",
  challengesAnyone: "{host} challenges anyone",
  closes: "closes {when}",
  nobodyArrived: "Nobody arrived",
  noChampion: "No champion",
  voided: "Voided by an admin",
  runVoided: "voided",
  runsVoided: "{count, plural, one {# run voided} other {# runs voided}}",
  won: "{count, plural, one {{names} won} other {{names} won}}",
  wonIn:
    "{count, plural, one {{names} won} other {{names} tied}} in {hops, plural, one {# hop} other {# hops}}",
  you: "You",
  part: "{name}: {result}",
  placeAndHops:
    "{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}, in {hops, plural, one {# hop} other {# hops}}",
  placeAndPoints:
    "{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}, with {points, plural, one {# point} other {# points}}",
  unplaced: "{hops, plural, one {# hop} other {# hops}}, just for fun",
  didNotArrive: "did not arrive",
  removed: "taken out",
});
