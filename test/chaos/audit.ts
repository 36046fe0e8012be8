import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { isDeepStrictEqual, promisify } from "node:util";
import type { Redis } from "ioredis";
import { render } from "../../bot/discord/render.ts";
import { readSettings, secretsOf } from "../../bot/settings.ts";
import { renderMessage } from "../../bot/slack/render.ts";
import { wordCard } from "../../core/cards/card.ts";
import type { Game } from "../../core/games/index.ts";
import { messagesIn } from "../../core/games/index.ts";
import { isPlayed } from "../../core/games/race/kinds.ts";
import type { Race } from "../../core/games/race/race.ts";
import { resultOf } from "../../core/games/race/result.ts";
import { spaceOf } from "../../core/place.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { isOfType, viewContextOf } from "../../jobs/games/referee.ts";
import { connectPatiently } from "../../jobs/redis/connection.ts";
import { spaceKey } from "../../jobs/redis/keys.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { logKey } from "../../jobs/store/logs.ts";
import { openStore, type Store } from "../../jobs/store/store.ts";
import { importLines } from "../operations/archive.ts";
import { readKeys } from "../operations/stored.ts";
import { handleOf } from "../stand-ins/slack/typing.ts";
import type { Channel } from "../support/platform.ts";
import { startRedis } from "../support/redis.ts";
import { matchFaults } from "./audit-match.ts";
import { MAIN } from "./fleet.ts";
import { answerTo, type Club, persist } from "./players.ts";
import type { Stage } from "./stage.ts";

const spaceOfClub = ({ platform, space }: Club) => spaceOf({ platform, space: space.id });

/** Holds what the stand-ins and the players saw against what is stored. Gives every fault. */
export async function audit(stage: Stage, redis: Redis, clubs: Club[]) {
  const store = await openStore(redis);
  const ids = (await redis.keys(logKey("*"))).map((name) => name.slice(logKey("").length));
  const games = await Promise.all(ids.map(async (id) => (await store.logs.load(id))?.game as Game));
  const [races, matches] = [games.filter(isOfType("race")), games.filter(isOfType("match"))];
  const { stdout: exported } = await promisify(execFile)(process.execPath, [MAIN, "export"], {
    env: stage.env,
    cwd: tmpdir(),
    maxBuffer: Infinity,
  });
  const faults = [
    ...games.flatMap(unfinished),
    ...matches.flatMap((match) => matchFaults(match, races)),
    ...[stage.bot, ...stage.workers].flatMap(({ crashes, output }) => [
      ...crashes,
      ...(output.match(/^.*(unhandled rejection|MaxListenersExceededWarning).*$/gm) ?? []),
    ]),
    ...[stage.wiki, stage.models, ...stage.chats].flatMap(({ violations }) => violations),
    ...(await absentHosts(redis, races)),
    ...leaks(stage, clubs, exported),
    ...(await miscounts(redis, exported, races)),
  ];
  for (const club of clubs) {
    const own = games.filter(({ place }) => place.space === club.space.id);
    faults.push(...(await lostMoves(store, club, races)));
    for (const channel of club.channels) {
      faults.push(...(await wrongMessages(store, club, channel, own)));
    }
  }
  faults.push(...(await Promise.all(clubs.map(heldChannels))).flat());
  return { races, matches, faults };
}

/** Every fault of a run passes, so none is a reason to void a game. */
function unfinished(game: Game) {
  const { type, id, closed, settled } = game;
  if (!settled) return [`The ${type} ${id} has not ended.`];
  if (closed?.outcome === "finished") return [];
  // Faults can keep everyone out of a round's first minute, and then it is opened again.
  if (closed?.cause?.code === "nobody-played" && isUnplayedRound(game)) return [];
  return [`The ${type} ${id} was stopped: ${closed?.cause?.code}`];
}

function isUnplayedRound(game: Game) {
  if (game.type !== "race" || !game.round) return false;
  return [...game.runs.values()].every(({ racer, hops }) => racer || hops.length === 0);
}

async function absentHosts(redis: Redis, races: Race[]) {
  const faults: string[] = [];
  for (const { id, starter } of races.filter((race) => race.starter && isPlayed(race))) {
    const { type, runner } = JSON.parse((await redis.lindex(logKey(id), 1)) ?? "{}");
    if (type !== "joined" || runner !== starter) faults.push(`Race ${id} opened without its host.`);
  }
  return faults;
}

