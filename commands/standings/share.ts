import { say } from "../../core/cards/card.ts";
import { commandName } from "../../core/cards/help.ts";
import { shareLineOf } from "../../core/games/notice/messages.ts";
import { isRunning, type Race } from "../../core/games/race/race.ts";
import { spaceOf } from "../../core/place.ts";
import { postNotice, topRows } from "../../jobs/games/notice/notices.ts";
import { analyse } from "../../jobs/games/race/analysis.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { checkChannel } from "../admission.ts";
import type { Caller, Reply } from "../command.ts";
import { streakIn, viewpointOf } from "../race/panel.ts";
import { byRule, Refused } from "../refusals.ts";
import { spanOf, tableFor } from "./standings.ts";
import { STANDINGS_REPLIES as WORDS } from "./words.ts";

/** What people ask the bot to say in public: Share, and Remind me. */

/** A leaderboard is posted in a channel at most once in this long, whoever asks. */
const SHARE_EVERY_MS = 10 * 60_000;

export async function shareRun(rt: Runtime, caller: Caller, race: Race): Promise<Reply> {
  const player = (await rt.people.find(spaceOf(race.place), caller.user)) ?? "";
  const viewpoint = viewpointOf(race, player);
  if (isRunning(viewpoint.run) || race.rules.realTime) throw byRule("not-finished");
  await checkChannel(rt, caller);
  const review = (await analyse(rt, race, [viewpoint.run]))?.reviews[player];
  const line = shareLineOf(viewpoint, await streakIn(rt, race, player), review);
  const posted = await postNotice(rt, caller.place, [race.id, player], {
    what: "run",
    player,
    line,
  });
  return { card: say(posted ? WORDS.shared : WORDS.runSharedAlready) };
}

export async function shareLeaderboard(
  rt: Runtime,
  caller: Caller,
  period: string,
): Promise<Reply> {
  await checkChannel(rt, caller);
  const span = await spanOf(rt, caller, period);
  const top = topRows(await tableFor(rt, caller, span, undefined, 0));
  if (top.runners === 0) throw new Refused("no-results", WORDS.nothingToShare);
  const occasion = [caller.place.channel, period, Math.floor(rt.now() / SHARE_EVERY_MS)];
  const posted = await postNotice(rt, caller.place, occasion, { what: "leaderboard", top });
  return { card: say(posted ? WORDS.shared : WORDS.tableSharedAlready) };
}

/** Turns the morning's mention on, or off again. */
export async function toggleReminder(rt: Runtime, caller: Caller): Promise<Reply> {
  const { place } = caller;
  const space = spaceOf(place);
  const player = await rt.people.enrol(space, caller);
  const on = !(await rt.people.reminded(space)).includes(player);
  if (on && (await rt.spaces.settings(space)).dailyChannel === undefined) {
    const command = commandName(place.platform, "settings");
    throw new Refused("no-daily-channel", WORDS.noDailyChannel({ command }));
  }
  await rt.people.remind(space, player, on);
  return { card: say(on ? WORDS.reminderOn : WORDS.reminderOff) };
}
