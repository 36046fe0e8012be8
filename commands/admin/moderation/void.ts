import { buttons, card, note, text } from "../../../core/cards/card.ts";
import { writeClick } from "../../../core/cards/click.ts";
import { commandName } from "../../../core/cards/help.ts";
import { clip } from "../../../core/format.ts";
import { type Game, gameView, typeOf } from "../../../core/games/index.ts";
import { spaceOf } from "../../../core/place.ts";
import { type Voided, voidsIn } from "../../../core/standings/moderation.ts";
import { bold, type Text } from "../../../core/words/text.ts";
import { jobsOf } from "../../../jobs/games/index.ts";
import { loadGame, loadWhole } from "../../../jobs/games/referee.ts";
import { settle } from "../../../jobs/games/settle.ts";
import type { Runtime } from "../../../jobs/runtime.ts";
import type { Caller, Person, Reply } from "../../command.ts";
import { Refused } from "../../refusals.ts";
import { REPLY_WORDS } from "../../words.ts";
import { doneBy, enforce, nameOfPlayer, question } from "./actions.ts";
import { type Deed, gamesLike, pastTitle } from "./find-game.ts";
import { VOID_WORDS as WORDS } from "./words.ts";

/** One row of buttons. */
const GAMES_OFFERED = 5;

const WORDS_FOR = {
  void: {
    which: WORDS.whichToVoid,
    game: { ask: WORDS.askToVoid, done: WORDS.voided },
    run: { ask: WORDS.askToVoidRun, done: WORDS.runVoided },
  },
  restore: {
    which: WORDS.whichToRestore,
    game: { ask: WORDS.askToRestore, done: WORDS.restored },
    run: { ask: WORDS.askToRestoreRun, done: WORDS.runRestored },
  },
};

interface Wish {
  readonly deed: Deed;
  readonly id: string;
  /** Whose run, if not the whole game. */
  readonly player: string | undefined;
}

/** `/race-admin void` and `restore`. Where the words fit several games, it offers the latest. */
export async function askAboutVoid(
  rt: Runtime,
  caller: Caller,
  deed: Deed,
  typed = "",
  person?: Person,
): Promise<Reply> {
  const space = spaceOf(caller.place);
  const player = person && (await rt.people.find(space, person.user));
  const noGames = person ? WORDS.noGamesOf({ name: clip(person.name, 40) }) : WORDS.noGames;
  if (person && !player) throw new Refused("no-such-race", noGames);

  const id = /(?:^|\/)([A-Za-z0-9]+)\/?(?:[?#]\S*)?$/.exec(typed.trim())?.[1] ?? "";
  if (await wholeGame(rt, space, id)) return pressVoid(rt, caller, { deed, id, player }, false);

  const games = await gamesLike(rt, caller, deed, typed, player);
  const [first, second] = games;
  if (!first) {
    const none = deed === "void" ? noGames : WORDS.nothingVoided;
    const message = typed.trim() ? WORDS.noMatch({ typed: clip(typed, 60) }) : none;
    throw new Refused("no-such-race", message, { field: "game" });
  }
  if (!second) return pressVoid(rt, caller, { deed, id: first.value, player }, false);
  const offered = games.slice(0, GAMES_OFFERED);
  return {
    card: card(
      WORDS_FOR[deed].which,
      text(WORDS_FOR[deed].which, ...offered.map(({ label }, i) => [`${i + 1}. `, label])),
      buttons(
        ...offered.map(({ value: on }, i) => ({
          label: `${i + 1}`,
          click: writeClick({ do: "admin", deed, on, whose: player }),
        })),
      ),
      games.length > offered.length && note(WORDS.narrow),
    ),
  };
}

/** Unless it is `confirmed`, it only asks. */
export async function pressVoid(
  rt: Runtime,
  caller: Caller,
  wish: Wish,
  confirmed: boolean,
): Promise<Reply> {
  const { deed, player } = wish;
  const space = spaceOf(caller.place);
  const game = await wholeGame(rt, space, wish.id);
  if (!game) throw new Refused("no-such-race", REPLY_WORDS.gone);
  const named = { game: await gameTitle(rt, game), name: await nameOfPlayer(rt, space, player) };
  const voided = voidsIn(await rt.moderation.actions(space)).get(game.id);
  const problem = whyNotVoidable(game, player, named) ?? whyNoChange(wish, voided, named);
  if (problem) throw new Refused("no-change", problem);

  const words = WORDS_FOR[deed][player === undefined ? "game" : "run"];
  if (!confirmed) {
    return question(words.ask(named), WORDS[deed], { deed, on: game.id, whose: player });
  }
  // A recount takes out only what has been counted, so the game's own counting comes first.
  const parts = [...(jobsOf(game).parts?.(game) ?? [])];
  for (const id of [...parts, game.id]) {
    const one = await loadGame(rt, id);
    if (one) await settle(rt, one);
  }
  const action = { do: deed, game: game.id, parts, player, ...(await doneBy(rt, caller)) };
  return enforce(rt, space, action, { said: words.done(named) });
}

/** A round stands for its match. Another space's game is as one that does not exist. */
async function wholeGame(rt: Runtime, space: string, id: string): Promise<Game | undefined> {
  const game = await loadGame(rt, id);
  if (!game || spaceOf(game.place) !== space) return undefined;
  return (await loadWhole(rt, game)) ?? game;
}

export async function gameTitle(rt: Runtime, game: Game): Promise<Text> {
  const past = typeOf(game).listing?.(game)?.past;
  const { timeZone } = await rt.spaces.settings(spaceOf(game.place));
  return bold(past ? pastTitle(past, timeZone) : gameView(game).title(game));
}

type Named = Record<"game" | "name", Text>;

function whyNotVoidable(game: Game, player: string | undefined, named: Named): Text | undefined {
  const { credit, parts } = jobsOf(game);
  if (!game.closed) {
    return WORDS.stillOpen({ ...named, command: commandName(game.place.platform, "cancel") });
  }
  if (!credit?.(game) && !parts?.(game).length) return WORDS.notCounted(named);
  if (player === undefined) return undefined;
  const listing = typeOf(game).listing?.(game);
  const players = listing?.past ? [...listing.parts.keys()] : typeOf(game).people(game);
  return players.includes(player) ? undefined : WORDS.notInGame(named);
}

function whyNoChange(
  { deed, player }: Wish,
  { whole, players }: Voided = { whole: false, players: [], parts: [] },
  named: Named,
): Text | undefined {
  if (deed === "void") {
    if (whole) return WORDS.voidedAlready(named);
    return player && players.includes(player) ? WORDS.runVoidedAlready(named) : undefined;
  }
  if (player === undefined) return whole || players.length > 0 ? undefined : WORDS.notVoided(named);
  if (whole) return WORDS.wholeVoided(named);
  return players.includes(player) ? undefined : WORDS.runNotVoided(named);
}
