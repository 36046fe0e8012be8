/** What an element makes of everything inside it. */
export type Container = "body" | "hatnote" | "infobox" | "left-out";

/** English names first. Most other Wikipedias copy those, and the big ones add their own. */
const CLASSES: Readonly<Record<Container, string>> = {
  body: "mw-parser-output",
  hatnote: `hatnote dablink rellink
    hauptartikel sieheauch homonymie loupe nota-disambigua vedi-anche`,
  infobox: `infobox taxobox
    infobox_v2 infobox_v3 taxobox_v3 sinottico`,
  "left-out": `navbox vertical-navbox navbar succession-box portal portalbox portal-bar toc
    sidebar side-box sistersitebox metadata ambox Inline-Template
    references reflist refbegin mw-references-wrap mw-ref reference
    mw-editsection mw-indicators
    BoxenVerschmelzen navileiste folgenleiste sisterproject navbox-container bandeau-portail
    references-small listaref navigatie`,
};

const BY_CLASS: ReadonlyMap<string, Container> = new Map(
  (["body", "hatnote", "infobox", "left-out"] as const).flatMap((container) =>
    CLASSES[container].split(/\s+/).map((name) => [name, container] as const),
  ),
);

const BY_ID: ReadonlyMap<string, Container> = new Map([
  ["coordinates", "left-out"],
  ["siteNotice", "left-out"],
  ["Kalendernav", "left-out"],
  ["normdaten", "left-out"],
  ["Vorlage_Begriffsklärungshinweis", "hatnote"],
  ["Vorlage_Dieser_Artikel", "hatnote"],
  ["Vorlage_Weiterleitungshinweis", "hatnote"],
]);

export function containerOf(
  tag: string,
  { class: classes, id, role }: Readonly<Record<string, string>>,
): Container | undefined {
  if (tag === "style" || tag === "script" || role === "navigation") return "left-out";
  let found = id === undefined ? undefined : BY_ID.get(id);
  for (const name of classes?.split(" ") ?? []) {
    const container = BY_CLASS.get(name);
    // French hatnotes are also "metadata", and many navboxes borrow the infobox's look.
    if (container && found !== "hatnote" && !(found === "left-out" && container !== "hatnote")) {
      found = container;
    }
  }
  return found;
}
