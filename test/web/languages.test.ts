import { expect, onTestFinished, test } from "vitest";
import { PANEL_WORDS } from "../../core/games/race/panel/words.ts";
import { COFFEE } from "../support/atlas.ts";
import { said } from "../support/locales.ts";
import { startWorld } from "../support/world.ts";
import { visit } from "./client.ts";

test("a chat's seat is in the browser's language if we speak it, and else in its channel's", async () => {
  const world = await startWorld("discord", { env: { PUBLIC_URL: "https://race.test" } });
  onTestFinished(() => world.close());
  const root = world.bot.url.replace("localhost", "127.0.0.1");
  const { admin, ann, channel } = await world.table();
  await admin.command(channel, "settings", { "channel-language": "de" });
  const panel = await ann.command(channel, "challenge", { ...COFFEE, lang: "en" });
  const { pathname, hash } = new URL(panel.urls.find((url) => url.includes("/seat/")));
  const seat = visit(root + pathname);
  await seat.post("/enter", { secret: hash.slice(1) });

  for (const [accepted, spoken] of [
    ["it", "de"],
    ["it, fr;q=0.5", "fr"],
  ]) {
    const read = async (path: string) =>
      (await seat.send(path, { "accept-language": accepted })).body;
    expect(await read("")).toContain(`<html lang="${spoken}"`);
    expect(await read(`/api/games/${pathname.split("/")[2]}/view`)).toContain(
      said(spoken, PANEL_WORDS.backCostsAHop),
    );
  }
  const home = await visit(root, { "accept-language": "it" }).send("/");
  expect(home.body).toContain('<html lang="en-GB"');
});
