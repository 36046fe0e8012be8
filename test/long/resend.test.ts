import { expect, onTestFinished, test } from "vitest";
import { startCli } from "../support/cli.ts";
import { freePort } from "../support/free-port.ts";
import { startRedis } from "../support/redis.ts";
import { visit } from "../web/client.ts";

test("what the page sends again after a SIGKILL is done once", async () => {
  const [redis, port] = await Promise.all([startRedis(), freePort()]);
  const url = `http://127.0.0.1:${port}`;
  const serve = () => startCli(["serve"], { env: { REDIS_URL: redis.url, PORT: String(port) } });
  const ready = () =>
    expect
      .poll(() => bot.output.stdout + bot.output.stderr, { timeout: 50_000 })
      .toContain("is ready");
  const kill = () => {
    bot.child.kill("SIGKILL");
    return bot.exited;
  };
  let bot = serve();
  onTestFinished(() => kill().then(redis.close));
  await ready();

  const host = visit(url);
  await host.send("/api/home");
  async function open(name: string): Promise<string> {
    const { body } = await host.post("/api/commands", { name }, { "idempotency-key": name });
    return JSON.parse(body.split("\n")[0]).game;
  }
  const games = [await open("challenge"), await open("match")];
  const view = (game: string) => host.json(`/api/games/${game}/view`);
  await host.request({ name: "invite", game: games[1] });
  const secret = (await view(games[1])).guests.link.split("#")[1];
  const join = async () =>
    (
      await visit(url).post(
        `/invite/${games[1]}/join`,
        { secret, name: "Dora" },
        { "idempotency-key": "dora" },
      )
    ).body;
  const seat = await join();

  await kill();
  bot = serve();
  await ready();

  expect([await open("challenge"), await open("match"), await join()]).toEqual([...games, seat]);
  const listed = await host.json("/api/open-games");
  expect(listed.map(({ game }) => game).sort()).toEqual(games.toSorted());
  expect((await view(games[0])).hop.number).toBe(1);
  expect((await view(games[1])).guests.guests).toMatchObject([{ name: "Dora" }]);
}, 120_000);
