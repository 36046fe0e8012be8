import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { NextGame } from "../../wire.ts";
import { getOnce, wholeAddress } from "./api.ts";
import { say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

const LOOK_MS = 2000;

/**
 * Takes someone who is looking at a result along to the game that Play again opens. If that was
 * open before they came, they came for the result, and get a link.
 */
export function NextGameLink({ game }: { game: string }): JSX.Element | null {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    let hadNone = false;
    let isShown = true;
    async function look(): Promise<void> {
      const next = await getOnce<NextGame>(`api/games/${game}/next`).catch(() => undefined);
      if (!next || !isShown) return;
      if (next.address === undefined) hadNone = true;
      else if (hadNone) location.assign(wholeAddress(next.address));
      setAddress(next.address);
    }
    void look();
    const timer = setInterval(() => document.hidden || look(), LOOK_MS);
    return () => {
      isShown = false;
      clearInterval(timer);
    };
  }, [game]);
  return address === undefined ? null : (
    <a class="resume" href={address}>
      {say(WORDS.nextGame)}
    </a>
  );
}
