import { catalogue } from "../../core/words/catalogue.ts";

export const MATCH_REPLIES = catalogue("matchReply", {
  open: "{title} is open, and you are its host.",
  left: "You have left the match. Your points stay, and you can come back.",
  leftLobby: "You have left the lobby.",
  askToLeave: "If you leave, the match ends for everyone in it. Leave all the same?",
  leaveAndEnd: "Leave and end it",
  stillRunning: "You are in this round. Finish your run or give up, and then leave.",
  done: "Done. The channel shows how the match stands.",
  askToEnd: "End the match for everyone, with the points as they stand?",
  endIt: "End it",
  over: "The match is over.",
  endsAfterRound: "The match ends after this round.",
});

export const MATCH_OPTION_WORDS = catalogue("matchOption", {
  format: "points, or knockout: the better half go on after each round",
  points: "points",
  knockout: "knockout",
  notAFormat: "“{typed}” is not a format. Choose points or knockout.",
  knockoutRounds: "A knockout lasts until one player is left. Leave rounds out.",
  knockoutTeams: "In a knockout everyone plays for themselves. Leave teams out.",
});
