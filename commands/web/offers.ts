import type { Button, Card } from "../../core/cards/card.ts";
import { wordButton } from "../../core/cards/card.ts";
import { matchButton } from "../../core/games/match/cards/between-rounds.ts";
import { type Match, presentMembers, seenMatch } from "../../core/games/match/match.ts";
import { dotted, listOf, playerName, rivalNames } from "../../core/games/race/cards/pieces.ts";
import { raceButton } from "../../core/games/race/offers.ts";
import { type PresentedRace, presentRace } from "../../core/games/race/present.ts";
import { isRunning, playersOf, type Race } from "../../core/games/race/race.ts";
import { gameView } from "../../core/games/views.ts";
import { spaceOf } from "../../core/place.ts";
import { english } from "../../core/words/text.ts";
import { openGames } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller } from "../command.ts";
import type { ListedGame } from "./view.ts";
import { clickOn } from "./viewer.ts";

const GAMES_LISTED = 20;
const PLAYERS_NAMED = 3;

export function buttonsFor(race: PresentedRace): Button[] {
  return race.offers.flatMap(({ name, usable }) => (usable ? raceButton(race, name) : []));
}

/** The game that a card's buttons lead to. */
export function gameOfCard({ blocks }: Card): string | undefined {
  return blocks
    .flatMap((block) => (block.type === "buttons" ? block.buttons.map(clickOn) : []))
    .flatMap((click) => (click && "game" in click ? click.game : []))[0];
}

/** The open games that the caller is in or can join: their own first, and then the newest. */
export async function listGames(rt: Runtime, caller: Caller): Promise<ListedGame[]> {
  const space = spaceOf(caller.place);
  const [games, player = ""] = await Promise.all([
    openGames(rt, space),
    rt.people.find(space, caller.user),
  ]);
  const listed = games
    .flatMap((game): Listing[] => {
      if (game.type === "match") return [matchListing(game, player)];
      return game.type === "race" && !game.round ? [raceListing(game, player)] : [];
    })
    .filter(({ own, join }) => own || join)
    .sort((a, b) => Number(b.own) - Number(a.own) || b.game.at - a.game.at)
    .slice(0, GAMES_LISTED);
  return Promise.all(
    listed.map(async ({ game, players, awaitsViewer, join }) => ({
      game: game.id,
      title: english(gameView(game).title(game)),
      runners: await runnersOf(rt, game, players),
      awaitsViewer,
      join: join && wordButton(join, rt.locale),
    })),
  );
}

interface Listing extends Pick<ListedGame, "awaitsViewer"> {
  readonly join: Button | undefined;
  readonly game: Race | Match;
  readonly players: readonly string[];
  readonly own: boolean;
}

function raceListing(game: Race, player: string): Listing {
  const run = game.runs.get(player);
  const own = run !== undefined || game.starter === player;
  const offered = buttonsFor(presentRace(game, player));
  const join = offered.find((button) => clickOn(button)?.do === "join");
  const players = playersOf(game).map(({ runner }) => runner);
  return { game, players, own, join, awaitsViewer: run ? isRunning(run) : own && !join };
}

function matchListing(game: Match, player: string): Listing {
  const players = presentMembers(game).map((member) => member.player);
  const own = players.includes(player);
  const join = own ? undefined : matchButton(seenMatch(game), "Join", "enter");
  return { game, players, own, join, awaitsViewer: own };
}

async function runnersOf(
  rt: Runtime,
  game: Race | Match,
  players: readonly string[],
): Promise<string> {
  const named = players.slice(0, PLAYERS_NAMED);
  const names = await rt.people.names(spaceOf(game.place), named);
  const more = players.length > named.length ? [`${players.length - named.length} more`] : [];
  return dotted(
    listOf([...named.map((id) => playerName(id, { names })), ...more]),
    game.racers.length > 0 && rivalNames(game),
  );
}
