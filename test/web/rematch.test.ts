import { expect, onTestFinished, test } from "vitest";
import { guest, namedPlayer, seated } from "./players.ts";
import { startSite } from "./site.ts";

test("Rematch brings a race's guests and its shared screen along, but nobody who was removed", async () => {
  const site = await startSite();
  onTestFinished(() => site.close());
  const ann = await namedPlayer(site, "Ann");
  const { game } = await ann.request({ name: "race", start: "Cheese", target: "Moon" });
  const link = await ann.invite(game);
  const [gus, pest] = [await guest(site, link, "Gus"), await guest(site, link, "Pest")];
  const screen = await seated(site, (await ann.view(game)).sharedScreen);
  await ann.request({ name: "remove", game, guest: pest.player });
  for (const one of [gus, ann]) await one.hop(game, "Bacteria", "Earth", "Moon");
  await ann.done(game);
  const nextFor = async (one) => (await one.json(`/api/games/${game}/next`)).address;
  expect(await nextFor(gus)).toBeUndefined();

  const { game: next } = await ann.press(game, "Rematch");
  const gusAgain = await seated(site, await nextFor(gus));
  const screenAgain = await seated(site, await nextFor(screen));
  const { players } = (await screenAgain.view(next)).screen;
  expect(players.map(({ name }) => name)).toEqual(["Ann", "Gus"]);
  expect((await ann.view(next)).guests.guests.map(({ name }) => name)).toEqual(["Gus"]);
  await gusAgain.hop(next, "Bacteria");
  expect((await gusAgain.view(next)).hop.title).toBe("Bacteria");
});
