import { catalogue } from "../../../../core/words/catalogue.ts";

/** What several screens say. The server sends the page only catalogues whose names begin "page". */
export const PAGE_WORDS = catalogue("page", {
  loading: "Loading…",
  noAnswer: "wikirace is not answering. Check that it is running, and try again.",
  tryAgain: "Try again",
  close: "Close",
  cancel: "Cancel",
  pageLanguage: "This page’s language",
  openGames: "Open games",
  titlesFor: "Titles for {field}",
  pickedLink: "picked",
  /** Beside a name. */
  racerTag: "rival",
  youTag: "you",

  /** These end a sentence such as "The round ends …". */
  inSeconds: "in {seconds} s",
  inMinutesAndSeconds: "in {clock}",
  inHours: "in {hours} h",
  now: "now",

  copy: "Copy",
  notCopied: "The browser would not copy it. Here it is: {text}",

  whatName: "What should others call you?",
  saveName: "Save",
  nameSaved: "Saved. You play as {name}.",

  invite: "Invite",
  inviteTerms:
    "Anyone with the link can give a name and play this game. With guests it is just for fun, so make the link before play begins.",
  makeLink: "Make the link",
  inviteLink: "Invite link",
  inviteCopied: "Copied. Anyone with the link can join.",
  onlyThisMachine:
    "Only this machine can open that address. For others, set {publicUrl}, or set {host} and open this page by the machine’s IP address.",
  sharedScreen: "Shared screen",
  showQrCode: "Show it as a QR code on the shared screen",
  nextGame: "You are in the next match. Go to it",
  guests: "Guests",
  remove: "Remove",
  removeGuest: "Remove {name}",

  racers: "{count, plural, one {Rival} other {Rivals}}",
  noRacers: "With none, people race alone, just for fun.",
  mode: "Mode",
  level: "Level",
  anyLevel: "Any",
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  wikiLanguage: "Language",
  wikiLanguageHint: "The usual one, or such as Deutsch or fr",
});
