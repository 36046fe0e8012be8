import { wordCard } from "../../core/cards/card.ts";
import { matchMessages, roundMessages } from "../../core/games/match/cards/messages.ts";
import type { MatchEvent, Planned } from "../../core/games/match/events.ts";
import { applyToMatch, openMatch } from "../../core/games/match/fold.ts";
import { formatOf } from "../../core/games/match/format.ts";
import { awaitedIn, keptCourseOf, nextCourseOf } from "../../core/games/match/match.ts";
import { decideMatch, type MatchAction } from "../../core/games/match/rules.ts";
import { scoresOf } from "../../core/games/match/scoreboard.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { OPENED, type Tabletop, tabletop } from "./races.ts";

const { at, place, source, cards, racers } = OPENED;
const PLANNED: Planned = {
  type: "planned",
  id: "match1",
  starter: "ann",
  rounds: 3,
  minutes: 3,
  courses: [],
  lang: "en",
  at,
  place,
  source,
  cards,
  racers,
};

/** A match played through the rules alone, as its jobs would, with no Redis. */
export function tabletopMatch(terms: Partial<Planned> = {}) {
  const night = {
    match: openMatch({ ...PLANNED, ...terms }),
    log: [{ ...PLANNED, ...terms }] as MatchEvent[],
    rounds: [] as Tabletop[],
    now: at,
    pass(ms: number) {
      night.now += ms;
      return night.act({ do: "tick" });
    },
    /** Gives the refusal, if there is one. */
    act(action: MatchAction) {
      const decision = decideMatch(night.match, action, night.now);
      if (typeof decision === "string") return decision;
      night.log.push(...decision);
      night.match = decision.reduce(applyToMatch, night.match);
      return undefined;
    },
    advance: (by = "ann", ratings = new Map<string, number>()) =>
      night.act({ do: "advance", by, admin: false, after: night.match.races.length, ratings }),
    openRound() {
      const { id, played, races, rounds, racers } = night.match;
      const awaited = awaitedIn(night.match);
      const of = formatOf(night.match).hasFixedLength ? rounds : undefined;
      const game = tabletop({
        id: `round${races.length}`,
        at: night.now,
        kind: "round",
        starter: undefined,
        cards: "thread",
        racers,
        course: { ...OPENED.course, hopLimit: 12, ...nextCourseOf(night.match) },
        round: { match: id, number: played.length + 1, of, limitMs: 180_000, awaited },
      });
      night.rounds.push(game);
      night.act({ do: "open-round", race: game.race.id, awaited });
      game.act({ do: "announce" });
      return game;
    },
    /** Lets a round's clock run out, and tells the match. */
    endRound(game: Tabletop) {
      game.pass(180_000);
      game.act({ do: "settle" });
      night.now = game.now;
      night.act({
        do: "end-round",
        race: game.race.id,
        scores: scoresOf(game.race),
        cause: game.race.closed?.cause,
        kept: keptCourseOf(game.race),
      });
    },
    /** Plays a whole round. Each runner in turn takes so many hops, or with 0 gives up after one. */
    playRound(hops: Record<string, number>) {
      if (night.match.phase.name !== "opening") night.advance();
      const game = night.openRound();
      for (const player of awaitedIn(night.match)) if (player in hops) game.join(player);
      for (const [runner, n] of Object.entries(hops)) {
        game.pass(100);
        game.run(runner, ...Array.from({ length: (n || 2) - 1 }, (_, i) => `P${i}`));
        if (n > 0) game.run(runner, game.race.course.target);
        else game.act({ do: "give-up", runner });
      }
      night.endRound(game);
      return game;
    },
    /** Everything that the channel holds. */
    messages(names: Map<string, string>, users = new Map<string, string>(), locale = ENGLISH) {
      const context = { names, users };
      const [lobby, ...podium] = matchMessages(night.match, { names, users });
      return [
        lobby,
        ...night.rounds.flatMap(({ race }) => roundMessages(night.match, race, context)),
        ...podium,
      ].map((message) => ({ ...message, card: wordCard(message.card, locale) }));
    },
  };
  return night;
}
