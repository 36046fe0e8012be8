import { type Leg, MINUTE, SECOND } from "./visit.ts";

const OWN = { start: "Coffee", target: "Moon" };

export const welcome: Leg = async ({ ann, bob, type, press }) => {
  await press(bob, "welcome.daily");
  await press(ann, "welcome.threads welcome.daily");
  await type(bob, "help");
  await press(bob, "commands rules modes");
  await press(bob, "welcome.play watch");
};

export const liveRace: Leg = async (visit) => {
  const { ann, bob, cyd, dee, type, press, hop, finish, wait, move } = visit;
  await type(ann, "race", { level: "hard" });
  const board = await visit.find(cyd, "join");
  const first = await press(bob, "join");
  await press(cyd, "join");
  await press(bob, "go");
  await press(ann, "go");
  const panel = await press(bob, "move read list");
  await visit.act(bob, "searches for “e”", () => bob.search(panel, "e"));
  await press(dee, "read", first);
  await hop(bob);
  await hop(cyd);
  await visit.act(bob, "picks on the page before", () => bob.pick(first, 1));
  await press(bob, "move back quit stay");
  await finish(ann, 1);
  await press(ann, "look");
  await type(dee, "race");
  await press(dee, "join", board);
  await hop(dee);
  await press(dee, "quit yield");
  await type(bob, "cancel");
  await press(bob, "move quit yield");
  await wait(95 * SECOND);
  await wait(30 * SECOND);
  await press(ann, "details");
  await press(visit.space.person("Eve", { locale: visit.locale }), "join", board);
  await press(bob, "rematch");
  await type(bob, "cancel");
  await type(bob, "cancel");

  move();
  await type(ann, "race", { ...OWN, rival: "none" });
  for (const person of [bob, cyd]) await press(person, "join");
  await press(ann, "go");
  await finish(ann);
  await finish(bob);
  await hop(cyd);
  await wait(100 * SECOND);
  await hop(cyd);
  await wait(25 * SECOND);
  await press(ann, "call time");
  await wait(30 * SECOND);
  await press(ann, "reverse");
  await wait(5 * MINUTE);
};

export const watching: Leg = async ({ ann, bob, type, press, hop, move }) => {
  await type(bob, "race", { watch: true, rival: "all" });
  await type(ann, "settings", { "hop-limit": "2", ban: "Tea", cards: "board" });
  await type(bob, "race", { start: "Sushi", target: "Voltaire" });
  await press(bob, "go");
  await hop(bob);
  await hop(bob);
  move();
  await type(bob, "race", { rival: "scout", level: "easy" });
  await type(ann, "cancel");
  await press(ann, "cancel");
};

export const modes: Leg = async ({ ann, bob, type, press, hop, finish, wait, move }) => {
  await type(ann, "race", { mode: "speed" });
  await press(ann, "go");
  await wait(10 * SECOND);
  await press(ann, "move");
  await wait(25 * SECOND);
  await finish(ann);
  await wait(5 * MINUTE);

  move();
  await type(ann, "race", { mode: "riddle", rival: "scout" });
  await press(bob, "join");
  await press(ann, "go");
  await finish(ann, 1);
  await hop(bob);
  await press(bob, "quit yield");

  move();
  await type(bob, "race", { mode: "riddle", target: "Mars", question: "4?", rival: "scout" });
  await press(bob, "join");
  await type(bob, "cancel");
};

export const together: Leg = async (visit) => {
  const { ann, bob, type, press, hop, wait, move } = visit;
  await type(ann, "race", { mode: "together", start: "Coffee", target: "Napoleon" });
  const stale = await press(bob, "join");
  await hop(ann, "Ottoman Empire");
  await hop(bob, "Brazil");
  await type(ann, "cancel");
  await wait(30 * SECOND);
  await visit.act(bob, "picks on the page before", () => bob.pick(stale, 0));
  await press(bob, "back");
  await wait(30 * SECOND);
  await wait(5 * MINUTE);

  move();
  await type(ann, "race", { mode: "together", level: "easy" });
  for (const link of await visit.routeOf(ann)) {
    await hop(ann, link);
    await wait(30 * SECOND);
  }
  await type(ann, "leaderboard");
};
