import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { connectPatiently } from "../../jobs/redis/connection.ts";
import { AGENDA } from "../../jobs/store/agenda.ts";
import { audit } from "./audit.ts";
import { createDice } from "./dice.ts";
import { startMischief } from "./mischief.ts";
import { foundClub, lastSeenIn, playKnockout, playMatch, playNight, playRace } from "./players.ts";
import { startStage } from "./stage.ts";

export interface ChaosOptions {
  readonly seed: number;
  /** At least this many, and more until every kind of blow has been dealt. */
  readonly races: number;
  /** How many races are played at once, each in a space of its own. */
  readonly spaces: number;
  readonly workers: number;
  /** The mean time between two blows. */
  readonly gapMs: number;
}

/** Once the mischief stops, races that take longer than this to end are stuck. */
const CALM_MS = 180_000;

const MATCHES = [playMatch, playNight, playKnockout];
const MATCH_SHARE = 0.1;

/** Plays races and matches under mischief, lets things settle, and audits what is left. */
export async function runChaos({ seed, races, spaces, workers, gapMs }: ChaosOptions) {
  const stage = await startStage(workers);
  const redis = await connectPatiently(stage.redis.url);
  const givenUp = new AbortController();
  setMaxListeners(0, givenUp.signal);
  try {
    await stage.ready();
    const clubs = await Promise.all(
      Array.from({ length: spaces }, (_, i) =>
        foundClub(stage.chats[i % 2], createDice(`${seed}:club:${i}`), givenUp.signal),
      ),
    );
    const mischief = startMischief(stage, seed, gapMs);
    let begun = 0;
    let begunAt = Date.now();
    const more = () => begun < races || !mischief.dealtAll();
    const playing = Promise.allSettled(
      clubs.map(async (club, i) => {
        while (more()) {
          begun++;
          begunAt = Date.now();
          // However short the run, each platform has each sort of match.
          const first = club.channels.length === 0 ? MATCHES[Math.floor(i / 2)] : undefined;
          await (first ?? (club.dice.chance(MATCH_SHARE) ? club.dice.oneOf(MATCHES) : playRace))(
            club,
          );
        }
      }),
    );
    while (more() && Date.now() < begunAt + CALM_MS) await sleep(200);
    // The last races get their share too.
    await Promise.race([playing, sleep(2 * gapMs)]);
    await mischief.stop();

    const deadline = setTimeout(() => givenUp.abort(), CALM_MS);
    const stranded = (await playing).flatMap((played, i) =>
      played.status === "rejected"
        ? [`A player was stranded: ${played.reason}\n${lastSeenIn(clubs[i])}`]
        : [],
    );
    await stage.ready();
    while (!givenUp.signal.aborted && (await redis.zcard(AGENDA)) > 0) await sleep(200);
    clearTimeout(deadline);

    const found = await audit(stage, redis, clubs);
    return {
      faults: [...stranded, ...found.faults],
      races: found.races,
      matches: found.matches,
      moves: clubs.flatMap(({ moves }) => moves).length,
      messages: clubs.flatMap(({ channels }) => channels.flatMap((c) => c.messages())).length,
      mischief: mischief.tally,
      logs: [stage.bot, ...stage.workers].map(({ output }) => output).join(""),
    };
  } finally {
    givenUp.abort();
    redis.disconnect();
    await stage.close();
  }
}
