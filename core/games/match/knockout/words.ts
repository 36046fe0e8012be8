import { catalogue } from "../../../words/catalogue.ts";

export const KNOCKOUT_WORDS = catalogue("knockout", {
  title: "Knockout · rounds of {minutes} min",
  rules:
    "After each round the better half go on, if they arrived. The last two play until one has won {wins, plural, one {# round} other {# rounds}}. Nobody can join once it has begun.",
  stakes:
    "{players, plural, one {# player is} other {# players are}} in, and the best {places} who arrive go on.",
  final:
    "The final, first to {wins, plural, one {# round} other {# rounds}}: {first} {firstWins}, {second} {secondWins}.",
  through: "✅ Through: {names}",
  wentOut: "❌ Out: {names}",
  outIn: "out in round {round}",
  youAreOut: "You went out in round {round}.",
  youAreStillIn: "You are still in.",
  follow: "You can follow the rest in the channel.",
  opensIfThrough: "If you go on, the next round opens here by itself.",
  underWay: "It is under way, and entries have closed. {play} brings your panel back.",
  wins: "🏆 {names} {count, plural, one {wins} other {share}} the knockout",
  nobodyWon: "Nobody won the knockout",
  onPoints:
    "It ended after {played, plural, one {# round} other {# rounds}} with {players, plural, one {# player} other {# players}} still in, so points decided.",
  askToLeave: "If you leave, you are out of the knockout for good. Leave all the same?",
  leave: "Leave for good",
  left: "You have left the knockout.",
});
