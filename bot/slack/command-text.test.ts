import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { SETTINGS } from "../../commands/admin/settings.ts";
import { english } from "../../core/words/text.ts";
import { MAX_TEXT_LENGTH, opensPanel, readCommand } from "./command-text.ts";

const ARTICLES = new Set(
  `Coffee|Napoleon|Moon|New|York|New York|Back|Back to the Future|Daily Mail|AT&T|Amazon.com|Watch|Tower|Watch Tower
  |Watch Dogs|Star Trek: Voyager|Guns N' Roses|'Allo 'Allo!|Fritz Lang: A Life|Road|Perdition|Road to Perdition
  |Schedule|Top|Top Gun|Play|Language family`
    .toLowerCase()
    .split(/\s*\|/),
);
const lookUp = async (typed) => typed.map((title) => ARTICLES.has(title.toLowerCase()));
const race = (start, target, more = {}) => ({ name: "race", start, target, ...more });
const random = undefined;
const WIKI = "https://en.wikipedia.org/wiki";

describe("a race", () => {
  it.each([
    ["", race(random, random)],
    ["  START ", race(random, random)],
    ["Napoleon", race(random, "Napoleon")],
    ["start Napoleon", race(random, "Napoleon")],
    ["Coffee\u00a0  Napoleon\n", race("Coffee", "Napoleon")],
    ["Watch Coffee Napoleon", race("Coffee", "Napoleon", { watch: true })],
    ["watch New York -&gt; Moon", race("New York", "Moon", { watch: true })],
    ["New York-&gt;Moon", race("New York", "Moon")],
    ["New York → Moon", race("New York", "Moon")],
    ["New York —&gt; Moon", race("New York", "Moon")],
    ["New York :arrow_right: Moon", race("New York", "Moon")],
    ["New York &gt; Moon", race("New York", "Moon")],
    ["`/race New York -&gt; Moon`", race("New York", "Moon")],
    ["コーヒー＞月 lang：ja", race("コーヒー", "月", { lang: "ja" })],
    ["「茶」ー＞「月」", race("茶", "月")],
    ["Café -&gt; Lune level : facile", race("Café", "Lune", { level: "facile" })],
    ["„Hilfe“", race(random, "Hilfe")],
    ["New York Moon", race("New York", "Moon")],
    ["Coffee -&gt;", race("Coffee", random)],
    ["-&gt; New York", race(random, "New York")],
    ["Coffee TO Moon", race("Coffee", "Moon")],
    ["from Coffee to Moon", race("Coffee", "Moon")],
    ["Back to the Future", race(random, "Back to the Future")],
    ["Back to the Future to Moon", race("Back to the Future", "Moon")],
    ["“New York” “Daily Mail”", race("New York", "Daily Mail")],
    ["'New York' to Daily Mail", race("New York", "Daily Mail")],
    ["„New York“ «Moon»", race("New York", "Moon")],
    ['"Coffee" To Kill a Mockingbird', race("Coffee", "To Kill a Mockingbird")],
    ['"Weird Al" Yankovic -&gt; Moon', race('"Weird Al" Yankovic', "Moon")],
    ["Guns N' Roses 'Allo 'Allo!", race("Guns N' Roses", "'Allo 'Allo!")],
    ["“Season”", race(random, "Season")],
    ["'History'", race(random, "History")],
    ["Season -&gt; Play", race("Season", "Play")],
    ["Ban Ki-moon -&gt; Moon", race("Ban Ki-moon", "Moon")],
    ["start:Coffee target:“New York”", race("Coffee", "New York")],
    ["Target: Earth -&gt;", race("Target: Earth", random)],
    ["“Rules”", race(random, "Rules")],
    ["Rules -&gt; Moon", race("Rules", "Moon")],
    ["“Help”", race(random, "Help")],
    ["Daily Mail -&gt; Moon", race("Daily Mail", "Moon")],
    ["Ask Jeeves -&gt; Moon", race("Ask Jeeves", "Moon")],
    ["Watch -&gt; Moon", race("Watch", "Moon")],
    ["Watch Dogs -&gt; Moon", race("Watch Dogs", "Moon")],
    ["AT&amp;T <http://Amazon.com|Amazon.com>", race("AT&T", "Amazon.com")],
    ["&amp;lt;", race(random, "&lt;")],
    [`<${WIKI}/Coffee#Use|a drink> <${WIKI}/Moon>`, race(`${WIKI}/Coffee#Use`, `${WIKI}/Moon`)],
    ["Star Trek: Voyager Moon", race("Star Trek: Voyager", "Moon")],
    ["Fritz Lang: A Life Moon", race("Fritz Lang: A Life", "Moon")],
    [
      "Lang:de Coffee rival:jev, chat Moon",
      race("Coffee", "Moon", { lang: "de", rival: "jev, chat" }),
    ],
    [
      "rival:all watch Moon lang: de",
      race(random, "Moon", { watch: true, rival: "all", lang: "de" }),
    ],
    ["“lang:de”", race(random, "lang:de")],
    ["Coffee Napolean", race("Coffee", "Napolean")],
    ["New York Mooon", race("New York", "Mooon")],
    ["Cofee to Mooon", race("Cofee", "Mooon")],
    ["Top Gun Mooon", race("Top Gun", "Mooon")],
    ["Schedule Moon", race("Schedule", "Moon")],
    ["Language family", race(random, "Language family")],
    ["“Play” Mooon", race("Play", "Mooon")],
    ["Back to the Future to Mooon", race("Back to the Future", "Mooon")],
  ])("%j", async (text, command) => {
    expect(await readCommand(text, lookUp)).toEqual(command);
  });

  it("tries unmarked words in one call, in the race's language, and marked ones in none", async () => {
    const spy = vi.fn(lookUp);
    await readCommand("Coffee -&gt; Moon", spy);
    await readCommand("Coffee Moon lang:de", spy);
    expect(spy.mock.calls).toEqual([[["Coffee", "Moon", "Coffee Moon"], "de"]]);
  });

  it("does not guess while the wiki cannot be asked", async () => {
    expect(english((await readCommand("New York", async () => undefined)).query)).toContain(
      "try again",
    );
  });
});

