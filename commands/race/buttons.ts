import { buttons, say } from "../../core/cards/card.ts";
import { writeClick } from "../../core/cards/click.ts";
import { decide } from "../../core/games/index.ts";
import type { RaceAction } from "../../core/games/race/actions.ts";
import { details, runsOnPage } from "../../core/games/race/cards/result.ts";
import { TIME_CALLED_MS } from "../../core/games/race/deadlines.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import { presentRace } from "../../core/games/race/present.ts";
import { hasMoved, type Race } from "../../core/games/race/race.ts";
import { maySeeReview } from "../../core/games/race/sealing.ts";
import { RACE_BUTTON_WORDS } from "../../core/games/race/words.ts";
import { spaceOf } from "../../core/place.ts";
import { durationText } from "../../core/words/quantities.ts";
import { analyse } from "../../jobs/games/race/analysis.ts";
import { practiceOf } from "../../jobs/games/race/open.ts";
import { act, viewContextOf } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { canHost } from "../admin/hosts.ts";
import type { Caller, Reply } from "../command.ts";
import type { Press } from "../game-commands.ts";
import { Refused } from "../refusals.ts";
import { shareRun, toggleReminder } from "../standings/share.ts";
import { raceAgain } from "./again.ts";
import { joinRace, refusedIn, traceOf } from "./join.ts";
import { reopen } from "./panel.ts";
import { usePanel } from "./play.ts";
import { RACE_REPLIES as WORDS } from "./words.ts";

/** A button of a race's board, its result or a panel. */
export async function pressInRace(
  rt: Runtime,
  caller: Caller,
  race: Race,
  { click, typed, onward }: Press,
): Promise<Reply | undefined> {
  if (!("game" in click)) return undefined;
  const player = (await rt.people.find(spaceOf(race.place), caller.user)) ?? "";
  const seat = { player, onward };
  if ("player" in click) return usePanel(rt, race, seat, click, typed);
  const tell = async (action: RaceAction): Promise<Race> => {
    const { game, refusal } = await act(rt, race, action);
    if (refusal) throw await refusedIn(rt, game, player, refusal);
    return game;
  };

  switch (click.do) {
    case "join":
      // A round is entered through its match, and a practice run is its player's alone.
      return race.round || race.practises ? undefined : joinRace(rt, caller, race);
    case "move": {
      const own = runOf(race, player) ? race : await practiceOf(rt, race, player);
      if (own) return reopen(rt, own, seat);
      throw await refusedIn(rt, race, player, race.closed ? "race-over" : "not-in-race");
    }
    case "go": {
      const after = await tell({ do: "go", runner: player });
      return after.runs.has(player) ? reopen(rt, after, seat) : { card: say(WORDS.theyAreOff) };
    }
    case "call":
    case "time": {
      const action = { do: "call-time", by: player, admin: await canHost(rt, caller) } as const;
      const time = durationText(TIME_CALLED_MS);
      const isNews =
        race.timeCalledAt === undefined && typeof decide(race, action, rt.now(), []) !== "string";
      if (click.do === "call" && isNews) {
        const confirm = {
          label: WORDS.callIt,
          click: writeClick({ do: "time", game: race.id }),
        };
        return {
          card: say(WORDS.askToCallTime({ time }), buttons({ ...confirm, style: "danger" })),
        };
      }
      await tell(action);
      return { card: say(WORDS.timeCalled({ time })) };
    }
    case "decline":
      await tell({ do: "decline", runner: player });
      return { card: say(WORDS.declined) };
    case "details":
    case "runs":
      return showDetails(rt, race, player, "n" in click ? click.n : 0);
    case "share":
      return shareRun(rt, caller, race);
    case "remind":
      return toggleReminder(rt, caller);
    case "rematch":
    case "reverse":
    case "again":
      return raceAgain(rt, caller, race, click.do);
    default:
      return undefined;
  }
}

async function showDetails(rt: Runtime, log: Race, player: string, page: number): Promise<Reply> {
  if (!maySeeReview(log, player)) throw new Refused("not-finished", WORDS.detailsWait);
  const race = presentRace(log, player);
  const [context, analysis] = await Promise.all([
    viewContextOf(rt, log),
    analyse(rt, log, runsOnPage(race, page)),
  ]);
  const own = {
    label: RACE_BUTTON_WORDS.myResult,
    click: writeClick({ do: "move", game: log.id }),
  };
  const reviews = analysis?.reviews ?? log.settled?.reviews;
  return {
    card: details(race, page, context, reviews, runOf(log, player) ? [own] : []),
    panel: true,
    game: log.id,
  };
}

/** Someone who has moved has seen what a newcomer has not, so they may not come back as one. */
export async function withdrawFromRace(
  rt: Runtime,
  caller: Caller,
  race: Race,
  runner: string,
): Promise<void> {
  const run = race.runs.get(runner);
  if (run && hasMoved(run))
    await rt.people.noteErasedFrom(spaceOf(race.place), race.id, await traceOf(rt, caller, race));
  await act(rt, race, { do: run && hasMoved(run) ? "give-up" : "remove", runner });
}
