import { catalogue } from "../../../../core/words/catalogue.ts";

export const HUNT_PAGE_WORDS = catalogue("page-hunt", {
  heading: "Hunt for an answer",
  lede: "{hunter} follows links through {wiki}, and quotes what it finds.",
  question: "Question",
  questionHint: "Who painted the Mona Lisa?",
  startFrom: "Start from (optional)",
  articleHint: "An article",
  articleOrSiteHint: "An article, or a site",
  hunter: "Hunter",
  sitesOn: "Other sites are on. Change that in {settings}.",
  sitesOff: "Other sites are off. Change that in {settings}.",
  /** The link in those two sentences. */
  settings: "Settings",
  ask: "Ask",
  askAnother: "Ask another",
  reading: "Reading…",
});
