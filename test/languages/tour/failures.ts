import type { StagedFault } from "../../stand-ins/models.ts";
import type { WikipediaOptions } from "../../stand-ins/wikipedia.ts";
import { outage } from "../../support/hold.ts";
import { shownIn } from "../../support/table.ts";
import type { Leg } from "./visit.ts";

const LINKS = {
  Coffee: ["Tea", "Brazil", "Caffeine", "Cofee", "Sugar", "Europe"],
  Tea: ["Coffee", "Europe"],
  Brazil: ["Coffee", "Europe"],
  Europe: ["Coffee", "Napoleon"],
  Caffeine: [],
  Napoleon: ["Europe"],
  Mars: ["Europe"],
  Pi: ["Mars", "Tea"],
  Jazz: Array.from({ length: 300 }, (_, number) => `${number}`),
};

/** Enough for several passages. */
const NUMBERS = [1, 2, 3].map((number) => `${number}999. `.repeat(150));

/** A wiki over HTTP, which can fail. Its only words are titles of the practice wiki. */
export function smallWiki(lang: string): WikipediaOptions {
  const articles = Object.entries(LINKS).map(([title, links]) => [
    title,
    {
      links,
      lead: `${title}.`,
      paragraphs: title === "Jazz" ? NUMBERS : [],
      description: title,
      disambiguation: title === "Pi",
    },
  ]);
  const edition = { articles: Object.fromEntries(articles), redirects: { Sugar: "Coffee" } };
  return { ...edition, languages: { [lang]: edition } };
}

const COURSE = { start: "Coffee", target: "Napoleon" };
const WATCH = { ...COURSE, watch: true };

export const oddPages: Leg = async (visit) => {
  const { ann, type, press, hop, move } = visit;
  await type(ann, "race", { start: "Pi" });
  await type(ann, "race", { level: "easy" });
  await type(ann, "race", { start: "9999", lang: "en" });
  await type(ann, "race", { ...COURSE, lang: "it" });
  await type(ann, "race", { start: "Caffeine", target: "Mars", watch: true });
  await type(ann, "race", { start: "Tea", target: "Mars", watch: true, rival: "scout" });
  await type(ann, "race", COURSE);
  await press(ann, "go");
  for (const link of ["Cofee", "Sugar", "Caffeine"]) await hop(ann, link);
  await press(ann, "back");
  for (const link of ["Europe", "Napoleon"]) await hop(ann, link);

  move();
  const panel = await type(ann, "race", { start: "Jazz", target: "Tea", rival: "none" });
  await visit.act(ann, "searches for “1”", () => ann.search(panel, "1"));
  await press(ann, "read read");
};

export const wikiDown: Leg = async (visit) => {
  const { world, ann, type, press, hop } = visit;
  for (const fault of ["500", "nonsense"] as const) {
    await world.forgetPages();
    world.wiki.fault = () => fault;
    await type(ann, "race", WATCH);
  }
  world.wiki.fault = undefined;
  await type(ann, "race", { ...COURSE, rival: "none" });
  await press(ann, "go");
  world.wiki.fault = (_, title) => (title === "Brazil" ? "500" : undefined);
  await hop(ann, "Brazil");
};

const MODEL_FAULTS: StagedFault[] = [
  "bad-key",
  "no-credit",
  "budget",
  "no-card",
  "tier",
  "no-model",
  "long-429",
  "declined",
  { status: 403, body: { error: { message: "9999" } } },
  { status: 400, body: { error: { message: "9999" } } },
];

export const modelDown: Leg = async (visit) => {
  const { world, ann, type, move } = visit;
  for (const fault of MODEL_FAULTS) {
    world.models.fault = () => fault;
    await type(ann, "race", WATCH);
  }
  world.models.fault = () => "no-credit";
  await type(ann, "race", COURSE);
  await type(ann, "ask", { question: "Coffee?", site: "Tea" });
  for (const fault of ["off-list", "cut-off", "short-context"] as const) {
    world.models.fault = () => fault;
    await type(ann, "race", { ...WATCH, rival: "chat" });
  }

  move();
  const jev = outage<StagedFault>("429", "500", "500");
  world.models.fault = jev.answer;
  visit.isHeldUp = true;
  await type(ann, "race", WATCH);
  await shownIn(visit.here, "⏳");
  await visit.look();
  visit.isHeldUp = false;
  jev.release();
  await visit.look();
};
