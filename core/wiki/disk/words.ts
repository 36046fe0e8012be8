import { catalogue } from "../../words/catalogue.ts";

export const DISK_WORDS = catalogue("disk", {
  damaged: "The wiki’s files are damaged. Whoever runs the bot will find the remedy in its log.",
});
