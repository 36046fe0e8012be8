import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Line } from "../../../../core/cards/card.ts";
import { Dialog, PlainButton } from "../shared/basics.tsx";
import { BlockList } from "../shared/card.tsx";
import { say } from "../shared/locale.ts";
import { PAGE_WORDS } from "../shared/words.ts";
import { RACE_PAGE_WORDS as WORDS } from "./words.ts";

interface ClueProps {
  readonly clue: Line<string>;
}

export function Clue({ clue }: ClueProps): JSX.Element {
  return (
    <section class="notice clue" aria-label={say(WORDS.clue)}>
      <BlockList blocks={[{ type: "text", lines: [clue] }]} />
    </section>
  );
}

/** For the bar that stays in view, which has no room for the clue itself. */
export function ClueButton({ clue }: ClueProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <PlainButton look="chip" onPress={() => setOpen(true)}>
        🧩 {say(WORDS.clue)}
      </PlainButton>
      {isOpen && (
        <Dialog label={say(WORDS.clue)} onClose={close}>
          <div class="blocks">
            <Clue clue={clue} />
            <PlainButton onPress={close}>{say(PAGE_WORDS.close)}</PlainButton>
          </div>
        </Dialog>
      )}
    </>
  );
}
