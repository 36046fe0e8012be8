import { catalogue } from "../../core/words/catalogue.ts";

export const SLACK_WORDS = catalogue("slack", {
  title: "Wiki race",
  close: "Close",
  pick: "Pick",
  refresh: "Refresh",
  link: "Link",
  pickLink: "Pick a link, or type to search",
  jump: "Jump to a section",
  noLinks: "No links just now. Pick this to see why.",
  crowded:
    "Many are playing, so choose a link and then press {button}. With none chosen, it refreshes.",
  ifStuck: "If the page does not change, press {button}.",
  loading: "Loading… If nothing comes, close this and press My panel, Play or Vote in the channel.",
  endsAt: "at {time} {day}",
  dayAndTime: "{day} at {time}",
  invite:
    "I can’t post here. In a channel, type /invite @wikirace to add me, then try again. I can’t play in direct messages.",
  homeIntro:
    "Race from one Wikipedia article to another by its links. Type /race in a channel that I am in, or add me to one with /invite @wikirace.",
  homeModes:
    "/race daily plays today’s course, and /race help has the rules and more ways to race.",
  /** Buttons of the Home tab. */
  standings: "Standings",
  games: "Games",
  cannotPing: "I can call a user group or @here, and nobody else.",
  fileSent: "I sent you {name} in a direct message.",
  fileNeedsScopes:
    "I may not send you the file. An admin can add the scopes files:write and im:write, and install the app again.",
  fileFailed: "Slack did not take the file. Try again in a minute.",
  reinstall: "I have lost my access to this workspace. Ask an admin to install the app again.",
});

/** What is said of a text after /race that cannot be taken as it is. */
export const QUERY_WORDS = catalogue("slackQuery", {
  tooLong: "That is too long. Keep it under {most, number} characters.",
  tooManyPeople:
    "{most, plural, one {Name one person at most:} other {Name # people at most:}} {command} @someone",
  commandOrTitle: "“{command}” is a command, and it cannot use “{typed}”. Which do you mean?",
  /** The command to type follows, on a line of its own. */
  soundsLikeCommand:
    "“{word}” sounds like a command. If you meant a race, put each title in quotes. If not, type:",
  whichAction: "“{command}” needs one of these after it:",
  foreignOption: "{command} cannot use “{option}:”. Leave it out, or put the words in quotes.",
  optionTwice: "“{option}:” is there twice. Give it once.",
  addValue: "Add a value: {command} VALUE. {description}.",
  notASetting: "“{typed}” does not start with a setting. They are: {settings}.",
  useAnArrow: "Put one arrow between the start and the target: /race New York -> Moon",
  manyWords: "That is a lot of words.",
  cannotLookUp: "I can’t look those titles up just now, so try again soon.",
  twoEnds: "A race has two ends.",
  manyTitles: "“{typed}” is more than two titles.",
  whichReading: "That can be read in more than one way. Which do you mean?",
  commandFirst: "Those are options of {command}. Put “{word}” first:",
  addCourses: "Add the courses, or leave “courses:” out.",
  notAnOption: "{command} cannot use “{typed}”. Its options, each with a value, are: {options}.",
});
