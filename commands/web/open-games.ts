import { wordButton } from "../../core/cards/card.ts";
import { playerName, rivalNames } from "../../core/cards/pieces.ts";
import { gameView } from "../../core/games/index.ts";
import { spaceOf } from "../../core/place.ts";
import { someOf } from "../../core/words/quantities.ts";
import { dotted, inWords } from "../../core/words/text.ts";
import { openGames } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { wholeGameId } from "../browser-links.ts";
import type { Caller } from "../command.ts";
import { commandsOf } from "../games.ts";
import { localeOf } from "../locale.ts";
import type { ListedGame } from "./view.ts";

const GAMES_LISTED = 20;
const PLAYERS_NAMED = 3;

/** The open games that the caller is in or can join: their own first, and then the newest. */
export async function listGames(rt: Runtime, caller: Caller): Promise<ListedGame[]> {
  const space = spaceOf(caller.place);
  const [locale, games, player = ""] = await Promise.all([
    localeOf(rt, caller),
    openGames(rt, space),
    rt.people.find(space, caller.user),
  ]);
  const listed = games
    .flatMap((game) => {
      const open = commandsOf(game).listed?.(game, player);
      return open?.isOwn || open?.join ? { game, ...open } : [];
    })
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || b.game.at - a.game.at)
    .slice(0, GAMES_LISTED);
  const names = await rt.people.names(
    space,
    listed.flatMap(({ players }) => players.slice(0, PLAYERS_NAMED + 1)),
  );
  return listed.map(({ game, players, racers, awaitsViewer, join }) => {
    const people = someOf(
      players.map((id) => playerName(id, { names })),
      PLAYERS_NAMED,
    );
    return {
      game: wholeGameId(game),
      title: inWords(gameView(game).title(game), locale),
      runners: inWords(dotted(people, racers.length > 0 && rivalNames(racers)), locale),
      awaitsViewer,
      join: join && wordButton(join, locale),
    };
  });
}
