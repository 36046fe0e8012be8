import { catalogue } from "../../../../words/catalogue.ts";

export const SPEED_WORDS = catalogue("speed", {
  name: "Speed race",
  pitch: "First to arrive wins, however many hops it takes.",
  pace: "{rivals} {count, plural, one {takes} other {take}} a hop every {seconds, number} s.",
});
