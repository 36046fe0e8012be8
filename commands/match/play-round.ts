import { say } from "../../core/cards/card.ts";
import { betweenRounds } from "../../core/games/match/cards/between-rounds.ts";
import { type Match, seenMatch } from "../../core/games/match/match.ts";
import { isRunning } from "../../core/games/race/race.ts";
import { loadOfType, loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { browserButtons } from "../browser-links.ts";
import type { Caller, Reply } from "../command.ts";
import { guarded } from "../failures.ts";
import { pressJoin } from "../race/board.ts";

/** A round that is being opened is worth this wait. Chats want an answer within 3 s. */
const QUICK_OPEN_MS = 800;

/** Discord lets a reply be replaced for 15 minutes. After that its Play button still works. */
const LONGEST_WAIT_MS = 14 * 60_000;

/** A member's panel in the round that is running or, until they can have one, how they stand. */
export async function playRound(
  rt: Runtime,
  caller: Caller,
  entered: Match,
  player: string,
  unattended = false,
): Promise<Reply> {
  const match =
    entered.phase.name === "opening" ? await awaitRound(rt, entered, QUICK_OPEN_MS) : entered;
  const { phase } = match;
  const race = phase.name === "round" ? await loadRace(rt, phase.race) : undefined;
  const run = race?.runs.get(player);
  if (race && !race.closed && (run ? isRunning(run) : race.timeCalledAt === undefined))
    return pressJoin(rt, caller, race, unattended);

  const last = race ?? (await loadRace(rt, match.races.at(-1) ?? ""));
  // Opening a round puts a rating at stake, so it is done only for one who is known to be waiting.
  const opensItself = phase.name !== "lobby" && !match.suspended;
  const later = (gone?: AbortSignal): Promise<Reply | undefined> =>
    guarded(rt, () => onceRoundOpens(rt, caller, match, player, gone));
  const card = betweenRounds(
    seenMatch(match),
    player,
    last?.runs.has(player) ? last.id : undefined,
    opensItself,
    await browserButtons(rt, match, player),
  );
  return { card, panel: true, game: match.id, later: opensItself ? later : undefined };
}

async function onceRoundOpens(
  rt: Runtime,
  caller: Caller,
  before: Match,
  player: string,
  gone: AbortSignal | undefined,
): Promise<Reply | undefined> {
  const match = await awaitRound(rt, before, LONGEST_WAIT_MS);
  if (gone?.aborted) return undefined;
  if (match.closed) return { card: say("The match is over."), panel: true, game: match.id };
  const waiting = match.members.get(player)?.left === false;
  return waiting && hasNews(before, match) ? playRound(rt, caller, match, player, true) : undefined;
}

function hasNews(before: Match, match: Match): boolean {
  return Boolean(match.closed ?? match.suspended) || match.races.length > before.races.length;
}

/** The match once it has opened another round, paused or ended, or else when the time is up. */
async function awaitRound(rt: Runtime, before: Match, withinMs: number): Promise<Match> {
  let match = before;
  for await (const _ of rt.changes.watch(match.id, AbortSignal.timeout(withinMs))) {
    if (rt.retry.signal?.aborted) break;
    match = (await loadOfType(rt, "match", match.id).catch(() => undefined)) ?? match;
    if (hasNews(before, match)) break;
  }
  return match;
}
