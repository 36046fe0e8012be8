import { catalogue } from "../../core/words/catalogue.ts";

export const ASK_WORDS = catalogue("ask", {
  onItsWay: "{hunter} is on its way. Watch the channel.",
  sitesOffOnPage: "Sites other than the wiki are off here. Turn them on in Settings.",
  sitesOffInChat:
    "Sites other than the wiki are off here. An admin can turn “sites” on with {command}.",
});
