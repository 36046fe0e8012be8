import { buttons, type Card, card, text } from "../../../../cards/card.ts";
import type { Message } from "../../../../cards/message.ts";
import type { ViewContext } from "../../../../cards/pieces.ts";
import { hopCard } from "../../cards/hop-card.ts";
import { raceButton } from "../../offers.ts";
import type { PresentedRace } from "../../present.ts";
import { HOP_WORDS } from "../../words.ts";
import { hasOwnCard, voteInvitation, voteStatus } from "./cards.ts";
import type { OpenHop } from "./seen-poll.ts";

/** A card for each hop that has closed, and one that calls for votes on the next and turns into its card. */
export function voteMessages(race: PresentedRace, context: ViewContext): Message[] {
  const { open } = race.poll ?? {};
  const made = Math.max(...race.runs.map(({ hops }) => hops.length));
  const closed = Array.from({ length: made }, (_, i) => ({
    key: `hop-${i + 1}`,
    card: hopCard(race, i + 1, race.runs, context),
  }));
  if (!open || !hasOwnCard(race, open)) return closed;
  return [...closed, { key: `hop-${open.hop}`, card: callForVotes(race, open), canWait: true }];
}

function callForVotes(race: PresentedRace, open: OpenHop): Card {
  return card(
    HOP_WORDS.hop({ hop: open.hop }),
    text(voteInvitation(open), voteStatus(open)),
    buttons(raceButton(race, "vote")),
  );
}
