import { catalogue } from "../../../../core/words/catalogue.ts";

export const MATCH_PAGE_WORDS = catalogue("page-match", {
  heading: "Host a match",
  lede: "Several races with one score. Everyone gets the same course at the same moment, and you can invite anyone by a link.",
  format: "Format",
  rounds: "Rounds",
  minutes: "Minutes each",
  teams: "Teams",
  noTeams: "None",
  courses: "Courses",
  coursesHint: "Drawn, or such as Coffee -> Moon; Tea -> Mars",
  openLobby: "Open the lobby",

  inviteFirst:
    "To play with guests, press Invite before Start. They make a match just for fun, which cannot change once it has begun.",
  replays: "Replays",
  round: "Round {round}",
  points: "Points",
  pointsAfter: "Points after round {played}",
  roundsWon: "{rounds, plural, other {# won}}",
});
