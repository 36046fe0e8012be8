import type { MatchEvent, MatchTerms, Planned } from "../../../core/games/match/events.ts";
import type { Match } from "../../../core/games/match/match.ts";
import { MATCH } from "../../../core/games/match/rules.ts";
import { spaceOf } from "../../../core/place.ts";
import type { Runtime } from "../../runtime.ts";
import { type Admission, openGame } from "../open-game.ts";

type MatchOpening = Pick<
  Planned,
  "id" | "place" | "starter" | "hostOnly" | "startsAt" | "call" | "after" | "locale"
>;

/** Opens a match's lobby, with `more` in its log from the first. It sets no money aside: its rounds do. */
export async function startMatch(
  rt: Runtime,
  terms: MatchTerms,
  opening: MatchOpening,
  more: readonly MatchEvent[] = [],
): Promise<Admission<Match>> {
  const { cards } = await rt.spaces.settings(spaceOf(opening.place));
  const { source } = rt.wikis(terms.lang);
  const planned: Planned = { ...terms, ...opening, type: "planned", at: rt.now(), source, cards };
  return openGame(rt, MATCH, planned, {}, more);
}