async function lostMoves(store: Store, club: Club, races: Race[]) {
  const faults: string[] = [];
  for (const { person, game, hop, link } of club.moves) {
    const player = await store.people.find(spaceOfClub(club), person.id);
    const kept = races.find(({ id }) => id === game)?.runs.get(player ?? "")?.hops[hop - 1]?.link;
    if (kept !== link) faults.push(`Race ${game} lost ${person.name}'s hop ${hop}, to ${link}.`);
  }
  return faults;
}

/** An import counts every ledger afresh from the logs, so its standings are the true ones. */
async function miscounts(redis: Redis, exported: string, races: Race[]) {
  const server = await startRedis();
  const fresh = await connectPatiently(server.url);
  const faults: string[] = [];
  try {
    await importLines(fresh, exported.split("\n"));
    for (const part of [
      "results",
      "rows:*",
      "ranks:*",
      "season:*",
      "gains",
      "history*",
      "past-games",
    ]) {
      const [kept, due] = await Promise.all(
        [redis, fresh].map((r) => readKeys(r, spaceKey("*", part))),
      );
      for (const name of Object.keys({ ...kept, ...due })) {
        if (!isDeepStrictEqual(kept[name], due[name])) faults.push(`${name} is miscounted.`);
      }
    }
  } finally {
    fresh.disconnect();
    await server.close();
  }
  for (const { id, place } of races.filter(resultOf)) {
    const counted = await redis.zscore(spaceKey(spaceOf(place), "results"), id);
    if (counted === null) faults.push(`Race ${id} was never counted.`);
  }
  return faults;
}

/** A channel must hold each of its games' final cards once, and nothing else. */
async function wrongMessages(store: Store, club: Club, channel: Channel, games: Game[]) {
  // Discord's first container bears a mark that only a post has.
  const looks = (payload: unknown) => {
    const { blocks, components } = payload as { blocks?: unknown; components?: object[] };
    const drawn = JSON.stringify(blocks ?? components?.map((part) => ({ ...part, id: undefined })));
    // A card has the names that were known when it was drawn. Until Slack gives one, that is a handle.
    return club.platform === "slack"
      ? club.people.reduce(
          (text, one) => text.replace(new RegExp(`\\b${handleOf(one)}\\b`, "g"), one.name),
          drawn,
        )
      : drawn;
  };
  const draw = club.platform === "discord" ? render : renderMessage;
  const unclaimed = channel.messages();
  const faults: string[] = [];
  for (const game of games.filter(({ place }) => place.channel === channel.id)) {
    for (const { key, card } of messagesIn(game, await viewContextOf(store as Runtime, game))) {
      const at = unclaimed.findIndex(
        ({ payload }) => looks(payload) === looks(draw(wordCard(card, ENGLISH))),
      );
      if (at >= 0) unclaimed.splice(at, 1);
      else
        faults.push(
          `The ${game.type} ${game.id} on ${club.platform} does not show its final ${key}.`,
        );
    }
  }
  const where = `Channel ${channel.id} on ${club.platform}`;
  return [
    ...faults,
    ...unclaimed.map(({ text }) => `${where} has a double or stale post: ${text}`),
  ];
}

/** A busy channel is refused before the course is looked at, so a silly course tells which. */
async function heldChannels(club: Club) {
  const faults: string[] = [];
  for (const channel of club.channels) {
    const person = club.space.person("Dee");
    const reply = await persist(club, () =>
      answerTo(person.command(channel, "race", { start: "Stop 1", target: "Stop 1" })),
    );
    if (/already on|just ending/.test(reply.text)) faults.push(`Channel ${channel.id} is held.`);
  }
  return faults;
}

function leaks({ env, redis, bot, workers }: Stage, clubs: Club[], exported: string) {
  const folder = join(dirname(redis.url), "appendonlydir");
  // Jobs are deleted once done, but Redis's journal still has every one.
  const writes = readdirSync(folder)
    .filter((name) => name.endsWith(".incr.aof"))
    .flatMap((name) => readFileSync(join(folder, name), "latin1").split("\r\n*"));
  const messages = clubs.flatMap(({ channels, people }) => [
    ...channels.flatMap((channel) => channel.messages()),
    ...people.flatMap((person) => person.screen() ?? []),
  ]);
  const places = {
    "a log": [bot, ...workers].map(({ output }) => output).join(),
    "a job or a stored key": writes.filter((write) => !write.includes("slack-installation")).join(),
    "a message": JSON.stringify(messages.map(({ payload, history }) => [payload, history])),
    "the export": exported,
  };
  const secrets = [...secretsOf(readSettings(env)), "xoxb-"];
  return Object.entries(places).flatMap(([place, text]) =>
    secrets.filter((secret) => text.includes(secret)).map((secret) => `${secret} is in ${place}.`),
  );
}
