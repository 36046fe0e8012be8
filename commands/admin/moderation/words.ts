import { catalogue } from "../../../core/words/catalogue.ts";

/** Discord takes 100 characters for each description. */
export const MODERATION_COMMAND_WORDS = catalogue("moderationCommand", {
  group: "Run the standings here: void a game, bar someone, export",
  adminsOnly: "Only an admin can do that.",
  void: "Take a finished game, or one run in it, out of the standings",
  restore: "Put a voided game or run back",
  bar: "Stop someone from playing here, and hide them from the tables",
  unbar: "Let someone who is barred play again",
  export: "Get the standings as a CSV file",
  log: "List what admins have done here",
  logInHelp: "for admins, who can also void, restore, bar, unbar and export",
  game: "Words from its title, its date, or its replay’s address",
  run: "Whose run, if not the whole game",
  person: "Who",
  addPerson: "Add whom you mean, as an @mention.",
  period: "This month if you leave it out. Or week, all, last month, January, 2027-01",
});

/** `game` is a game's title and date, and `command` a command as it is typed. */
export const VOID_WORDS = catalogue("void", {
  whichToVoid: "Which game is to be voided?",
  whichToRestore: "Which game is to be restored?",
  narrow: "For another, add words from its title, or its date.",
  noGames: "No finished game is in the history yet.",
  noGamesOf: "{name} has no finished game here.",
  nothingVoided: "Nothing is voided.",
  noMatch:
    "No such game was found for “{typed}”. Leave it out to choose from the latest, or give the address of its replay.",
  stillOpen:
    "{game} is still open. It can be voided once it has finished, or cancelled now with {command}.",
  notCounted: "{game} is not in the standings, so there is nothing to void.",
  notInGame: "{name} has no run in {game}.",
  voidedAlready: "{game} is voided already.",
  runVoidedAlready: "{name}’s run in {game} is voided already.",
  notVoided: "{game} is not voided.",
  runNotVoided: "{name}’s run in {game} is not voided.",
  wholeVoided: "The whole of {game} is voided. Restore it without naming anyone.",
  askToVoid: "Void {game}? The standings will be counted again without it.",
  askToVoidRun: "Void {name}’s run in {game}? The other runs will be scored again.",
  askToRestore: "Restore {game}, with every run in it? The standings will be counted again.",
  askToRestoreRun: "Restore {name}’s run in {game}? The standings will be counted again.",
  void: "Void it",
  restore: "Restore it",
  voided: "Voided {game}.",
  runVoided: "Voided {name}’s run in {game}.",
  restored: "Restored {game}.",
  runRestored: "Restored {name}’s run in {game}.",
});

export const BAR_WORDS = catalogue("bar", {
  youAreBarred: "An admin has barred you from playing here. Only an admin can lift that.",
  askToBar:
    "Bar {name}? They will be taken out of any open game, be unable to play here, and be hidden from the tables. Their results still bear on other people’s until you void them.",
  askToUnbar: "Let {name} play here again?",
  bar: "Bar them",
  unbar: "Unbar them",
  barredAlready: "{name} is barred already.",
  notBarred: "{name} is not barred.",
  barred: "Barred {name}.",
  unbarred: "The bar is lifted.",
});

export const ADMIN_LOG_WORDS = catalogue("adminLog", {
  recounted: "The standings have been counted again.",
  newChampion:
    "{count, plural, =0 {{month} now has no champion.} one {The champion of {month} is now {names}.} other {The champions of {month} are now {names}.}}",
  askToExport: "Export this table as a CSV file? It holds people’s names.",
  export: "Export it",
  nothingToExport: "That table is empty, so there is nothing to export.",
  exported: "The standings, as a CSV file",
  title: "What admins have done",
  empty: "No admin has voided, barred or exported anything here.",
  lostGame: "a game that is no longer here",
  voided: "{admin} voided {game}",
  runVoided: "{admin} voided {name}’s run in {game}",
  restored: "{admin} restored {game}",
  runRestored: "{admin} restored {name}’s run in {game}",
  barred: "{admin} barred {name}",
  unbarred: "{admin} unbarred {name}",
  exportedTable: "{admin} exported the table “{table}”",
});