describe("other commands", () => {
  const someone = { user: "U1", name: "some.one" };
  it.each([
    ["DAILY", { name: "daily" }],
    ["cancel", { name: "cancel" }],
    ["Season", { name: "leaderboard" }],
    ["/daily!", { name: "daily" }],
    ["play", { name: "race" }],
    ["join", { name: "help" }],
    ["stop", { name: "cancel" }],
    ["hop-limit 8", { name: "settings", "hop-limit": "8" }],
    ["forget", { name: "forget" }],
    ["my stats", { name: "stats" }],
    ["settings hop-limit：8", { name: "settings", "hop-limit": "8" }],
    ["ask is 3 &gt; 2", { name: "ask", question: "is 3 > 2" }],
    ..."Hilfe|¿ayuda?|regles|Classificação|ヘルプ|？|ｈｅｌｐ|give up|/race help"
      .split("|")
      .map((text) => [text, { name: "help" }]),
    ..."help|Rules|rules?|the rules|how to play|How do I play?|howto|?|--help|-h|help me|instructions|commands|usage"
      .split("|")
      .map((text) => [text, { name: "help" }]),
    ["ask rival:scout How hot?", { name: "ask", question: "How hot?", rival: "scout" }],
    ["leaderboard", { name: "leaderboard" }],
    ["leaderboard all time", { name: "leaderboard", period: "all time" }],
    ["stats me", { name: "stats" }],
    ["stats <@U1|some.one>", { name: "stats", user: someone }],
    ["challenge <@U1>", { name: "challenge", opponent: { user: "U1", name: "U1" } }],
    [
      "challenge Coffee Moon <@U1|some.one>",
      { name: "challenge", opponent: someone, start: "Coffee", target: "Moon" },
    ],
    ["challenge &lt;@U1&gt;", { name: "challenge", target: "<@U1>" }],
    ["ask Who is “Q”, to <@U1|some.one>?", { name: "ask", question: "Who is “Q”, to @some.one?" }],
    ["ask What does a-&gt;b do?", { name: "ask", question: "What does a->b do?" }],
    [
      "ask site:<http://example.com|example.com> the price",
      { name: "ask", question: "the price", site: "example.com" },
    ],
    [
      "ask How hot? site:“Mercury (element)”",
      { name: "ask", question: "How hot?", site: "Mercury (element)" },
    ],
    ["settings", { name: "settings" }],
    ["Settings Hop Limit = 8", { name: "settings", "hop-limit": "8" }],
    ["settings timezone:Europe/Paris", { name: "settings", "time-zone": "Europe/Paris" }],
    ["settings rival:all", { name: "settings", rival: "all" }],
    ["settings ban “United States”", { name: "settings", ban: "United States" }],
    ["settings channels <#C1|a> <#C2>", { name: "settings", channels: "<#C1|a> <#C2>" }],
    ...Object.keys(SETTINGS).map((name) => [
      `settings ${name} x`,
      { name: "settings", [name]: "x" },
    ]),
  ])("%j", async (text, command) => {
    expect(await readCommand(text, lookUp)).toEqual(command);
  });

  it("never takes a lone “history” for a title", async () => {
    expect(["history", "help"]).toContain((await readCommand("history", lookUp)).name);
  });

  it("knows which may open a panel", () => {
    const texts = ["rival:all Challenge Moon", "match Moon", "match rounds:2", "watch Moon"];
    expect(texts.map((text) => opensPanel(text))).toEqual([true, true, true, false]);
  });
});

