import type { Options } from "../../support/platform.ts";
import type { Leg } from "./visit.ts";

const RIDDLE = { mode: "riddle", target: "Moon" };
const times = (count: number, words: string) => Array(count).fill(words).join(" ");

const REFUSED: Record<string, Options[]> = {
  race: [
    { start: "Cofee" },
    { start: "9999" },
    { start: times(70, "999") },
    { start: "Coffee", target: "Coffee" },
    { start: "Tea" },
    { start: "Coffee", target: "Moon", level: "easy" },
    { level: "?" },
    { mode: "?" },
    { mode: "together", watch: true },
    { mode: "speed", pace: 999 },
    { pace: 30 },
    { rival: "?" },
    { rival: "chat:?" },
    { start: "Coffee", target: "Moon", mode: "riddle", question: "…" },
    { rival: "none", watch: true },
    { mode: "riddle", question: "4?" },
    { ...RIDDLE, question: "Moon?" },
    { ...RIDDLE, question: times(200, "999") },
  ],
  challenge: [RIDDLE],
  match: [
    { rounds: 99 },
    { format: "?" },
    { format: "knockout", rounds: 3 },
    { format: "knockout", teams: 2 },
    { courses: "Coffee -> Moon -> Mars" },
    { courses: "Coffee -> Moon; Mars" },
    { courses: "Coffee -> Moon; Coffee -> Moon; Cofee -> Mars" },
    { courses: "Coffee -> Moon; Coffee -> Mars", rounds: 1 },
    { courses: times(30, "Coffee -> Moon;") },
  ],
  leaderboard: [{ period: "Jazz" }],
  ask: [
    { question: "?" },
    { question: times(100, "999") },
    { question: "Coffee?", rival: "?" },
    { question: "Coffee?", site: "https://example.org" },
    { question: "9999?", rival: "scout" },
  ],
};

export const badInput: Leg = async ({ ann, type, act }) => {
  const saved = await type(ann, "settings", { ban: "Tea" });
  for (const [name, wrongs] of Object.entries(REFUSED))
    for (const options of wrongs) await type(ann, name, options);
  for (const click of ["0", "join.0"])
    await act(ann, "presses a very old button", () => ann.forge(saved, click));
};

export const limits: Leg = async (visit) => {
  const { world, ann, bob, cyd, type, act, hop, move } = visit;
  const { caps } = world.bot.runtime;
  const usual = { ...caps };
  try {
    Object.assign(caps, { spaceUsd: 0.0001 });
    await type(ann, "race");
    await type(ann, "ask", { question: "Coffee?" });
  } finally {
    Object.assign(caps, usual);
  }

  await type(ann, "race", { start: "Coffee", target: "Moon" });
  await type(bob, "race");
  move();
  await type(bob, "race", { start: "Coffee", target: "Moon" });
  await type(bob, "match", { courses: "Coffee -> Moon" });
  await type(bob, "daily");
  await hop(bob);
  await type(bob, "race", { watch: true, target: (await visit.routeOf(bob)).at(-1) });

  for (const [options, count] of [
    [{ rival: "none" }, 10],
    [{ start: "9999" }, 30],
  ] as const) {
    await world.forgetRates();
    for (let i = 0; i < count; i++) await cyd.command(visit.here, "challenge", options);
    await act(cyd, "types /race once too often", () => cyd.command(visit.here, "race", options));
  }

  move();
  visit.here.shutOut();
  await type(ann, "race");
};
