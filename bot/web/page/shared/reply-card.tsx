import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Card } from "../../../../core/cards/card.ts";
import type { PageReply, PageRequest } from "../../wire.ts";
import { errorText, sendRequest } from "./api.ts";
import { PlainButton, Spinner } from "./basics.tsx";
import { CardView } from "./card.tsx";
import { say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

interface ReplyProps {
  readonly first: PageRequest;
  readonly look?: string;
  /** Called when one of the card's buttons has been answered. */
  onPressed?(click: string): void;
}

/** A command's card. Its buttons replace it with their own. */
export function ReplyCard({ first, look, onPressed }: ReplyProps): JSX.Element {
  const [pressed, setPressed] = useState<PageRequest>();
  const [unpressed] = useState(first);
  const request = pressed ?? unpressed;
  const [card, setCard] = useState<Card<string>>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const left = new AbortController();
    setFailure(undefined);
    function show({ card, game }: PageReply): void {
      if (game === undefined) setCard(card);
      else location.hash = `race/${game}`;
      if (request.name === "click") onPressed?.(request.click);
    }
    sendRequest(request, show, left.signal).catch(
      (error) => left.signal.aborted || setFailure(errorText(error)),
    );
    return () => left.abort();
  }, [request, onPressed]);
  return (
    <div aria-live="polite">
      {card && (
        <CardView
          card={card}
          look={look}
          onPress={(click) => setPressed({ name: "click", click })}
        />
      )}
      {!card && !failure && <Spinner>{say(WORDS.loading)}</Spinner>}
      {failure && (
        <div class="row">
          <p class="problem">{failure}</p>
          <PlainButton onPress={() => setPressed({ ...request })}>
            {say(WORDS.tryAgain)}
          </PlainButton>
        </div>
      )}
    </div>
  );
}
