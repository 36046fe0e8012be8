import { say } from "../../core/cards/card.ts";
import { clip } from "../../core/format.ts";
import { typeOf } from "../../core/games/index.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import {
  GAMES_A_PAGE,
  type History,
  type HistoryContext,
  historyCard,
} from "../../core/standings/history.ts";
import type { OpenGame } from "../../core/standings/listing.ts";
import { voidsIn } from "../../core/standings/moderation.ts";
import { openGames } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller, Person, Reply } from "../command.ts";
import { STANDINGS_REPLIES as WORDS } from "./words.ts";

/** `/history`: the space's games, or one person's. */
export async function showHistory(rt: Runtime, caller: Caller, person?: Person): Promise<Reply> {
  const whose = person && (await rt.people.find(spaceOf(caller.place), person.user));
  if (person && !whose) return { card: say(WORDS.neverPlayed({ name: clip(person.name, 40) })) };
  return turnHistory(rt, caller, whose, 0);
}

export async function turnHistory(
  rt: Runtime,
  caller: Caller,
  whose: string | undefined,
  page: number,
): Promise<Reply> {
  const history = await historyFor(rt, caller, whose, page);
  return { card: historyCard(history, await contextOf(rt, caller, history)) };
}

/** One page. One past the end gives the last. */
async function historyFor(
  rt: Runtime,
  caller: Caller,
  asked: string | undefined,
  wanted: number,
): Promise<History> {
  const space = spaceOf(caller.place);
  const found = await rt.people.find(space, caller.user);
  // Browsers share a space with strangers, and a game's id is the secret address of its replay.
  const asker = hasChannel(caller) ? found : (found ?? "");
  const whose = hasChannel(caller) ? asked : asker;
  const [allOpen, pastCount] = await Promise.all([
    openListed(rt, space, whose),
    rt.history.count(space, whose),
  ]);
  const pages = Math.ceil((allOpen.length + pastCount) / GAMES_A_PAGE);
  const page = Math.max(0, Math.min(wanted, pages - 1));
  const first = page * GAMES_A_PAGE;
  const open = allOpen.slice(first, first + GAMES_A_PAGE);
  const past = await rt.history.list(space, whose, {
    from: Math.max(0, first - allOpen.length),
    most: GAMES_A_PAGE - open.length,
    partOf: whose ?? asker,
  });
  return { whose, asker, open, past, page, pages };
}

async function openListed(
  rt: Runtime,
  space: string,
  whose: string | undefined,
): Promise<OpenGame[]> {
  return (await openGames(rt, space))
    .flatMap((game) => typeOf(game).listing?.(game)?.open ?? [])
    .filter(
      ({ players, opponent }) => whose === undefined || [...players, opponent].includes(whose),
    )
    .reverse();
}

async function contextOf(
  rt: Runtime,
  caller: Caller,
  { whose, open, past }: History,
): Promise<HistoryContext> {
  const space = spaceOf(caller.place);
  const named = [
    whose,
    ...open.flatMap(({ starter, opponent }) => [starter, opponent]),
    ...past.flatMap(({ winners }) => winners),
  ].filter((id) => id !== undefined);
  const [names, { timeZone }, actions] = await Promise.all([
    rt.people.names(space, named),
    rt.spaces.settings(space),
    rt.moderation.actions(space),
  ]);
  const { publicUrl } = rt;
  return {
    names,
    timeZone,
    now: rt.now(),
    voids: voidsIn(actions),
    seesEveryone: hasChannel(caller),
    addressOf(listed) {
      if (!hasChannel(caller)) return `#race/${listed.game}`;
      const hasReplay = "winners" in listed && listed.subject.kind !== "match";
      return publicUrl && hasReplay ? `${publicUrl}/replay/${listed.game}` : undefined;
    },
  };
}
