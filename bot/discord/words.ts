import { catalogue } from "../../core/words/catalogue.ts";

export const DISCORD_WORDS = catalogue("discord", {
  search: "Search",
  searchTitle: "Search this page’s links",
  searchLabel: "Part of a title",
  searchHint: "Leave it empty to see all the links again",
  pickAnyLink: "Pick a link",
  pickLink: "Pick a link: {sections}",
  pickLinkFurtherOn: "Pick a link: more {sections}",
  jump: "More links: jump to a section",
  jumpFrom: "More links: jump to a section ({screen} of {screens})",
  shownNow: "Shown now",
  fewerLinks: "Discord would take only {links} of these links. Search finds the others.",
  refused: "Discord refused to show this reply. The server’s AutoMod may block a word in it.",
  notAMember: "I’m not a member of this server. An admin can add me: {link}",
  cannotPost:
    "I can’t post here. Ask an admin to give me {permissions} in this channel, or use another.",
  cannotPing:
    "Discord would not notify that role. An admin can let anyone mention it, or give me the permission “{permission}”.",
  notEveryone: "I don’t call the whole server. Name a role that people have chosen to be in.",
});

/** Discord's own names for these permissions. */
export const PERMISSION_WORDS = catalogue("discordPermission", {
  ViewChannel: "View Channel",
  SendMessages: "Send Messages",
  SendMessagesInThreads: "Send Messages In Threads",
  MentionEveryone: "Mention @everyone, @here and All Roles",
});
