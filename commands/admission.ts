import { utcDayEnds } from "../core/calendar.ts";
import { buttons } from "../core/cards/card.ts";
import { commandName } from "../core/cards/help.ts";
import { playerName } from "../core/cards/pieces.ts";
import type { Game } from "../core/games/index.ts";
import { decide, gameView, typeOf } from "../core/games/index.ts";
import { CHALLENGE_MS } from "../core/games/race/deadlines.ts";
import type { SpaceSettings } from "../core/games/space-settings.ts";
import { hasChannel, type Place, spaceOf } from "../core/place.ts";
import type { RacerChoice } from "../core/racers/choice.ts";
import { dollarsText } from "../core/words/quantities.ts";
import { sentences, type Text } from "../core/words/text.ts";
import { type Admission, settingsAt } from "../jobs/games/open-game.ts";
import { loadGame, openRaces } from "../jobs/games/referee.ts";
import type { Rate } from "../jobs/redis/limiter.ts";
import type { Runtime } from "../jobs/runtime.ts";
import type { Cap } from "../jobs/store/budget.ts";
import { channelClaim } from "../jobs/store/claims.ts";
import { derivedGameId, newGameId } from "../jobs/store/ids.ts";
import type { Caller } from "./command.ts";
import { Refused, tryAgainIn } from "./refusals.ts";
import { ADMISSION_WORDS as WORDS } from "./words.ts";

const STARTS_PER_MINUTE = { user: 10, space: 30 };

/** A try that is refused has a limit too, since a misspelt title costs the wiki's allowance. */
const TRIES_PER_MINUTE = { user: 30, space: 90 };

/** A space that tries more in a minute gets only the wiki's spare room, so that it starves no other. */
const FAIR_STARTS = 4;

/** Challenges stay open for a day, each with its pinned pages. */
const OPEN_CHALLENGES = { starter: 20, space: 200 };

const CAP_SETTINGS = { total: "TOTAL_DAILY_BUDGET_USD", space: "DAILY_BUDGET_USD" };

/** The settings as they are in the caller's channel, if the bot may play and post there. */
export async function checkChannel(rt: Runtime, caller: Caller): Promise<SpaceSettings> {
  const settings = await settingsAt(rt, caller);
  const { channels } = settings;
  const here = [caller.place.channel, caller.parentChannel];
  if (channels.length > 0 && !channels.some((channel) => here.includes(channel))) {
    const command = commandName(caller.place.platform, "settings");
    throw new Refused("wrong-channel", WORDS.wrongChannel({ command }));
  }
  const reason = await caller.whyCannotPost();
  if (reason) throw new Refused("cannot-post", reason);
  return settings;
}

/** Asked early, so that a busy channel costs none of the wiki's allowance. */
export async function checkChannelIsFree(rt: Runtime, place: Place): Promise<void> {
  const holder = await rt.claims.holder(spaceOf(place), channelClaim(place.channel));
  if (holder) throw await pointTo(rt, holder, "channel");
}

/** Opens a game, unless the caller, the space or the wiki has no room for one. */
export async function withRoom<T>(
  rt: Runtime,
  caller: Caller,
  lang: string,
  open: () => Promise<T>,
): Promise<T> {
  const { place, user } = caller;
  const space = spaceOf(place);
  const busyMs = await rt.limiter.peek([perMinute("tries", space, FAIR_STARTS)]);
  const wikiMs = await rt.wikis(lang).roomInMs(busyMs > 0 ? "spare" : "setup");
  if (wikiMs > 0) {
    throw new Refused("wiki-busy", sentences(WORDS.wikiBusy, tryAgainIn(wikiMs)));
  }
  await takeRate(rt, ratesOf("tries", space, user), WORDS.manyTries);
  const starts = await checkRate(rt, caller);
  return open().catch(async (error: unknown) => {
    await rt.limiter.giveBack(starts);
    throw error;
  });
}

/** Counts a new game against its starter's rates, and gives those rates. */
export async function checkRate(rt: Runtime, { place, user }: Caller): Promise<Rate[]> {
  const starts = ratesOf("starts", spaceOf(place), user);
  await takeRate(rt, starts, WORDS.manyStarts);
  return starts;
}

async function takeRate(rt: Runtime, rates: readonly Rate[], why: Text): Promise<void> {
  const waitMs = await rt.limiter.take(rates);
  if (waitMs > 0) {
    throw new Refused("too-fast", sentences(why, tryAgainIn(waitMs)));
  }
}

function ratesOf(counted: "starts" | "tries", space: string, user: string): Rate[] {
  const limits = counted === "starts" ? STARTS_PER_MINUTE : TRIES_PER_MINUTE;
  return [
    perMinute(counted, `${space}:${user}`, limits.user),
    perMinute(counted, space, limits.space),
  ];
}

