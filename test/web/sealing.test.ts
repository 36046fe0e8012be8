import { Queue } from "bullmq";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { loadGame, loadRace } from "../../jobs/games/referee.ts";
import { QUEUE_PREFIX } from "../../jobs/queues.ts";
import { COFFEE, JEV_ROUTE } from "../support/atlas.ts";
import { walk } from "../support/table.ts";
import { startWorld, type World } from "../support/world.ts";
import { clickOf, visit } from "./client.ts";

let world: World;
beforeAll(async () => {
  world = await startWorld("discord", { env: { WEB_TOKEN: "sesame" } });
});
afterAll(() => world.close());

const visitor = () =>
  visit(world.bot.url.replace("localhost", "127.0.0.1"), { authorization: "Bearer sesame" });
const logOf = (game = "") => loadRace(world.bot.runtime, game);
const jevArrives = (game?: string) =>
  expect.poll(async () => (await logOf(game))?.runs.get("jev")?.status).toBe("arrived");

test("/state says when there has been no race", async () => {
  expect(await visitor().json("/state")).toEqual({ status: "none" });
});

test("no route shows a hop before the player has made theirs", async () => {
  const [ann, onlooker] = [visitor(), visitor()];
  await ann.post("/api/name", { name: "  Ann\u202e\n Lee " });
  const { game } = await ann.request({ name: "race", ...COFFEE });
  const streams = [await ann.follow(game), await onlooker.follow(game)];
  await jevArrives(game);
  async function everythingAt(hop: number) {
    const late = await onlooker.follow(game);
    for (const stream of [...streams, late]) {
      await expect
        .poll(() => stream.last().lanes?.[1])
        .toMatchObject({ ahead: "sealed", cards: { length: hop } });
    }
    late.close();
    const paths = ["/state", "/api/home", `/replay/${game}`, `/replay/${game}/view`];
    const read = await Promise.all(paths.map((path) => ann.send(path)));
    expect(read.map(({ status }) => status)).toEqual([200, 200, 404, 404]);
    return [...streams.map(({ text }) => text), ...read.map(({ body }) => body)].join();
  }

  expect(await everythingAt(0)).not.toMatch(/Ottoman|Egypt|arrived/);
  const panel = await ann.click(`move.${game}`);
  expect((await onlooker.pick(panel, "Europe")).refusal?.code).toBe("not-your-panel");
  const europe = await ann.pick(panel, "Europe");
  await expect.poll(async () => (await logOf(game))?.joinable).toBe(false);
  const afterOne = (await everythingAt(1)) + JSON.stringify(europe);
  expect(afterOne).toContain("Ottoman Empire");
  expect(afterOne).not.toMatch(/Egypt|arrived/);

  await ann.pick(europe, "Napoleon");
  await expect.poll(() => streams.every(({ ended }) => ended)).toBe(true);
  expect(streams[1]?.last().result.verdict).toBe("Ann Lee wins in 2 hops.");
  const state = await onlooker.json("/state");
  expect(state).toMatchObject({ ...COFFEE, status: "finished", racer: "jev", path: JEV_ROUTE });
  expect(state.hops[0].top[0]).toEqual({ title: "Ottoman Empire", p: expect.any(Number) });
  expect(state.runs[1]).toMatchObject({ racer: null, name: "Ann Lee", reached: true });

  await ann.click(clickOf(await ann.request({ name: "forget" }), "Erase my data"));
  expect([...ann.jar.values()]).toEqual(["", ""]);
  expect((await onlooker.json(`/replay/${game}/view`)).result.verdict).toMatch(/^A former player/);
});

test("a slow page says Loading, and then gives the page", async () => {
  const ann = visitor();
  const { game } = await ann.request({
    name: "race",
    start: "Tea",
    target: "Ethiopia",
    rival: "scout",
  });
  await expect.poll(async () => (await logOf(game))?.runs.get("scout")?.status).toBe("arrived");
  const panel = await ann.click(`move.${game}`);
  const moves = new Queue("moves", { connection: { path: world.redis.url }, prefix: QUEUE_PREFIX });
  onTestFinished(() => moves.close());
  await moves.pause();
  const response = await ann.open(
    "/api/commands",
    {},
    { name: "click", click: clickOf(panel, "Brazil") },
  );
  const summaries = [];
  for await (const line of response) {
    summaries.push(JSON.parse(line).card.summary);
    await moves.resume();
  }
  expect(summaries).toEqual(["Loading Brazil…", "Hop 2 from Brazil"]);
});

test("a cancelled race has no replay", async () => {
  const ann = visitor();
  const { game } = await ann.request({ name: "race", start: "Brazil", target: "Egypt" });
  expect((await ann.request({ name: "cancel", game })).card.summary).toBe(
    "Cancelled Brazil → Egypt.",
  );
  expect((await ann.send(`/replay/${game}/view`)).status).toBe(404);
});

test("Cancel stops the game that it names, and never voids a race", async () => {
  const [ann, bob] = [visitor(), visitor()];
  const { game } = await ann.request({ name: "race", start: "Tea", target: "Napoleon" });
  const hunt = await ann.request({
    name: "ask",
    question: "What is it brewed from?",
    site: "Coffee",
  });
  await ann.request({ name: "cancel", game: hunt.game });
  expect((await loadGame(world.bot.runtime, hunt.game))?.closed).toBeDefined();
  expect((await bob.request({ name: "cancel", game })).refusal?.code).toBe("not-starter");
  await ann.pick(await ann.click(`move.${game}`), "Brazil");
  expect((await ann.request({ name: "cancel", game })).refusal?.code).toBe("already-moved");
  await jevArrives(game);
  await expect.poll(() => logOf(game)).toMatchObject({ joinable: false });
  expect((await logOf(game))?.closed).toBeUndefined();
});

test("a chat's race is out of reach until it has finished, and then only as a replay", async () => {
  const table = await world.table();
  const { board, panels } = await table.race([table.ann]);
  const game = board.buttons.Go?.match(/\w{20}/)?.[0];
  const outsider = visitor();
  const before = await outsider.json("/state");
  async function reach() {
    expect((await outsider.send(`/api/games/${game}`)).body).toContain('{"type":"gone"');
    expect((await outsider.click(`join.${game}`)).refusal?.code).toBe("no-such-race");
    expect(await outsider.json("/state")).toEqual(before);
    return (await outsider.send(`/replay/${game}/view`)).status;
  }

  await jevArrives(game);
  expect(await reach()).toBe(404);
  for (const panel of panels) await walk(table.ann, panel, "Europe", "Napoleon");
  await table.shown("Ann wins");
  expect(await reach()).toBe(200);

  const stranger = visit(world.bot.url.replace("localhost", "127.0.0.1"), { via: "1.1 proxy" });
  expect((await stranger.send("/state")).status).toBe(401);
  const replay = await stranger.json(`/replay/${game}/view`);
  expect(replay).toMatchObject({ result: { verdict: "Ann wins in 2 hops." }, buttons: [] });
});
