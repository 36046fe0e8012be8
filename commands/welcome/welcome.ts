import type { Click } from "../../core/cards/click.ts";
import { type Place, spaceOf } from "../../core/place.ts";
import { postNotice } from "../../jobs/games/notice/notices.ts";
import { defaultRivalNames } from "../../jobs/games/open-game.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { changeSettings } from "../admin/settings.ts";
import { ADMIN_WORDS } from "../admin/words.ts";
import type { Caller, Reply } from "../command.ts";
import { requestRace } from "../race/start.ts";
import { Refused } from "../refusals.ts";

/** Long enough for a bot that is invited before it is first started, as the guided set-up has it. */
const NEWLY_ADDED_MS = 86_400_000;

/** What each of the admins' buttons would be as a settings command. */
const SETTINGS_OF = { daily: { "daily-channel": "here" }, threads: { cards: "thread" } };

/** Welcomes a channel that has invited the bot, if games are allowed there. */
export async function welcomeChannel(rt: Runtime, place: Place): Promise<void> {
  const { channels } = await rt.spaces.settings(spaceOf(place));
  if (channels.length === 0 || channels.includes(place.channel))
    await post(rt, place, place.channel);
}

/**
 * Welcomes a space that has just added the bot. It has met the bot already if it has stored anything,
 * or if the bot has stopped since, as it does for an upgrade.
 */
export async function welcomeSpace(rt: Runtime, place: Place, addedAt: number): Promise<void> {
  if (rt.now() - addedAt > NEWLY_ADDED_MS) return;
  if (await rt.presence.stoppedSince(place.platform, addedAt, rt.now())) return;
  if (!(await rt.spaces.stored()).has(spaceOf(place))) await post(rt, place, place.space);
}

async function post(rt: Runtime, place: Place, whom: string): Promise<void> {
  const rivals = defaultRivalNames(rt, await rt.spaces.settings(spaceOf(place)));
  await postNotice(rt, place, [whom], { what: "welcome", rivals });
}

export async function pressWelcome(
  rt: Runtime,
  caller: Caller,
  step: Extract<Click, { do: "welcome" }>["step"],
): Promise<Reply> {
  if (step === "play") return requestRace(rt, caller, "live", {});
  if (!(await caller.isAdmin())) throw new Refused("not-admin", ADMIN_WORDS.adminsOnly);
  return changeSettings(rt, caller, SETTINGS_OF[step]);
}
