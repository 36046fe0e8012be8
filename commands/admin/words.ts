import { catalogue } from "../../core/words/catalogue.ts";

export const ADMIN_WORDS = catalogue("admin", {
  cancel: "Cancel this channel’s race",
  cancelInHelp: "stop a race that you started",
  settings: "See this server’s settings, or change them as an admin",
  settingsInHelp: "for admins",
  adminsOnly: "Only an admin can see or change the settings.",
  forget: "Erase my data in this server",
  forgetInHelp: "erase your data",
  erase: "Erase my data",
  erasing: "This erases your name and account from the bot here, and cannot be undone.",
  offDiskSoon: "The last copy on the bot’s disk goes within an hour; any backups keep theirs.",
  offDiskLater:
    "The last copy on the bot’s disk goes when the database’s host next rewrites its files; any backups keep theirs.",
  resultsStay: "Your results stay as those of “a former player”, so that others’ are whole.",
  barStays: "You stay barred: a keyed hash of your account is kept for that, with no name.",
  messagesStay: "Messages already posted stay as they are.",
  erased: "Your data here is erased.",
});

/** The first two follow a sentence that says what someone may not do. */
export const HOST_WORDS = catalogue("host", {
  adminsCan: "An admin can.",
  adminsAndHostsCan: "An admin can, and so can {hosts}.",
  tooMany: "{most, plural, one {# host is} other {# hosts is}} the most. Name a role instead.",
});

export const SETTING_WORDS = catalogue("setting", {
  language: "The wiki’s language, such as English, Deutsch or fr",
  channelLanguage: "A language for this channel alone, with its own wiki, words and daily, or off",
  rival: "The default rival: jev, chat, scout or all",
  channels: "The channels where the bot plays, or all",
  ban: "An article that nobody may use",
  unban: "An article to allow again, or all",
  hopLimit: "The most hops a run may take, from 2 to 20",
  cards: "Where hop cards go: channel, thread or board",
  dailyChannel: "The channel for the daily’s morning post, here, or off",
  dailyHour: "The hour at which the daily changes, from 0 to 23",
  timeZone: "A time zone, such as Europe/Paris, CET or UTC+2",
  sites: "Whether /ask may read sites other than the wiki: on or off",
  hosts: "The roles or people who may schedule and run any game, as @mentions, or none",
  noHosts: "admins only",
  cardsInChannel: "channel",
  cardsInThread: "thread",
  cardsOnBoard: "board",
  on: "on",
  off: "off",
  thisChannel: "here",
  allChannels: "all",
  noBans: "none",
  heading: "Settings",
  saved: "Settings saved",
  howToChange: "To change one: {example}. Open races keep theirs.",
  wrongValue: "“{typed}” will not do for {setting}. {description}.",
  noSuchArticle: "No article called “{title}”.",
  banIsForArticles: "“ban” is for articles. To stop someone from playing here, use {command}.",
  tooManyBans:
    "{most, plural, one {# banned article is} other {# banned articles is}} the most. Unban one first.",
  tooManyChannelLanguages:
    "{most, number} channels have their own language, which is the most. Turn one off first.",
  notBanned: "“{title}” is not banned.",
  whichZone: "“{typed}” could be {zones}. Type the one that you mean.",
});
