import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Dialog, PlainButton } from "../shared/basics.tsx";
import { say } from "../shared/locale.ts";
import { RACE_PAGE_WORDS as WORDS } from "./words.ts";

const SPARE_ENTRY = "running";

/**
 * A phone's own Back would leave the race. So a run keeps a spare entry in the history, at the same
 * address, and when Back takes that away the player is asked. `goBack` is unset at the start.
 */
export function BrowserBack({ goBack }: { goBack: (() => void) | undefined }): JSX.Element | null {
  const [isAsking, setAsking] = useState(false);
  useLayoutEffect(() => {
    const { href } = location;
    function ask(): void {
      if (location.href !== href || history.state === SPARE_ENTRY) return;
      history.pushState(SPARE_ENTRY, "");
      setAsking(true);
    }
    if (history.state !== SPARE_ENTRY) history.pushState(SPARE_ENTRY, "");
    addEventListener("popstate", ask);
    return () => removeEventListener("popstate", ask);
  }, []);

  const close = (): void => setAsking(false);
  function confirm(): void {
    close();
    goBack?.();
  }
  return isAsking ? (
    <Dialog label={say(WORDS.stillRacing)} onClose={close}>
      <div class="blocks">
        <h2>{say(WORDS.stillRacing)}</h2>
        <p>{say(goBack ? WORDS.backCosts : WORDS.noWayBack)}</p>
        <div class="row">
          <PlainButton look="primary" onPress={close}>
            {say(WORDS.stay)}
          </PlainButton>
          {goBack && <PlainButton onPress={confirm}>{say(WORDS.goBack)}</PlainButton>}
        </div>
      </div>
    </Dialog>
  ) : null;
}
