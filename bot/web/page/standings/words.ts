import { catalogue } from "../../../../core/words/catalogue.ts";

export const STANDINGS_PAGE_WORDS = catalogue("page-standings", {
  heading: "Standings",
  history: "History",
});
