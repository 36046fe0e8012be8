import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BrowserView } from "../../wire.ts";
import { HuntScreen } from "../hunt/hunt-screens.tsx";
import { MatchScreen } from "../match/match-screen.tsx";
import { HopLanes } from "../race/lanes.tsx";
import { RaceScreen } from "../race/race-screen.tsx";
import { SharedScreenView } from "../screen/shared-screen.tsx";
import { errorText, fetchJson } from "../shared/api.ts";
import { DeadEnd, Spinner, type WithChildren } from "../shared/basics.tsx";
import { say } from "../shared/locale.ts";
import { NextGameLink } from "../shared/next-game.tsx";
import { PAGE_WORDS } from "../shared/words.ts";
import { useGame } from "./use-game.ts";
import { SITE_WORDS as WORDS } from "./words.ts";

/** Keeps a game's screen up to date, and says when the connection is down. Its children follow the result. */
export function GameScreen({
  game,
  playerName,
  children,
}: WithChildren & { game: string; playerName?: string }): JSX.Element {
  const { view, offline } = useGame(game, playerName);
  return (
    <>
      <div class="banner">{offline && <Spinner>{say(WORDS.reconnecting)}</Spinner>}</div>
      {screenOf(view, children)}
    </>
  );
}

export function ReplayScreen({ game }: { game: string }): JSX.Element {
  const [view, setView] = useState<BrowserView>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    fetchJson<BrowserView>(`replay/${game}/view`).then(setView, (error) =>
      setFailure(errorText(error)),
    );
  }, [game]);
  return failure ? <DeadEnd heading={say(WORDS.notLoaded)} words={failure} /> : screenOf(view);
}

function screenOf(view: BrowserView | undefined, next?: ComponentChildren): JSX.Element {
  if (view && "screen" in view && view.screen) {
    return (
      <>
        {view.done && <NextGameLink game={view.game} />}
        <SharedScreenView screen={view.screen}>
          {view.type === "race" && view.vote && (
            <HopLanes lanes={view.lanes} hop={view.vote.closed} />
          )}
        </SharedScreenView>
      </>
    );
  }
  switch (view?.type) {
    case undefined:
      return <Spinner>{say(PAGE_WORDS.loading)}</Spinner>;
    case "race":
      return (
        <RaceScreen key={view.game} view={view}>
          {next}
        </RaceScreen>
      );
    case "match":
      return <MatchScreen view={view}>{next}</MatchScreen>;
    case "hunt":
      return <HuntScreen view={view} />;
    case "gone":
      return (
        <DeadEnd heading={say(WORDS.nothingHere)} words={say(WORDS.gone)}>
          <a class="button primary" href="#race">
            {say(WORDS.startRace)}
          </a>
        </DeadEnd>
      );
  }
}
