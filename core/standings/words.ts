import { catalogue } from "../words/catalogue.ts";

export const STANDINGS_WORDS = catalogue("standings", {
  period: "{period, select, week {This week} month {This month} other {All time}}",
  title: "Leaderboard · {period, select, week {This week} month {This month} other {All time}}",
  rating: "rating {rating}",
  unrated: "unrated",
  previous: "Previous",
  next: "Next",
  share: "Share",
  byRating: "By rating",
  byPoints: "By points, from each day’s first {results} rated results",
  notListed: "You have no result here yet. A race on a random course is rated.",
  runners: "{count, plural, one {# runner} other {# runners}}",
  page: "page {page} of {pages}",
  season:
    "This month, someone here beat {rival} in {won} of {races, plural, one {# rated race} other {# rated races}}.",
  you: "(you)",
  ratedWins: "{wins, plural, one {# rated win} other {# rated wins}}",
  friendlyWins: "{wins, plural, one {# friendly win} other {# friendly wins}}",
  versus: "{won}–{lost} v {rival}",
});

export const STATS_WORDS = catalogue("stats", {
  title: "{name}’s record",
  none: "{name} has no result that counts here yet.",
  rating: "Rating",
  ratingAndPlace: "{rating}, no. {place} here",
  rated: "Rated",
  friendly: "Friendly",
  winsInRaces:
    "{wins, plural, one {# win} other {# wins}} in {races, plural, one {# race} other {# races}}",
  matchesWon: "Matches won",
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
