import type { Match } from "../../../core/games/match/match.ts";
import { type Night, nextStart, type Scheduled } from "../../../core/games/night/night.ts";
import {
  isLobbyDue,
  lobbyAt,
  MISSED_MS,
  matchStart,
  NIGHT,
} from "../../../core/games/night/rules.ts";
import type { Runtime } from "../../runtime.ts";
import { derivedGameId } from "../../store/ids.ts";
import type { GameJobs } from "../game-jobs.ts";
import { startMatch } from "../match/open.ts";
import { type Admission, openGame } from "../open-game.ts";
import { act, isOfType, loadOfType, openGames } from "../referee.ts";

type NightPlan = Omit<Scheduled, "type" | "at" | "source" | "cards">;

export const NIGHT_JOBS: GameJobs<Night> = {
  async mend(rt, night) {
    if (rt.now() < lobbyAt(night)) return;
    const match = await loadMatch(rt, night);
    await (night.match ? followMatch(rt, night, match) : openLobby(rt, night, match));
  },

  async close(rt, night) {
    const match = await loadMatch(rt, night);
    // It was opened just as the night was cancelled or skipped.
    if (match && !night.match) await callOff(rt, match);
    await scheduleNext(rt, night, match);
  },
};

/** Announces a night. It costs nothing yet, so no spending cap stops it. */
export function scheduleNight(rt: Runtime, plan: NightPlan): Promise<Admission<Night>> {
  const { source } = rt.wikis(plan.terms.lang);
  const first: Scheduled = { ...plan, type: "scheduled", at: rt.now(), source, cards: "channel" };
  return openGame(rt, NIGHT, first, { uncapped: true });
}

/** A space's nights that are not over, soonest first. */
export async function openNights(rt: Runtime, space: string): Promise<Night[]> {
  return (await openGames(rt, space))
    .filter(isOfType("night"))
    .sort((a, b) => a.startsAt - b.startsAt);
}

/** It follows from the night's own, so however often a lobby is opened there is one. */
function matchId({ id }: Night): string {
  return derivedGameId(id, "match");
}

function loadMatch(rt: Runtime, night: Night): Promise<Match | undefined> {
  return loadOfType(rt, "match", matchId(night));
}

/** `opened` is the match of a worker that died before it told the night. */
async function openLobby(rt: Runtime, night: Night, opened: Match | undefined): Promise<void> {
  if (!opened && !isLobbyDue(night, rt.now())) return;
  const opening = opened ? { game: opened } : await startNightsMatch(rt, night);
  if ("cap" in opening) {
    await act(rt, night, { do: "void", cause: { code: "over-budget" } });
  } else if ("over" in opening) {
    await act(rt, night, { do: "hold-up" });
  } else {
    const { game, refusal } = await act(rt, night, { do: "open-lobby", match: opening.game.id });
    if (refusal && !game.match) await callOff(rt, opening.game);
  }
}

function startNightsMatch(rt: Runtime, night: Night): Promise<Admission<Match>> {
  return startMatch(rt, night.terms, {
    id: matchId(night),
    place: night.place,
    locale: night.locale,
    startsAt: matchStart(night, rt.now()),
    call: { players: [...night.coming], role: night.role },
  });
}

async function followMatch(rt: Runtime, night: Night, match: Match | undefined): Promise<void> {
  if (!match || match.settled) {
    await act(rt, night, { do: "end" });
    return;
  }
  // A lobby's clock stops in an outage, but those who came will have left.
  const { phase, startsAt = Infinity } = match;
  if (phase.name === "lobby" && rt.now() >= startsAt + MISSED_MS) {
    await act(rt, match, { do: "void", cause: { code: "night-missed" } });
  }
}

function callOff(rt: Runtime, match: Match): Promise<unknown> {
  return act(rt, match, { do: "void", cause: { code: "night-called-off" } });
}

async function scheduleNext(rt: Runtime, night: Night, match: Match | undefined): Promise<void> {
  const startsAt = nextStart(night);
  if (startsAt === undefined) return;
  const { id, place, starter, timeZone, weekly, role, terms, locale } = night;
  await scheduleNight(rt, {
    ...{ place, starter, startsAt, timeZone, weekly, role, locale },
    id: derivedGameId(id, "next"),
    after: match?.id ?? id,
    // The host's own courses are for the first night that is played.
    terms: match?.races.length ? { ...terms, courses: [] } : terms,
  });
}