describe("asking", () => {
  it.each([
    ["New York", ["/race “New” -> “York”", "/race “New York”"]],
    [
      "watch Road to Perdition lang:en",
      ["/race watch lang:en “Road” -> “Perdition”", "/race watch lang:en “Road to Perdition”"],
    ],
    ["Watch Tower -&gt; Moon", ["/race watch “Tower” -> “Moon”", "/race “Watch Tower” -> “Moon”"]],
    ["Daily Mail", ["/race daily", "/race “Daily Mail”"]],
    ["schedule Friday 20:00", ["/race match at:Friday 20:00"]],
    ["Schedule match for tomorrow 8pm", ["/race match at:tomorrow 8pm"]],
    ["schedule in 2 hours level:hard", ["/race match at:in 2 hours level:hard"]],
    ["play at 20:00", ["/race match at:20:00"]],
    ["new match rounds:3", ["/race match rounds:3"]],
    ["play daily", ["/race daily"]],
    ["play Coffee Moon", ["/race Coffee Moon"]],
    ["play level:hard", ["/race level:hard"]],
    ["standings last week", ["/race leaderboard last week"]],
    ["stop the race", ["/race cancel"]],
    ["join the game", ["/race help"]],
    ["language de", ["/race settings language de"]],
    ["export last month", ["/race admin export last month"]],
  ])("%j offers texts that are not ambiguous", async (text, examples) => {
    expect((await readCommand(text, lookUp)).examples).toEqual(examples);
    for (const example of examples) {
      expect(await readCommand(example.replace("/race", ""), lookUp)).toHaveProperty("name");
    }
  });

  it.each([
    ["A -&gt; B -&gt; C", "two ends"],
    ["“A” “B” “C”", "more than two titles"],
    ["Moon site:example.com", "cannot use “site:”"],
    ["Moon lang:de lang:fr", "twice"],
    ["challenge <@U1> <@U2>", "one person"],
    ["stats someone", "cannot use “someone”"],
    ["daily lang:de", "cannot use “lang:”"],
    ["ask site:example.com", "Add a question"],
    ["settings colour red", "language, rival"],
    ["settings banana", "does not start with a setting"],
    ["settings hop-limit", "from 2 to 20"],
    [Array.from({ length: 40 }, (_, i) => `w${i}`).join(" "), "a lot of words"],
    ["x".repeat(MAX_TEXT_LENGTH + 1), "too long"],
  ])("refusal %# names its cause", async (text, cause) => {
    const spy = vi.fn(lookUp);
    expect(english((await readCommand(text, spy)).query)).toContain(cause);
    expect(spy).not.toHaveBeenCalled();
  });

  it("gives a command or a query for any text", async () => {
    const piece = fc.constantFrom(
      ..."watch|ask|settings|stats|challenge|to|Moon|-&gt;|“|”|'|lang:|<@U1>|<|>| | ".split("|"),
    );
    const property = fc.asyncProperty(
      fc.array(fc.oneof(piece, piece, fc.string())),
      async (pieces) => {
        const read = await readCommand(pieces.join(""), lookUp);
        return Boolean(read.name ?? read.query);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
