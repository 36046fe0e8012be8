import { expect, test } from "vitest";
import { haveSharedData } from "../../../test/support/needs.ts";
import {
  allRecordedPages,
  articleTextOf,
  recordedPage,
} from "../../../test/support/recorded-pages.ts";
import { BLANK } from "../../models/question.ts";
import { withoutQualifier } from "../../wiki/titles.ts";
import { clueAt, hopsToNextSentence } from "../clue.ts";
import { writeClue } from "./write-clue.ts";

const MORE = {
  en: "Much else could be said of the subject by anyone who had studied the matter for long enough, and a good deal of that has been put down in books.",
  de: "Darüber ließe sich noch vieles sagen, wenn jemand die Sache lange genug untersucht hätte, und manches davon steht auch in dicken Büchern.",
  ru: "Об этом можно было бы сказать ещё очень многое, если изучать вопрос достаточно долго, и немалая часть того уже записана в толстых книгах.",
  ar: "ويمكن أن يقال الكثير غير ذلك لمن درس المسألة وقتا كافيا وقد كتب جزء كبير من ذلك في الكتب القديمة والحديثة على مر السنين.",
  zh: "关于这个题目还有很多可以说的内容，其中不少已经写在各种各样的书里了。",
  ko: "이 주제에 대해서는 더 많은 이야기를 할 수 있으며 그중 상당수는 이미 여러 책에 적혀 있다.",
};

/** Stars mark bold type. */
function clueOf(title, paragraphs, aliases = []) {
  const blocks = paragraphs.map((paragraph) => ({
    type: "paragraph",
    text: paragraph.split("*").map((text, at) => (at % 2 ? { text, style: "bold" } : text)),
  }));
  const page = { title, lead: paragraphs[0].replaceAll("*", ""), sections: [], ambiguous: [] };
  const document = { sections: [{ heading: [], level: 0, blocks }], links: [] };
  return writeClue({ title, aliases }, { page, document })?.map((part) =>
    part.replaceAll(BLANK, "_"),
  );
}

test.each([
  ["Italy", "Italy is where Italians speak Italian.", "_ is where _ speak _."],
  ["France", "France is home to the French.", "_ is home to the _."],
  ["Dog", "The dog is doglike, as dogs are, but no dogma.", "The _ is _, as _ are, but no dogma."],
  ["Skiing", "Skiing needs skis and a ski lift.", "_ needs _ and a _ lift."],
  [
    "Easter Island",
    "Easter Island, known in its own tongue as Rapa Nui, is far.",
    "_, known in its own tongue as _, is far.",
  ],
  ["Andes", "The Andes are long and high.", "The _ are long and high."],
  ["Mercury (planet)", "Mercury is a planet.", "_ is a planet."],
  ["Joan of Arc", "Joan of Arc was a saint of France.", "_ was a saint of France."],
  ["Archaeology", "Archaeology, archeology, is digging.", "_, _, is digging."],
  ["C++", "C++ is a language.", "_ is a language."],
  ["Bengaluru", "*Bengaluru*, once *Bangalore*, is a city.", "_, once _, is a city."],
  ["Uluru", "Uluru, also known as Ayers Rock, is a hill.", "_, also known as _, is a hill."],
  [
    "Formula One",
    "Formula One, abbreviated to F1, is a sport.",
    "_, abbreviated to _, is a sport.",
  ],
  [
    "Mark Twain",
    "Samuel Langhorne Clemens, known as Mark Twain, was a wit.",
    "_, known as _, was a wit.",
  ],
  [
    "James Stewart",
    'James Maitland "Jimmy" Stewart (May 20, 1908 – July 2, 1997) was an actor.',
    "_ (1908–1997) was an actor.",
  ],
  ["Oslo", "Oslo (Christiania 1624–1878) is a city.", "_ is a city."],
  [
    "European Space Agency",
    "The European Space Agency is in Paris. ESA has rockets.",
    "The _ is in Paris. _ has rockets.",
  ],
  [
    "Moscow",
    "Moscow (Russian: Москва (listen)), /ˈmɒskoʊ/, Москва, is a city.",
    "_, _, _, is a city.",
  ],
  ["Beijing", "Beijing is a city. It was formerly known in English as Peking.", "_ is a city."],
  ["Tokyo", "Tokyo (東京) listen is a city.", "_ is a city."],
  ["Literacy", "Literacy is to read, listen, and speak.", "_ is to read, listen, and speak."],
  ["ASCII", "ASCII, generally pronounced [ˈæski], is a code.", "_ is a code."],
  ["Roosevelt", 'Roosevelt was a man. It is pronounced "Rosavelt".', "_ was a man."],
  ["Portugal", "Coordinates: 38°42′N 9°11′W Portugal is a land.", "_ is a land."],
  [
    "Ammolite",
    "Ammolite^ is a gem ^, like pearl.^1 It is rare.",
    "_ is a gem, like pearl. It is rare.",
  ],
  ["Radium", "Radium is the 88^th, as ^226Ra, on 2 km^2.", "_ is the 88th, as ²²⁶Ra, on 2 km²."],
  [
    "Goose",
    "A goose is a bird. This article is about wild ones, and not those of farms.",
    "A _ is a bird.",
  ],
  ["Mars (Planet)", "Der Mars hat am 3. Mai zwei Marsmonde.", "Der _ hat am 3. Mai zwei _.", "de"],
  [
    "Москва",
    "Москва́ — город, и в центре Москвы есть Кремль.",
    "_ — город, и в центре _ есть Кремль.",
    "ru",
  ],
  ["رياضيات", "الرياضيات علم وللرياضيات رموز رياضية.", "_ علم _ رموز _.", "ar"],
  ["太阳系", "太阳系（Solar System）很大，太陽系又叫Sol。", "_很大，_又叫_。", "zh"],
  ["화성", "화성은 태양계의 행성이다.", "_은 태양계의 행성이다.", "ko"],
])("%s: “%s”", (title, opening, expected, lang = "en") => {
  const clue = clueOf(title, [`${opening} ${MORE[lang]}`]).join(" ");
  expect(clue.replace(MORE[lang], "").trim()).toBe(expected);
});

