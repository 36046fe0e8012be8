import { BREAK_MS, LOBBY_MS } from "../../../core/games/match/deadlines.ts";
import { DAY, HOUR, type Leg, MINUTE, SECOND } from "./visit.ts";

export const match: Leg = async (visit) => {
  const { ann, bob, cyd, dee, type, press, hop, finish, wait } = visit;
  await type(ann, "match", { rounds: 3, courses: "Coffee -> Moon" });
  const lobby = await visit.find(bob, "enter");
  await press(ann, "host next");
  await press(bob, "enter leave enter");
  await press(cyd, "enter");
  await press(bob, "next", lobby);
  await press(dee, "leave", lobby);
  await press(ann, "next");
  await hop(cyd);
  await press(cyd, "leave", lobby);
  await press(cyd, "play quit yield");
  await press(ann, "pause");
  await hop(bob);
  await press(dee, "play");
  await wait(3 * MINUTE);
  await press(ann, "next");

  await press(bob, "play");
  await finish(bob);
  await wait(MINUTE);
  await wait(20 * SECOND);
  await press(cyd, "leave", lobby);
  await wait(BREAK_MS);
  await wait(MINUTE);
  await press(bob, "play");
  await finish(bob, 1);
  await wait(3 * MINUTE);
  await press(dee, "enter", lobby);
  await press(ann, "scores encore");
  await wait(LOBBY_MS);
  await type(bob, "stats");
  await type(bob, "history");
};

export const teams: Leg = async ({ ann, bob, type, press, finish, wait, move }) => {
  await type(ann, "match", { teams: 4, mode: "mix" });
  await type(ann, "cancel");
  move();
  await type(ann, "match", { teams: 2, rounds: 3 });
  await press(bob, "enter.*1$");
  await press(ann, "next");
  for (const person of [ann, bob]) await finish(person);
  await wait(BREAK_MS);
  await finish(ann);
  await press(ann, "end finish");
  await finish(bob);

  move();
  await type(ann, "match", { mode: "speed", rounds: 1 });
  await type(ann, "history");
};

export const knockout: Leg = async (visit) => {
  const { ann, bob, cyd, dee, type, press, finish, wait, move } = visit;
  await type(ann, "match", { format: "knockout", level: "easy" });
  await press(ann, "next");
  for (const person of [bob, cyd]) await press(person, "enter");
  await press(ann, "next");
  await press(dee, "play");
  for (const person of [ann, bob, cyd]) await finish(person);
  for (let round = 2; round <= 3; round++) {
    await wait(BREAK_MS);
    for (const person of [ann, bob]) await finish(person);
  }
  await type(ann, "stats");

  move();
  await type(ann, "match", { format: "knockout" });
  const lobby = await visit.find(bob, "enter");
  for (const person of [bob, cyd]) await press(person, "enter");
  await press(ann, "next");
  await press(cyd, "leave", lobby);
  await press(cyd, "leave");
  await press(bob, "leave", lobby);
  await press(bob, "leave");
  await type(ann, "history");
};

export const nights: Leg = async (visit) => {
  const { ann, bob, space, type, press, wait, move } = visit;
  const ping = space.role("Jazz").mention;
  await type(bob, "match", { at: "in 2 hours" });
  await type(ann, "settings", { hosts: ping, "time-zone": "Europe/Paris" });
  await type(bob, "match", { at: "in 2 hours" });
  for (const at of [
    "?",
    "Friday",
    "Friday at 8",
    "2020-01-01 20:00",
    "2999-01-01 20:00",
    "3/4 20:00",
  ])
    await type(ann, "match", { at });
  await type(ann, "match", { repeat: "weekly" });
  await type(ann, "match", { at: "in 2 hours", repeat: "?" });

  await type(ann, "match", { at: "in 2 hours", repeat: "weekly", ping, courses: "Tea -> Mars" });
  await type(ann, "match", { at: "in 2 hours" });
  const card = await visit.find(bob, "attend");
  await press(bob, "attend absent attend");
  await wait(2 * HOUR - 10 * MINUTE);
  await press(bob, "attend", card);
  await press(ann, "enter");
  await wait(10 * MINUTE);
  await type(bob, "cancel");
  await type(ann, "cancel");
  await press(ann, "cancel");
  await type(ann, "cancel");
  await press(ann, "cancel");
  await press(bob, "attend", card);

  move();
  await type(ann, "match", { at: "in 2 hours" });
  await type(ann, "match", { at: "in 24 hours" });
  await wait(2 * HOUR - 12 * MINUTE);
  await type(bob, "race");
  await wait(2 * MINUTE);
  await type(bob, "cancel");
  await wait(10 * SECOND);
  await wait(15 * MINUTE);
  await wait(DAY);
};
