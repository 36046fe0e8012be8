import { catalogue } from "../../core/words/catalogue.ts";

/** `when`, `first` and `second` are each a day and a time. `command` is a command's name. */
export const NIGHT_REPLIES = catalogue("nightReply", {
  at: "Schedule it for later, such as Friday 20:00, in the time zone of the settings",
  repeat: "Hold a scheduled match again every week",
  ping: "A role to notify when a scheduled match’s lobby opens",
  weekly: "Every week",
  once: "Once",
  notYoursToSchedule: "You can’t schedule a match here.",
  needsTime: '“{option}” is for a scheduled match. Add its time, as in at:"Friday 20:00".',
  notARepeat: "“{typed}” is not how often a night can repeat. Use weekly, or leave it out.",
  notARole: "“{typed}” is not a role. Type @ and pick one from the list.",
  tooMany:
    "{most, plural, one {# night is} other {# nights are}} scheduled here, which is the most. Cancel one with {command}.",
  clashes:
    "This channel already has a night on {when}. Choose another time, or cancel it with {command}.",
  scheduled: "Scheduled for {when}, your time.",
  readIn: "I read times in {zone}. An admin can change that with {command}.",
  coursesOnce: "Your courses are for the first night. Later weeks draw their own.",
  howToCancel: "To call it off, use {command}.",
  youAreIn: "You are in. I’ll mention you when the lobby opens, ten minutes before {when}.",
  youAreOut: "You are out, and I won’t mention you.",
  listed: "Scheduled nights",
  cancelNumber: "Cancel night {number}",
});

/** Why a typed time cannot be used. `typed` is that text, and `zone` a time zone's name. */
export const TIME_WORDS = catalogue("nightTime", {
  unreadable:
    "I can’t read “{typed}” as one day and time. Try Friday 20:00, tomorrow 8pm or in 2 hours.",
  needsHour: "“{typed}” needs a time of day, such as 20:00 or 8pm.",
  whichHalf: "“{typed}” could be morning or evening. Write {morning}am or {evening}.",
  twoReadings: "“{typed}” could be {first} or {second}. Give the month by name, and the time.",
  past: "“{typed}” is past: it is now {now}. To play at once, leave the time out.",
  tooFar:
    "I read that as {when}, and can schedule only {days, plural, one {# day} other {# days}} ahead.",
  skipped: "There is no such time in {zone}, whose clocks go forward then. Choose an hour later.",
  repeated: "That time comes twice in {zone}, whose clocks go back then. Choose another hour.",
});
