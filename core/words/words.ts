import { catalogue } from "./catalogue.ts";

export const QUANTITY_WORDS = catalogue("quantity", {
  more: "{count, number} more",
  milliseconds: "{ms} ms",
  seconds: "{seconds, number} s",
  minutes: "{minutes} min",
  minutesAndSeconds: "{minutes} min {seconds} s",
  hours: "{hours} h",
  hoursAndMinutes: "{hours} h {minutes} min",
});

/** Each stands inside a sentence, as in "Waiting for the wiki". */
export const SERVICE_WORDS = catalogue("service", {
  wiki: "the wiki",
  chatModel: "the chat model",
  site: "the site",
});
