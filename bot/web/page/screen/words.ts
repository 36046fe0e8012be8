import { catalogue } from "../../../../core/words/catalogue.ts";

export const SCREEN_WORDS = catalogue("page-screen", {
  leaders: "Leaders",
  players: "Players",
  /** Over the clock, by what it counts down to. */
  end: "Time left",
  start: "Starts in",
  scan: "Scan to join",
});
