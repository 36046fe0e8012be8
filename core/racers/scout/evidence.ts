import { linksOf, type Page } from "../../wiki/wiki.ts";
import {
  readTitle,
  stemsOf,
  type Tie,
  type TitleTraits,
  TOPIC_COUNT,
  tiesOf,
} from "./knowledge.ts";
import type { Evidence } from "./weights.ts";

/** What the target's own page gives away. */
export interface TargetProfile {
  readonly title: TitleTraits;
  /** Its links, from 1 for the first down towards 0. */
  readonly links: ReadonlyMap<string, number>;
  /** The stems of its lead, from 1 for the first down towards 0. */
  readonly lead: ReadonlyMap<string, number>;
  /** How many of its links hold each stem. */
  readonly linkStems: ReadonlyMap<string, number>;
  /** How much it is about each topic and each field, from 0 to 1. */
  readonly topics: readonly number[];
  readonly fields: readonly number[];
}

export function profileOf(target: Page): TargetProfile {
  const title = readTitle(target.title);
  const links = fading(linksOf(target), 8);
  const lead = fading(stemsOf(target.lead), 15);
  const linkStems = new Map<string, number>();
  const topics = new Array<number>(TOPIC_COUNT).fill(0);
  const fields = [...topics];
  const vote = (ties: readonly Tie[], weight: number): void => {
    for (const { topic, field } of ties) {
      topics[topic] = (topics[topic] ?? 0) + weight / ties.length;
      fields[field] = (fields[field] ?? 0) + weight / ties.length;
    }
  };
  vote(title.ties, title.known ? 5 : 2.5);
  for (const [stem, early] of lead) vote(tiesOf([stem]), early);
  for (const [link, early] of links) {
    const { stems, ties, crossroads } = readTitle(link);
    // Everything links to a crossroads, so such a link says little about the subject.
    vote(ties, early * (1 - 0.7 * crossroads));
    for (const stem of stems) linkStems.set(stem, (linkStems.get(stem) ?? 0) + 1);
  }
  return { title, links, lead, linkStems, topics: scaled(topics), fields: scaled(fields) };
}

/** A clue that opens with the years of a life, or with "▇▇▇ was a", is mostly of a person. */
const OF_A_PERSON = /^[^.]{0,20}▇(?: \(\d| was an? )|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b/;

/**
 * What a riddle's clue gives away. It stands for the target's lead, and those of `titles` that it
 * names stand for the target's links.
 */
export function profileOfClue(clue: string, titles: readonly string[]): TargetProfile {
  const text = ` ${stemsOf(clue).join(" ")} `;
  const links = titles
    .map((title) => ({ title, at: text.indexOf(` ${readTitle(title).stems.join(" ")} `) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ title }) => title);
  const profile = profileOf({
    title: "",
    lead: clue,
    sections: [{ name: "", links }],
    ambiguous: [],
  });
  return { ...profile, title: { ...profile.title, name: OF_A_PERSON.test(clue) } };
}

/** What Scout judges a page's links by. */
interface Outlook {
  readonly profile: TargetProfile;
  /** The links to judge, in reading order. */
  readonly links: readonly string[];
  /** The titles of the pages that it has stood on, this one last. */
  readonly route: readonly string[];
}

/** The evidence for each link, every sign from 0 to about 1. weights.ts says what each means. */
export function evidenceOf({ profile, links, route }: Outlook): Evidence[] {
  const tried = route.map(readTitle);
  const triedStems = new Set(tried.flatMap(({ stems }) => stems));
  const triedTopics = new Array<number>(TOPIC_COUNT).fill(0);
  for (const topic of tried.flatMap(({ ties }) => [...new Set(ties.map((tie) => tie.topic))])) {
    triedTopics[topic] = Math.min(1, (triedTopics[topic] ?? 0) + 1 / 3);
  }
  const shared = sum(links, (link) =>
    profile.links.has(link) ? 1 - readTitle(link).crossroads : 0,
  );
  const warmth = Math.min(1, (4 * shared) / (links.length + 5));
  const late = Math.min(1, (route.length - 1) / 5);

  return links.map((link, at) => {
    const { stems, ties, crossroads, known, name } = readTitle(link);
    const early = profile.links.get(link) ?? 0;
    const linked = early > 0 ? 1 : 0;
    const inTitle = sum(stems, (stem) => Number(profile.title.stems.includes(stem)));
    const topic = best(ties, (tie) => profile.topics[tie.topic] ?? 0);
    const field = best(ties, (tie) => profile.fields[tie.field] ?? 0);
    const breadth = best(ties, (tie) => tie.breadth);
    return {
      linked,
      linkedEarly: early,
      linkedNarrow: known ? 0 : linked,
      linkedName: name ? linked : 0,
      linkedCrossroads: linked * crossroads,
      linkedFromFew: linked / (1 + profile.links.size / 15),
      linkedOnTopic: linked * topic,
      linkedWhenWarm: linked * warmth,
      sharesTitleWord: Math.min(1, inTitle),
      coversTitle: inTitle / (profile.title.stems.length || 1),
      withinTitle: inTitle > 0 && inTitle === stems.length ? 1 : 0,
      wordsInLead: mean(stems, (stem) => profile.lead.get(stem) ?? 0),
      wordsInLinks: mean(stems, (stem) =>
        Math.min(1, ((profile.linkStems.get(stem) ?? 0) - linked) / 3),
      ),
      topic,
      mainTopic: topic ** 3,
      topicGate: best(ties, (tie) => tie.breadth * (profile.topics[tie.topic] ?? 0)),
      field,
      fieldGate: best(ties, (tie) => tie.breadth * (profile.fields[tie.field] ?? 0)),
      known: Number(known),
      breadth,
      breadthWhenWarm: breadth * warmth,
      crossroads,
      crossroadsWhenWarm: crossroads * warmth,
      name: Number(name),
      bothNames: Number(name && profile.title.name),
      century: Number(link.includes(" century")),
      linkedLate: linked * late,
      crossroadsLate: crossroads * late,
      breadthLate: breadth * late,
      topicLate: topic * late,
      narrowOnTopic: known ? 0 : topic,
      crossroadsInField: crossroads * field,
      nearTop: 1 / (1 + at / 5),
      triedWords: mean(stems, (stem) => Number(triedStems.has(stem))),
      triedTopic: best(ties, (tie) => triedTopics[tie.topic] ?? 0),
    };
  });
}

/** Each item's first place as a weight, which falls to a half by place `half`. */
function fading(items: readonly string[], half: number): ReadonlyMap<string, number> {
  return new Map([...new Set(items)].map((item, place) => [item, 1 / (1 + place / half)]));
}

function scaled(votes: readonly number[]): readonly number[] {
  const most = Math.max(1, ...votes);
  return votes.map((vote) => vote / most);
}

function sum<T>(items: readonly T[], weigh: (item: T) => number): number {
  return items.reduce((total, item) => total + weigh(item), 0);
}

function mean<T>(items: readonly T[], weigh: (item: T) => number): number {
  return sum(items, weigh) / (items.length || 1);
}

function best<T>(items: readonly T[], weigh: (item: T) => number): number {
  return items.reduce((most, item) => Math.max(most, weigh(item)), 0);
}
