import { catalogue } from "../../core/words/catalogue.ts";

export const BROWSER_WORDS = catalogue("browser", {
  onlyASeat: "This link is for playing one game, and cannot do that.",
  invited: "Anyone with the link can join. The game is now just for fun.",
  onScreen: "The shared screen shows the invitation while people are joining.",
  offScreen: "The shared screen no longer shows the invitation.",
  removed: "Removed. The old link no longer works, so send others the new one.",
  tooLateToInvite:
    "It has begun, so it is too late to invite: guests would make it just for fun. Start another.",
  noName: "Type the name that the others should see.",
  guestsFull: "It is full: {most} guests is the most.",
  notHost: "Only its host can do that.",
  lapsed: "That game is over. Ask its host for a link to the next one.",
  stillOn: "Your game is still on: {title}.",
  backToIt: "Back to it",
  courseInUse: "Someone is already racing there: {title}.",
  joinThem: "You can join them.",
  tryWhenClosed: "Try again when it closes.",
});
