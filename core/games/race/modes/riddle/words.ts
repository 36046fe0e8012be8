import { catalogue } from "../../../../words/catalogue.ts";

export const RIDDLE_WORDS = catalogue("riddleMode", {
  name: "Riddle",
  pitch: "Nobody is told the target: you get a clue.",
  howToWin: "Work out which article this is, and land on it in the fewest hops.",
  clueGrows: "Every third hop adds to the clue.",
});
