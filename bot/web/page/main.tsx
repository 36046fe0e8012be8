import { type JSX, render } from "preact";
import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { HomeView, ListedGame, SignInView } from "../wire.ts";
import { AskScreen } from "./hunt/hunt-screens.tsx";
import { MatchFormScreen } from "./match/match-form.tsx";
import { StartScreen } from "./race/start-screen.tsx";
import { errorText, fetchJson, getOnce, PRIVATE_LINK, SIGNED_OUT } from "./shared/api.ts";
import { DeadEnd, PlainButton, Spinner, toTop } from "./shared/basics.tsx";
import { ignoreSecondClicks } from "./shared/double-click.ts";
import { say } from "./shared/locale.ts";
import { Unnamed } from "./shared/name-form.tsx";
import { OpenGames } from "./shared/open-games.tsx";
import { Shell } from "./shared/shell.tsx";
import { PAGE_WORDS } from "./shared/words.ts";
import { GameScreen, ReplayScreen } from "./site/game-screen.tsx";
import { InviteScreen, SeatScreen } from "./site/private-links.tsx";
import { SettingsScreen } from "./site/settings-screen.tsx";
import { enterByLink, SignInScreen } from "./site/sign-in-screen.tsx";
import { SITE_WORDS as WORDS } from "./site/words.ts";
import { HistoryScreen, StandingsScreen } from "./standings/standings-screen.tsx";

const TABS = {
  race: say(WORDS.raceTab),
  match: say(WORDS.matchTab),
  ask: say(WORDS.askTab),
  leaderboard: say(WORDS.leaderboardTab),
  history: say(WORDS.historyTab),
  settings: say(WORDS.settings),
};

/** So that friends who have just raced find the next game that one of them starts. */
const NEXT_GAMES_SHOWN = 3;

/** Shows the screen that the address names, such as `#settings` or `#race/ID`. */
function App(): JSX.Element {
  const [hash, setHash] = useState(location.hash);
  const [home, setHome] = useState<HomeView | SignInView>();
  const [failure, setFailure] = useState<string>();
  const [linkProblem, setLinkProblem] = useState<string>();
  const reload = useCallback(
    () =>
      fetchJson<HomeView | SignInView>("api/home").then(setHome, (error) =>
        setFailure(errorText(error)),
      ),
    [],
  );
  // The home view renews cookies, so polling it could put an old name back over a new one.
  const reloadGames = useCallback(
    () =>
      getOnce<ListedGame[]>("api/open-games").then(
        (open) => setHome((known) => (known?.admitted ? { ...known, open } : known)),
        () => {},
      ),
    [],
  );
  useEffect(() => {
    async function route(): Promise<void> {
      const entering = enterByLink();
      setHash(location.hash);
      setLinkProblem(await entering);
      await reload();
    }
    addEventListener("hashchange", route);
    addEventListener(SIGNED_OUT, reload);
    void route();
  }, [reload]);
  useLayoutEffect(toTop, [hash, home?.admitted]);

  const [tab, game] = (hash.slice(1) || "race").split("/");
  function screen(): JSX.Element {
    if (!home && failure === undefined) return <Spinner>{say(PAGE_WORDS.loading)}</Spinner>;
    if (!home) {
      return (
        <DeadEnd heading={say(WORDS.notLoaded)} words={failure}>
          <PlainButton look="primary" onPress={reload}>
            {say(PAGE_WORDS.tryAgain)}
          </PlainButton>
        </DeadEnd>
      );
    }
    if (!home.admitted) return <SignInScreen {...home} problem={linkProblem} onEntered={reload} />;
    if (game) {
      const next = home.open.filter((one) => one.join && one.game !== game);
      return (
        <GameScreen key={game} game={game} playerName={home.name}>
          <OpenGames games={next.slice(0, NEXT_GAMES_SHOWN)} reload={reloadGames} />
        </GameScreen>
      );
    }
    if (tab === "match") return <MatchFormScreen home={home} />;
    if (tab === "leaderboard") return <StandingsScreen />;
    if (tab === "history") return <HistoryScreen />;
    if (tab === "settings") return <SettingsScreen home={home} reload={reload} />;
    if (tab === "ask") return <AskScreen home={home} />;
    return <StartScreen home={home} reload={reloadGames} />;
  }

  const nav = home?.admitted && (
    <nav aria-label={say(WORDS.tabs)}>
      {Object.entries(TABS).map(([name, label]) => (
        <a key={name} href={`#${name}`} aria-current={name === tab ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
  return (
    <Shell nav={nav}>
      <Unnamed.Provider value={home?.admitted && !home.isNamed ? reload : undefined}>
        {screen()}
      </Unnamed.Provider>
    </Shell>
  );
}

/** A replay, a seat and an invitation each have a path of their own, and need no token. */
function screenOfPath(): JSX.Element | undefined {
  const replay = location.pathname.match(/\/replay\/([^/]+)$/)?.[1];
  if (replay !== undefined) return <ReplayScreen game={replay} />;
  const [kind, game] = PRIVATE_LINK?.split("/") ?? [];
  if (game === undefined) return undefined;
  return kind === "seat" ? <SeatScreen game={game} /> : <InviteScreen game={game} />;
}

const alone = screenOfPath();
ignoreSecondClicks();
// Each screen scrolls itself, once it has its content.
history.scrollRestoration = "manual";
render(alone ? <Shell>{alone}</Shell> : <App />, document.getElementById("app") ?? document.body);
