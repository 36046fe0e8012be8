import type { Click } from "../../../core/cards/click.ts";
import { clip } from "../../../core/format.ts";
import { typeOf } from "../../../core/games/index.ts";
import { spaceOf } from "../../../core/place.ts";
import type { Text } from "../../../core/words/text.ts";
import { openGames } from "../../../jobs/games/referee.ts";
import type { Runtime } from "../../../jobs/runtime.ts";
import type { Caller, Command, Person, Reply } from "../../command.ts";
import { commandsOf } from "../../games.ts";
import { Refused } from "../../refusals.ts";
import { doneBy, enforce, nameOfPlayer, question } from "./actions.ts";
import { BAR_WORDS as WORDS } from "./words.ts";

type Deed = "bar" | "unbar";

/** The commands and buttons that only look, or erase, or are an admin's. All others are play. */
const NOT_PLAY = new Set<string>([
  ...([
    "leaderboard",
    "stats",
    "history",
    "help",
    "forget",
    "settings",
  ] satisfies Command["name"][]),
  ...(["board", "details", "runs", "scores", "rules", "commands", "modes"] satisfies Click["do"][]),
  ...(["admin", "confirm"] satisfies Click["do"][]),
]);

/** Every command and click passes here, by its name's first word or its verb, so no game need ask. */
export async function checkNotBarred(rt: Runtime, caller: Caller, name: string): Promise<void> {
  if (NOT_PLAY.has(name.split(" ", 1)[0] ?? "")) return;
  if (await rt.moderation.isBarred(spaceOf(caller.place), caller.user)) {
    throw new Refused("barred", WORDS.youAreBarred);
  }
}

export async function askAboutBar(
  rt: Runtime,
  { place }: Caller,
  deed: Deed,
  person: Person,
): Promise<Reply> {
  const space = spaceOf(place);
  const name = clip(person.name, 40);
  // The button carries the trace, so that erasing one's data before it is pressed is no way out.
  const trace = await rt.moderation.traceOf(space, person.user);
  await checkIsNews(rt, space, deed, trace, name);
  const known = await rt.people.find(space, person.user);
  const whose = known ?? (deed === "bar" ? await rt.people.enrol(space, person) : undefined);
  const words = deed === "bar" ? WORDS.askToBar : WORDS.askToUnbar;
  return question(words({ name }), WORDS[deed], { deed, on: trace, whose });
}

export async function confirmBar(
  rt: Runtime,
  caller: Caller,
  deed: Deed,
  trace: string,
  player: string | undefined,
): Promise<Reply> {
  const space = spaceOf(caller.place);
  const name = await nameOfPlayer(rt, space, player);
  await checkIsNews(rt, space, deed, trace, name);
  const action = { do: deed, player, ...(await doneBy(rt, caller)) };
  const said = deed === "bar" ? WORDS.barred({ name }) : WORDS.unbarred;
  const reply = await enforce(rt, space, action, { said, trace });
  if (deed === "bar" && player !== undefined) {
    const user = (await rt.people.users(space, [player])).get(player) ?? "";
    await rt.people.remind(space, player, false);
    await removeFromGames(rt, { ...caller, user }, player);
  }
  return reply;
}

/** Like a removed guest, they take no place in any open game, even one that they have finished or left. */
async function removeFromGames(rt: Runtime, who: Caller, player: string): Promise<void> {
  for (const game of await openGames(rt, spaceOf(who.place))) {
    if (!typeOf(game).people(game).includes(player)) continue;
    const { hosting, withdraw } = commandsOf(game);
    // Withdrawing comes second, since it could close the game with them as its winner.
    await hosting?.remove(rt, game, player);
    await withdraw?.(rt, who, game, player);
  }
}

async function checkIsNews(
  rt: Runtime,
  space: string,
  deed: Deed,
  trace: string,
  name: Text,
): Promise<void> {
  const isBarred = await rt.moderation.hasTrace(space, trace);
  if (isBarred !== (deed === "bar")) return;
  throw new Refused("no-change", (isBarred ? WORDS.barredAlready : WORDS.notBarred)({ name }));
}
