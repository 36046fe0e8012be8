import { catalogue } from "../words/catalogue.ts";

export const CARD_WORDS = catalogue("card", {
  formerPlayer: "A former player",
  /** All who vote in a race, as one runner. */
  crowd: "The crowd",
  eachOther: "each other",
  cutFromChain: "({count} more)",
  andMore: "and {count, number} more",
  onSource: "on {source}",
  hops: "{hops, plural, one {# hop} other {# hops}}",
  players: "{players, plural, one {# player} other {# players}}",
  points: "{points, plural, one {# point} other {# points}}",
  filtered: "The chat would not take this message, perhaps because of a title in it.",
  within: "within {time}",
});
