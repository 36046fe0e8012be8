import { catalogue } from "../../words/catalogue.ts";

/** `when` is a day and a time, such as "Friday 9 January 20:00". `imIn` names a button. */
export const NIGHT_WORDS = catalogue("night", {
  title: "the game night on {when}",
  heading: "Game night",
  summary: "Game night on {when}",
  everyWeek: "every week",
  imIn: "I’m in",
  imOut: "I’m out",
  howItGoes:
    "Press {imIn} to be mentioned when the lobby opens, ten minutes before. It starts by itself.",
  coming: "{count, plural, one {# is in:} other {# are in:}} {names}",
  heldUp: "The lobby opens when the game in this channel ends.",
  begun: "This night has begun. Its match is further down this channel.",
  over: "This night is over.",
  cancelled: "Cancelled.",
  seriesCancelled: "Cancelled, and so are the weeks after it.",
  skipped: "Skipped.",
  skippedNews: "The game night on {when} was skipped.",
});
