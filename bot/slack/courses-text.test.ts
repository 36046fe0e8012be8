import { expect, test } from "vitest";
import { english } from "../../core/words/text.ts";
import { readCommand } from "./command-text.ts";

const ARTICLES = /^(match|match point|moon|napoleon)$/i;
const read = (text) =>
  readCommand(text.replaceAll(">", "&gt;"), async (typed) => typed.map((t) => ARTICLES.test(t)));
const courses = "Coffee -> Moon; Tea -> Mars";

test.each([
  [" Match ", {}],
  ["match rounds:5 minutes:3 teams:2", { rounds: "5", minutes: "3", teams: "2" }],
  ["match Teams: 2, rounds = 5; mins=3 min", { rounds: "5", minutes: "3 min", teams: "2" }],
  ['match at:"Friday 20:00" rounds:3', { at: "Friday 20:00", rounds: "3" }],
  ["match at: Friday, 8 pm repeat: every week", { at: "Friday, 8 pm", repeat: "every week" }],
  ["match Friday 8pm repeat:weekly", { at: "Friday 8pm", repeat: "weekly" }],
  ["match at Friday 20:00 5 rounds", { at: "Friday 20:00", rounds: "5" }],
  ["match at:in 20 minutes minutes:2", { at: "in 20 minutes", minutes: "2" }],
  ["match at:Friday 20:00 ping:@here", { at: "Friday 20:00", ping: "@here" }],
  [`match at:Friday 20:00 courses: ${courses}`, { at: "Friday 20:00", courses }],
  [
    `match courses: ${courses} at: Friday 20:00 repeat:weekly`,
    { at: "Friday 20:00", repeat: "weekly", courses },
  ],
  ["match 5 rounds 3 minutes", { rounds: "5", minutes: "3" }],
  ["match rounds 5 minutes 3", { rounds: "5", minutes: "3" }],
  ["match rounds:5 minutes 3", { rounds: "5", minutes: "3" }],
  ["rounds:5 match level: hard", { rounds: "5", level: "hard" }],
  ["match rounds:-1 minutes:“two or so”", { rounds: "-1", minutes: "two or so" }],
  ["match rival:jev, chat:a/b, lang: de", { rival: "jev, chat:a/b", lang: "de" }],
  [`match courses:${courses}`, { courses }],
  [`match ${courses}`, { courses }],
  ["match rounds：3 courses：Coffee ＞ Moon; Tea > Mars", { rounds: "3", courses }],
  [`match courses: “${courses}” rounds: 3`, { courses, rounds: "3" }],
  [`match teams:2 courses='${courses}'`, { courses, teams: "2" }],
  [`match courses: ${courses}; rival:none lang=de`, { courses, rival: "none", lang: "de" }],
  ["match courses:\nCoffee → Moon\n\nTea :arrow_right: Mars\n", { courses }],
  ['match courses:"Coffee" -> "Moon"', { courses: '"Coffee" -> "Moon"' }],
  ['match courses:“"Coffee" -> "Moon"”', { courses: '"Coffee" -> "Moon"' }],
  ["match rounds:2 Coffee -> Moon", { rounds: "2", courses: "Coffee -> Moon" }],
  ["match course: Fritz Lang: A Life -> 12 Rounds", { courses: "Fritz Lang: A Life -> 12 Rounds" }],
])("%j is a match", async (text, options) => {
  expect(await read(text)).toEqual({ name: "match", ...options });
});

test.each([
  ["Match Point -> Moon", { start: "Match Point", target: "Moon" }],
  ["match Napoleon", { start: "match", target: "Napoleon" }],
  ["match Napoleon rival:all", { start: "match", target: "Napoleon", rival: "all" }],
  ["“Match”", { target: "Match" }],
  ["level: hard rival=all", { level: "hard", rival: "all" }],
  ["challenge Moon level:easy", { name: "challenge", target: "Moon", level: "easy" }],
])("%j is a race", async (text, options) => {
  expect(await read(text)).toEqual({ name: "race", ...options });
});

test.each([
  ["match rounds:5 round:6", "“rounds:” is there twice"],
  ["match rounds:5 please", "cannot use “please”"],
  ["match time:3", "cannot use “time:3”"],
  ["match rounds:", "cannot use “rounds:”"],
  ["match courses:", "Add the courses"],
  ["rounds:5", "Put “match” first"],
])("%j is queried", async (text, words) => {
  expect(english((await read(text)).query)).toContain(words);
});
