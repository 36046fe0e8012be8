import { wordCard } from "../../core/cards/card.ts";
import { huntCard, pageCard } from "../../core/games/hunt/cards.ts";
import type { Hunt } from "../../core/games/hunt/rules.ts";
import { seenHunt } from "../../core/games/hunt/view.ts";
import type { HuntView } from "../web/view.ts";
import type { Audience } from "../web/viewer.ts";

/** A hunt as the web page shows it to a player, or to a visitor who has yet to play. */
export function huntViewOf(hunt: Hunt, { player, locale }: Audience): HuntView {
  const seen = seenHunt(hunt, player);
  return {
    type: "hunt",
    game: hunt.id,
    board: wordCard(huntCard(seen), locale),
    pages: seen.pages.map((page) => wordCard(pageCard(seen, page), locale)),
    canCancel: seen.canCancel,
    done: seen.stage.is !== "reading",
  };
}
