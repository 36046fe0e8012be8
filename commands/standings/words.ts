import { catalogue } from "../../core/words/catalogue.ts";

export const STANDINGS_REPLIES = catalogue("standingsReply", {
  history: "Open challenges and past games",
  historyInHelp: "open challenges and past games",
  historyUser: "Whose games, if not everyone’s",
  badPeriod:
    "“{typed}” is not a period. Try week, month, all, last week, last month, January or 2027-01.",
  notBegun: "{period} has not begun.",
  period: "week, month, all, last week, last month, January, 2027-01 or champions",
  lastWeek: "last week",
  lastMonth: "last month",
  champions: "champions",
  neverPlayed: "{name} has not played here yet.",
  noDailyToday: "Today costs nobody a streak.",
  shared: "Shared in the channel.",
  runSharedAlready: "You have shared this one already.",
  tableSharedAlready: "It was shared here a few minutes ago.",
  nothingToShare: "There are no results to share yet.",
  noDailyChannel:
    "Reminders go in the morning post, and there is none here. An admin can set a daily-channel with {command}.",
  reminderOn: "Each morning’s post will mention you. Press Remind me again to turn that off.",
  reminderOff: "The morning post will no longer mention you.",
});
