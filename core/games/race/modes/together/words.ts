import { catalogue } from "../../../../words/catalogue.ts";

/** "The crowd" is everyone who votes, as one runner. `title` and `from` are articles' titles. */
export const TOGETHER_WORDS = catalogue("together", {
  name: "Together",
  pitch: "Everyone votes on each hop, and the link with most votes is taken.",
  against: "Arrive in as few hops as {rivals}, and the crowd wins.",
  scores: "Counts for the crowd’s score, and gives no points",
  invitation: "Press {button} to choose hop {hop}, from {from}.",
  choose: "Choose a link to vote for it.",
  ownVote: "{way, select, back {Your vote: back to {title}.} other {Your vote: {title}.}}",
  mayChange: "You can change it.",
  voted: "{count, plural, one {# person has} other {# people have}} voted.",
  closes: "Voting closes {when}.",
  closesAfterFirst: "Voting closes {time} after the first vote.",
  hidden: "Votes are hidden until then.",
  closed: "Voting on hop {hop} has closed.",
  won: "{title} won hop {hop} with {votes, number} of {total, plural, one {# vote} other {# votes}}.",
  wonOnTie: "{title} won hop {hop} on a tie, by getting its votes first.",
  youVoted: "You voted for {title}.",
  votes: "{votes, plural, one {# vote} other {# votes}}",
  tie: "a tie goes to the choice that got there first",
  turnout: "{count, plural, one {# person} other {# people}} voted.",
  sharpest:
    "{names} voted for a shortest route most often: on {hops, number} of {of, plural, one {# hop} other {# hops}}.",
  ownScore:
    "You voted for a shortest route on {hops, number} of your {of, plural, one {# vote} other {# votes}}.",
  ended:
    "{status, select, arrived {🏁 The crowd arrived in {hops, plural, one {# hop} other {# hops}}} idle {Nobody voted for five minutes} other {The crowd ran out of hops}}",
});
