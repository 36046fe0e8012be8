import type { Redis } from "ioredis";
import { createLimiter, type Limiter } from "../redis/limiter.ts";
import {
  AGENDA,
  type Agenda,
  createAgenda,
  HORIZON_MS,
  MORNINGS,
  RECOUNTS,
  REMOVALS,
} from "./agenda.ts";
import { type Budget, createBudget } from "./budget.ts";
import { type Claims, createClaims } from "./claims.ts";
import type { Erasures } from "./erasures.ts";
import { createErasures } from "./erasures.ts";
import { createHistory, type PastGames } from "./history.ts";
import { createLogs, type Logs, storedFormat } from "./logs.ts";
import { createModeration, type Moderation } from "./moderation.ts";
import { createPeople, type People } from "./people.ts";
import { createPins, type Pins } from "./pins.ts";
import { createPresence, type Presence } from "./presence.ts";
import type { Processes } from "./processes.ts";
import { createProcesses } from "./processes.ts";
import { createSpaces, type Spaces } from "./spaces.ts";
import { createStandings, type Standings } from "./standings.ts";
import { createWeb, type Web } from "./web.ts";

/** Everything that is kept in Redis, the wiki's cache, the queues and delivery's receipts aside. */
export interface Store {
  readonly logs: Logs;
  readonly claims: Claims;
  readonly pins: Pins;
  readonly people: People;
  readonly spaces: Spaces;
  readonly standings: Standings;
  readonly history: PastGames;
  readonly moderation: Moderation;
  readonly budget: Budget;
  readonly presence: Presence;
  readonly limiter: Limiter;
  readonly agenda: Agenda;
  readonly mornings: Agenda;
  readonly removals: Agenda;
  readonly recounts: Agenda;
  readonly web: Web;
  readonly erasures: Erasures;
  readonly processes: Processes;
}

/** Writes nothing, and refuses data that a later release wrote. */
export async function openStore(redis: Redis): Promise<Store> {
  await storedFormat(redis);
  return {
    logs: createLogs(redis),
    claims: createClaims(redis),
    pins: createPins(redis),
    people: createPeople(redis),
    spaces: createSpaces(redis),
    standings: createStandings(redis),
    history: createHistory(redis),
    moderation: createModeration(redis),
    budget: createBudget(redis),
    presence: createPresence(redis),
    limiter: createLimiter(redis),
    agenda: createAgenda(redis, AGENDA, HORIZON_MS),
    mornings: createAgenda(redis, MORNINGS, HORIZON_MS),
    removals: createAgenda(redis, REMOVALS, Infinity),
    recounts: createAgenda(redis, RECOUNTS, HORIZON_MS),
    web: createWeb(redis),
    erasures: createErasures(redis),
    processes: createProcesses(redis),
  };
}