test.each([
  "Tea is the Collaboration of the week! Please help to improve this article.",
  '"Tea" is also a meal. For other meanings, look elsewhere.',
  "Tea A cup of tea is shown here Origin China Colour Brown",
])("“%s” is not the opening", (before) => {
  const opening = `is a drink. ${MORE.en}`;
  expect(clueOf("Tea", [before, `Tea ${opening}`])).toEqual([`_ ${opening}`]);
});

test("a redirect is blanked whole, and a short one only in its capitals", () => {
  const text = `Paris, the capital of France, is a capital to us, and PRS to pilots. ${MORE.en}`;
  expect(clueOf("Paris", [text], ["Capital of France", "PRS", "US"])[0]).toContain(
    "_, the _, is a capital to us, and _ to pilots.",
  );
});

test.each([
  ["is short", "Tea is a drink."],
  ["never names it", MORE.en],
  ["explains the name", `The word tea comes from te, in Hokkien. ${MORE.en}`],
  ["is an infobox", `Tea Type: drink Colour: brown Origin: China ${MORE.en}`],
  ["is a notice", `This article is about tea. ${MORE.en}`],
  ["is mostly names", `Tea is ${"tea with more tea, ".repeat(12)}and so on.`],
])("there is no clue if the opening %s", (_, opening) => {
  expect(clueOf("Tea", [opening])).toBeUndefined();
});

test("every third hop adds a sentence, until there are no more", () => {
  const clue = clueOf("Tea", [
    `Tea is a drink made from leaves. ${MORE.en} It is hot. It is brown.`,
  ]);
  const first = `_ is a drink made from leaves. ${MORE.en}`;
  expect([0, 2, 3, 5, 6, 40].map((hops) => clueAt(clue, hops).replace(first, "…"))).toEqual([
    ...["…", "…", "… It is hot.", "… It is hot."],
    ...["… It is hot. It is brown.", "… It is hot. It is brown."],
  ]);
  expect([0, 2, 3, 6].map((hops) => hopsToNextSentence(clue, hops))).toEqual([3, 1, 3, undefined]);
});

test.runIf(haveSharedData())("every recorded page has a clue without its names", () => {
  for (const [name, folder] of allRecordedPages()) {
    const text = articleTextOf(recordedPage(name, folder));
    const clue = writeClue({ title: text.page.title, aliases: [] }, text).join(" ");
    expect(clue).toContain(BLANK);
    expect(clue).not.toContain(withoutQualifier(text.page.title));
    expect(clue).not.toMatch(/Bangalore|Qırım|Aguamenti|かせい|Mars|martien|熒惑|USA/);
  }
});
