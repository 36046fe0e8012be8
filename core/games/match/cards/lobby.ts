import { type Block, buttons, type Card, card, heading, note, text } from "../../../cards/card.ts";
import {
  countdown,
  playerName,
  racerName,
  rivalNames,
  sourceText,
  type ViewContext,
} from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { durationText } from "../../../words/quantities.ts";
import { bold, dotted, joined, sentences, type Text } from "../../../words/text.ts";
import { stoppedBlock } from "../../causes.ts";
import { BEST_POINTS, BONUS_POINTS } from "../../race/places.ts";
import { RACE_WORDS, STAKE_WORDS } from "../../race/words.ts";
import { type Match, presentMembers } from "../match.ts";
import { isTeam, matchButton, matchButtons, type PresentedMatch } from "../present.ts";
import { LOBBY_MS } from "../rules.ts";
import { teamsOf } from "../teams.ts";
import { MATCH_BUTTON_WORDS as LABELS, MATCH_WORDS as WORDS } from "../words.ts";
import { nextRoundText } from "./round.ts";
import { teamName } from "./scoreboard.ts";

export function matchTitle(match: Pick<Match, "rounds" | "minutes">): Text {
  return WORDS.title({ rounds: match.rounds, minutes: match.minutes });
}

/** A match's first message. */
export function lobby(match: PresentedMatch, context: ViewContext): Card {
  return card(
    matchTitle(match),
    heading(matchTitle(match)),
    text(rulesText(match)),
    text(...memberLines(match, context)),
    ...(match.stage === "lobby" ? gatheringBlocks(match, context) : laterBlocks(match)),
    note(matchTerms(match)),
  );
}

export function rulesText({ entrants }: PresentedMatch): Text {
  const [first] = entrants;
  return sentences(
    WORDS.intro({ rivals: rivalNames(entrants) }),
    WORDS.scale({ best: BEST_POINTS }),
    first && WORDS.bonus({ rival: racerName(first.name), bonus: BONUS_POINTS }),
  );
}

export function matchTerms({ forFunBecause, ownCourses, level, source }: PresentedMatch): Text {
  return dotted(
    STAKE_WORDS[forFunBecause ?? "counts"],
    !forFunBecause && ownCourses > 0 && WORDS.ownCourses({ own: ownCourses }),
    level && RACE_WORDS.level({ level }),
    sourceText(source),
  );
}

export function memberLines(match: PresentedMatch, context: ViewContext): Text[] {
  const members = presentMembers(match);
  const named = (player: string): Text => playerName(player, context);
  const sides = [...teamsOf(match), undefined].flatMap((team): Text[] => {
    const names = members
      .filter((one) => one.team === team && !one.hostOnly)
      .map(({ player }) =>
        player === match.host ? WORDS.host({ name: named(player) }) : named(player),
      );
    const unsided = match.teams ? WORDS.noTeam : CARD_WORDS.players({ players: names.length });
    const label = bold(team === undefined ? unsided : teamName(team));
    if (names.length > 0) return [dotted(label, joined(", ", names))];
    return team === undefined ? [] : [dotted(label, WORDS.nobodyYet)];
  });
  const hosts = members.filter(({ hostOnly }) => hostOnly);
  return [...sides, ...hosts.map(({ player }) => WORDS.hosting({ name: named(player) }))];
}

export function gatheringText(match: PresentedMatch, context: ViewContext): Text {
  return WORDS.gathering({
    host: playerName(match.host ?? "", context),
    start: bold(LABELS.start),
    when: countdown(match.dueAt, CARD_WORDS.within({ time: durationText(LOBBY_MS) })),
  });
}

function gatheringBlocks(match: PresentedMatch, context: ViewContext): Block[] {
  const row = (teams: boolean): Block =>
    buttons(
      ...matchButtons(
        match,
        match.offers.filter(({ name }) => isTeam(name) === teams),
      ),
    );
  return [text(gatheringText(match, context)), row(false), row(true)];
}

function laterBlocks(match: PresentedMatch): (Block | false)[] {
  if (match.stage === "over") return [stoppedBlock(match.closed)];
  // Until a round has a message, the lobby says what is holding up the first.
  if (match.stage === "paused" && match.races.length === 0)
    return [text(nextRoundText(match)), buttons(...matchButtons(match, match.offers))];
  return [text(WORDS.underWay({ play: bold(LABELS.play) })), buttons(matchButton(match, "play"))];
}
