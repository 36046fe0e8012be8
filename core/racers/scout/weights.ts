/** What each sign about a link counts for. bench/fit-scout.ts fits these on random courses. */
export const WEIGHTS = {
  // The target links to it, so it may well link back. More so if it comes early there, is no broad
  // subject, or is one of few.
  linked: 2,
  linkedEarly: 12.4,
  linkedNarrow: 13.2,
  linkedName: 1,
  linkedCrossroads: -4.5,
  linkedFromFew: 0.8,
  linkedOnTopic: -0.4,

  // Its words are in the target's title, lead or links.
  sharesTitleWord: 2.8,
  coversTitle: 2.8,
  withinTitle: 5,
  wordsInLead: 13.1,
  wordsInLinks: 4.9,

  // It is in the target's topic or field. A gate is one of the broadest articles there.
  topic: 5.9,
  mainTopic: 4.8,
  topicGate: 3.1,
  narrowOnTopic: -2.6,
  field: 5.3,
  fieldGate: 5.4,
  crossroadsInField: 0.6,

  // What sort of article it is, whatever the target.
  known: 1.1,
  breadth: 2.9,
  crossroads: 10.7,
  century: 0.8,
  name: -1.4,
  bothNames: 1.6,
  nearTop: -1.6,

  // A page is warm when it shares many links with the target.
  linkedWhenWarm: 3.4,
  breadthWhenWarm: -2.1,
  crossroadsWhenWarm: 3.2,

  // The run is getting long, or has tried this kind of page without finding the target.
  linkedLate: 0.8,
  topicLate: 1.2,
  breadthLate: -5.1,
  crossroadsLate: -1.8,
  triedWords: -5.1,
  triedTopic: -5.8,
};

export type Sign = keyof typeof WEIGHTS;
export type Evidence = Readonly<Record<Sign, number>>;

/** The same for a riddle, in which "linked" means that the clue names it. */
export const RIDDLE_WEIGHTS: Evidence = {
  linked: 0.4,
  linkedEarly: -1.1,
  linkedNarrow: 1.4,
  linkedName: -0.1,
  linkedCrossroads: 0.2,
  linkedFromFew: -1.2,
  linkedOnTopic: -1.7,
  linkedWhenWarm: -2.6,
  sharesTitleWord: 0,
  coversTitle: 0,
  withinTitle: 0,
  wordsInLead: -3,
  wordsInLinks: -2.8,
  topic: 5,
  mainTopic: 2,
  topicGate: 2.8,
  field: 3.5,
  fieldGate: 2,
  known: 3.4,
  breadth: 1.2,
  breadthWhenWarm: -0.2,
  crossroads: 3.2,
  crossroadsWhenWarm: 0,
  name: 1.2,
  bothNames: 3,
  century: 0.5,
  linkedLate: -1.9,
  crossroadsLate: -0.5,
  breadthLate: 0,
  topicLate: 2.5,
  narrowOnTopic: -2.5,
  crossroadsInField: 0.2,
  nearTop: -1.2,
  triedWords: -3.2,
  triedTopic: 0.5,
};
