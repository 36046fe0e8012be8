import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Card, plain } from "../../../../core/cards/card.ts";
import { Dialog } from "../shared/basics.tsx";
import { CardButtons, CardView, verbOf } from "../shared/card.tsx";
import { Words } from "../shared/isolate.tsx";
import { say } from "../shared/locale.ts";
import { useShell } from "../shared/shell.tsx";
import { RACE_PAGE_WORDS as WORDS } from "./words.ts";

// What a running player is told when a page is slow or will not load, or when they have gone quiet.

/** Nearly every page comes sooner, and a dialog that flashed by would only take the focus. */
const SLOW_MS = 800;

interface WaitProps {
  readonly card: Card<string>;
  onPress(click: string): void;
}

export function SlowLoad({ card, onPress }: WaitProps): JSX.Element | null {
  const [isClosed, setClosed] = useState(false);
  // A chat needs a button to look again. Here the article comes by itself.
  const buttons = card.blocks
    .flatMap((block) => (block.type === "buttons" ? block.buttons : []))
    .filter((button) => "click" in button && verbOf(button.click) !== "stay");
  return useLasting(!isClosed, SLOW_MS) ? (
    <Dialog label={card.summary} onClose={() => setClosed(true)}>
      <div class="blocks">
        <strong>
          <Words>{card.summary}</Words>
        </strong>
        <p>{say(WORDS.slowPage)}</p>
        <div class="row">
          <CardButtons buttons={buttons} onPress={onPress} />
        </div>
      </div>
    </Dialog>
  ) : null;
}

/** A warning with a button stays until it is answered. Any other is said in passing, until the next move. */
export function Warnings({
  card,
  isMoving,
  onPress,
}: WaitProps & { isMoving: boolean }): JSX.Element {
  const { toast } = useShell();
  const lasting = card.blocks.findLastIndex(({ type }) => type === "buttons") + 1;
  const passing = card.blocks
    .slice(lasting)
    .flatMap((block) => (block.type === "text" ? block.lines.map(plain) : []))
    .join(" ");
  useEffect(
    () => (passing === "" || isMoving ? undefined : toast(passing)),
    [passing, isMoving, toast],
  );
  const shown = { ...card, blocks: card.blocks.slice(0, lasting) };
  return (
    <div role="alert">
      {lasting > 0 && <CardView card={shown} look="notice" onPress={onPress} />}
    </div>
  );
}

/** Whether something has been so for at least `ms`. */
export function useLasting(isSo: boolean, ms: number): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = isSo ? setTimeout(() => setLasted(true), ms) : undefined;
    return () => clearTimeout(timer);
  }, [isSo, ms]);
  return isSo && hasLasted;
}