function perMinute(counted: string, who: string, limit: number): Rate {
  return { name: `${counted}:${who}`, limit, windowMs: 60_000 };
}

export async function checkChallenges(rt: Runtime, space: string, starter: string): Promise<void> {
  const open = (await openRaces(rt, space)).filter((race) => !race.rules.realTime && !race.daily);
  const own = open.filter((game) => game.starter === starter);
  const check = (
    [oldest, ...rest]: Game[],
    most: number,
    words: typeof WORDS.ownChallenges,
  ): void => {
    if (!oldest || rest.length + 1 < most) return;
    const wait = tryAgainIn(oldest.at + CHALLENGE_MS - rt.now());
    throw new Refused(
      "too-many-open",
      sentences(words({ count: most }), wait, WORDS.liveStillRuns),
    );
  };
  check(own, OPEN_CHALLENGES.starter, WORDS.ownChallenges);
  check(open, OPEN_CHALLENGES.space, WORDS.spaceChallenges);
}

/** The game that was opened, or the refusal that says what stood in its way. */
export async function admitted<G extends Game>(
  rt: Runtime,
  opening: Admission<G>,
  instead: Text = WORDS.scoutIsFree,
): Promise<G> {
  if ("game" in opening) return opening.game;
  if ("cap" in opening) throw overBudget(rt, opening.cap, instead);
  if (opening.over === "known") throw new Error("A known course opens just for fun.");
  throw await pointTo(rt, opening.holder, opening.over);
}

/** Refuses rivals whose one race no day could pay for, before anyone gathers to meet them. */
export async function checkAffordable(
  rt: Runtime,
  rivals: readonly RacerChoice[],
  hopLimit: number,
): Promise<void> {
  await rt.racers.learnPrices(rivals);
  const hopUsd = rivals.reduce(
    (sum, one) => sum + (rt.racers.racer(one, "full")?.reserveUsd ?? 0),
    0,
  );
  const { spaceUsd, totalUsd } = rt.caps;
  const cap: Cap = {
    of: spaceUsd <= totalUsd ? "space" : "total",
    share: 1,
    dayUsd: Math.min(spaceUsd, totalUsd),
    needUsd: hopUsd * hopLimit,
  };
  if (cap.needUsd > cap.dayUsd) throw overBudget(rt, cap, WORDS.scoutIsFree);
}

function overBudget(rt: Runtime, { of, share, dayUsd, needUsd }: Cap, instead: Text): Refused {
  if (needUsd > dayUsd) {
    const sums = {
      need: dollarsText(needUsd),
      cap: dollarsText(dayUsd),
      setting: CAP_SETTINGS[of],
    };
    return new Refused("over-budget", sentences(WORDS.neverFits(sums), instead));
  }
  const spent = share < 1 ? WORDS.shareSpent({ share }) : WORDS[`${of}Spent`];
  const wait = tryAgainIn(utcDayEnds(rt.now()) - rt.now());
  return new Refused("over-budget", sentences(spent, wait, instead));
}

/** A refusal that leads to the game that is in the way. */
async function pointTo(rt: Runtime, holder: string, over: string): Promise<Refused> {
  const game = await loadGame(rt, holder);
  if (!game || game.closed) {
    return new Refused(`${over}-busy`, sentences(WORDS.justEnding, tryAgainIn(2000)));
  }
  const view = gameView(game);
  const offered = view.waysIn?.(game) ?? [];
  const words = over === "channel" ? WORDS.channelBusy : WORDS.wouldSpoil;
  const cancellers = over === "channel" && hasChannel(game) && (await whoCanCancel(rt, game));
  return new Refused(`${over}-busy`, sentences(words({ title: view.title(game) }), cancellers), {
    holder,
    blocks: [buttons(...offered)],
  });
}

/** The game's own rules say which of its people may cancel it as it stands, if any may. */
async function whoCanCancel(rt: Runtime, game: Game): Promise<Text> {
  const space = spaceOf(game.place);
  const { people, roles } = (await rt.spaces.settings(space)).hosts;
  const values = {
    hosts: people.length + roles.length,
    command: commandName(game.place.platform, "cancel"),
  };
  const owner = [game.starter, ...(typeOf(game).players?.(game) ?? [])].find(
    (by) =>
      by && typeof decide(game, { do: "cancel", by, admin: false }, rt.now(), []) !== "string",
  );
  if (owner === undefined) return WORDS.adminsCanCancel(values);
  const names = await rt.people.names(space, [owner]);
  return WORDS.ownerCanCancel({ ...values, name: playerName(owner, { names }) });
}

/** The id of the game that a command opens. A request that is sent again gives the same one. */
export function gameIdFor({ user, request }: Pick<Caller, "user" | "request">): string {
  return request === undefined ? newGameId() : derivedGameId(user, request);
}
