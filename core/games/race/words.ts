import { catalogue } from "../../words/catalogue.ts";

export const RACE_BUTTON_WORDS = catalogue("raceButton", {
  join: "Join",
  go: "Go",
  myPanel: "My panel",
  decline: "Decline",
  remind: "Remind me",
  cancel: "Cancel",
  callTime: "Call time",
  rematch: "Rematch",
  reverse: "Reverse",
  newCourse: "New course",
});
