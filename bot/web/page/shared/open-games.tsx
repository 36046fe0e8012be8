import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ListedGame } from "../../wire.ts";
import { CardButtons } from "./card.tsx";
import { Words } from "./isolate.tsx";
import { say } from "./locale.ts";
import { useShell } from "./shell.tsx";
import { PAGE_WORDS as WORDS } from "./words.ts";

const RELOAD_MS = 2500;

/** Games that are open on the page. `reload` is called often, to read them again. */
export function OpenGames({
  games,
  reload,
}: {
  games: readonly ListedGame[];
  reload(): void;
}): JSX.Element {
  const { press } = useShell();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), RELOAD_MS);
    return () => clearInterval(timer);
  }, [reload]);
  return (
    <ul class="open-games" aria-label={say(WORDS.openGames)}>
      {games.map(({ game, title, runners, join }) => (
        <li key={game} class="spread">
          <div>
            <a href={`#race/${game}`}>
              <Words>{title}</Words>
            </a>
            <p class="note">
              <Words>{runners}</Words>
            </p>
          </div>
          {join && <CardButtons buttons={[join]} onPress={press} />}
        </li>
      ))}
    </ul>
  );
}
