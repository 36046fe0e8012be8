import type { JSX } from "preact";
import type { VotePage } from "../../../../core/games/race/modes/together/page.ts";
import { BlockList } from "../shared/card.tsx";

/** A voter's own vote or, for anyone else, how the voting stands. */
export function Ballot({ vote: { ballot, status } }: { vote: VotePage }): JSX.Element | null {
  return status.length > 0 ? (
    <div class="notice ballot" role="status">
      <BlockList blocks={ballot?.blocks ?? [{ type: "text", lines: [status] }]} />
    </div>
  ) : null;
}
