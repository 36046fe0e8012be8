import type { Block, Button, Card } from "../../../cards/card.ts";
import type { Message } from "../../../cards/message.ts";
import type { Offer } from "../../../cards/offer.ts";
import type { ViewContext } from "../../../cards/pieces.ts";
import type { ReviewedHop } from "../../../graph/review.ts";
import type { Text } from "../../../words/text.ts";
import type { Instant } from "../../events.ts";
import type { Decision } from "../../game-type.ts";
import type { RaceAction } from "../actions.ts";
import type { Deadline } from "../deadlines.ts";
import type { RaceEvent } from "../events.ts";
import type { RaceButton } from "../offers.ts";
import type { Race, Run } from "../race.ts";
import type { ScreenOptions, ScreenParts, SharedScreen } from "../screen.ts";
import type { SeenRace } from "../sealing.ts";

/** Lets all the players steer one run, which `isShared`. It says how, and what they are shown of that. */
export interface Chooser {
  /** The id of that run. */
  readonly runner: string;

  /** Rules first on each action in an open race. Undefined leaves it to the usual rules. */
  decide(race: Race, action: RaceAction, at: Instant): Decision<RaceEvent> | undefined;
  deadlines(race: Race, now: Instant): Deadline[];
  /** The players who had a say in any hop. */
  turnout(race: Race): string[];
  /** For each hop, the titles that were up for it, for the review. */
  candidates(race: Race): string[][];

  /** What is at stake in a race that counts. */
  readonly stake: Text;
  /** The buttons of an open race's board, and the lines above them. */
  offers(race: SeenRace): Offer<RaceButton>[];
  invitation(race: SeenRace): Text[];
  /** For anyone: how the choice of the next hop stands or, at the end, who chose best. */
  status(race: SeenRace, context: ViewContext): Text | undefined;
  /** The channel's hop cards, given the usual card of each hop and the buttons that let someone in. */
  messages(race: SeenRace, cardOf: (hop: number) => Card, waysIn: readonly Button[]): Message[];
  /** How a hop was chosen, in the place of a racer's top five. `remarks` join its small print. */
  choiceBlocks(
    race: SeenRace,
    hop: number,
    review: ReviewedHop | undefined,
    remarks: readonly Text[],
  ): Block[];
  /** For a panel: its player's part in the next hop or, at the end, in the whole run. */
  ownBlocks(race: SeenRace): Block[];
  finishTitle(run: Run): Text;
  screen(race: SeenRace, parts: ScreenParts, options: ScreenOptions): SharedScreen;
}
