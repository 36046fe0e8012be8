import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startModels } from "../stand-ins/models.ts";
import { COFFEE, JEV_ROUTE } from "../support/atlas.ts";
import { walk } from "../support/table.ts";
import { onBothPlatforms, startWorld, type World } from "../support/world.ts";
import { visit } from "../web/client.ts";

const [SMALL, UNPRICED, DEAR] = ["stand-in/small", "stand-in/unlisted-price", "stand-in/Large"];
const BOTH = `chat:${SMALL}, chat:${UNPRICED}`;
const WATCH = { ...COFFEE, watch: true };

onBothPlatforms(
  (world) => {
    test("named models race in their own lanes, and again in a rematch", async () => {
      const { ann, channel, shown, space } = await world.table();
      world.models.say = (title) => `<think>Tea?</think> I pick "${title.toLowerCase()}".`;
      await ann.command(channel, "race", { ...WATCH, rival: BOTH });
      const result = await shown("tie at 3 hops");
      expect(result.text).toMatch(/stand-in\/small 🤖 · 3 hops · .*\$0\.000/);
      expect(result.text).toMatch(/stand-in\/unlisted-price 🤖 · 3 hops · .*unpriced/);
      // The model with no price is booked as a dear one, and what was set aside is freed.
      await expect.poll(() => world.booked(space)).toSatisfy((usd) => usd > 0.005 && usd < 0.05);

      world.models.requests.length = 0;
      await ann.press(result, "Rematch");
      const asked = () => new Set(world.models.requests.map(({ model }) => model));
      await expect.poll(asked).toEqual(new Set([SMALL, UNPRICED]));
    });

    test("each has its own record, and one's refusal ends only its lane", async () => {
      const { ann, admin, channel, shown, race } = await world.table();
      world.models.fault = ({ api }) => (api === "gateway" ? "no-credit" : undefined);
      await admin.command(channel, "settings", { rival: `${BOTH}, jev` });
      const { panels } = await race([ann]);
      await walk(ann, panels[0], ...JEV_ROUTE.slice(1));
      await shown("Ann wins in 3 hops");
      const record = async () => (await ann.command(channel, "stats")).text;
      await expect.poll(record).toContain(`Against ${SMALL} · won 1`);
      expect(await record()).toContain(`Against ${UNPRICED} · won 1`);
      expect(await record()).toContain("Against Jev · won 0, lost 0");
    });

    test.each([
      ["a model that the operator did not list", "chat:openai/other", /CHAT_MODELS/],
      [
        "a model whose list price would pass the cap",
        `chat:${DEAR}`,
        /needs \$1\.80 .* \$1\.00\. .* raise DAILY_BUDGET_USD\. Scout/,
      ],
    ])("%s is refused before it is asked", async (_, rival, words) => {
      const { ann, channel } = await world.table();
      expect((await ann.command(channel, "race", { ...WATCH, rival })).text).toMatch(words);
      expect(channel.messages()).toEqual([]);
    });
  },
  { env: { CHAT_MODELS: [SMALL, UNPRICED, DEAR].join() } },
);

describe("on the page, with a server of one's own", () => {
  let world: World;
  let server: Awaited<ReturnType<typeof startModels>>;
  beforeAll(async () => {
    server = await startModels();
    server.route(...JEV_ROUTE);
    world = await startWorld("discord", {
      env: { ...server.ollamaEnv, CHAT_MODELS: "stand-in:4b", WEB_TOKEN: "sesame" },
    });
  });
  afterAll(() => Promise.all([world.close(), server.close()]));

  test("the listed models are offered, and race unpriced", async () => {
    const ann = visit(world.bot.url.replace("localhost", "127.0.0.1"), {
      authorization: "Bearer sesame",
    });
    expect((await ann.json("/api/home")).racers).toContainEqual(
      expect.objectContaining({ id: "chat:stand-in:4b", name: "stand-in:4b" }),
    );
    const { game } = await ann.request({ name: "race", ...WATCH, rival: "chat,chat:stand-in:4b" });
    const stream = await ann.follow(game);
    await expect
      .poll(async () => (await ann.json("/state")).runs)
      .toMatchObject([
        { racer: "chat", model: "stand-in", path: JEV_ROUTE },
        { racer: "chat", model: "stand-in:4b", path: JEV_ROUTE },
      ]);
    await expect
      .poll(() => stream.last().lanes)
      .toMatchObject([{ name: "stand-in" }, { name: "stand-in:4b" }]);
    await expect.poll(() => stream.text).toContain("unpriced");
    stream.close();
    expect(server.violations).toEqual([]);
  });
});
