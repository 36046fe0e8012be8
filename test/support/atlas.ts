import type { WikipediaOptions } from "../stand-ins/wikipedia.ts";

/** The models' stand-in takes this way, in three hops. A player can do it in two, by Europe. */
export const JEV_ROUTE = ["Coffee", "Ottoman Empire", "Egypt", "Napoleon"];

export const COFFEE = { start: "Coffee", target: "Napoleon" };

/** A small model-written wiki, for scenarios. */
export const ATLAS: WikipediaOptions = {
  articles: {
    Coffee: {
      lead: "Coffee is a drink brewed from roasted beans.",
      links: {
        Lead: ["Brazil", "Tea", "Ottoman Empire", "Europe", "Caffeine", "Café"],
        History: ["Ethiopia", "USA", "Coffee bean", "Lost page"],
      },
    },
    Brazil: { links: ["Portugal", "Coffee", "Europe"] },
    Portugal: { links: ["Europe", "Brazil", "Napoleon Bonaparte"] },
    Tea: { links: ["Coffee", "Caffeine", "Brazil"] },
    "Ottoman Empire": { links: ["Egypt", "Coffee", "Tea", "Europe"] },
    Egypt: { links: ["Ottoman Empire", "Napoleon"] },
    Europe: { links: ["Portugal", "Napoleon", "Coffee"] },
    Caffeine: { links: [] },
    Café: { links: ["Coffee", "Europe"] },
    Ethiopia: { links: ["Egypt", "Coffee"] },
    "United States": { links: ["Coffee", "Europe"] },
    Napoleon: { description: "Emperor of the French", links: ["Egypt", "Europe", "Portugal"] },
    Atlantis: { links: ["Europe"] },
    Mercury: { disambiguation: true, links: ["Mercury (element)", "Mercury (planet)"] },
    "Mercury (element)": { links: ["Europe"] },
    "Mercury (planet)": { links: ["Europe"] },
  },
  redirects: {
    "Napoleon Bonaparte": "Napoleon",
    USA: "United States",
    "Coffee bean": "Coffee#Beans",
  },
};
