import { type Block, buttons, type Card, card, heading, note, text } from "../../../cards/card.ts";
import {
  countdown,
  mention,
  playerName,
  racerName,
  rivalNames,
  type ViewContext,
} from "../../../cards/pieces.ts";
import { CARD_WORDS } from "../../../cards/words.ts";
import { sourceText } from "../../../wiki/credit.ts";
import { durationText, listOf } from "../../../words/quantities.ts";
import { bold, dotted, joined, sentences, type Text } from "../../../words/text.ts";
import { stoppedBlock } from "../../causes.ts";
import { BEST_POINTS, BONUS_POINTS } from "../../race/places.ts";
import { RACE_WORDS, STAKE_WORDS } from "../../race/words.ts";
import { GRACE_MS, LOBBY_MS } from "../deadlines.ts";
import type { MatchTerms } from "../events.ts";
import { formatOf } from "../format.ts";
import { WINS_NEEDED } from "../knockout/rules.ts";
import { KNOCKOUT_WORDS } from "../knockout/words.ts";
import { presentMembers } from "../match.ts";
import { isTeam, matchButton, matchButtons, type PresentedMatch } from "../present.ts";

import { teamsOf } from "../teams.ts";
import { MATCH_BUTTON_WORDS as LABELS, MATCH_WORDS as WORDS } from "../words.ts";
import { modeText, nextRoundText } from "./round.ts";
import { teamName } from "./scoreboard.ts";

/** Discord notifies at most this many a message, and so many names still fit in one. */
const MOST_NAMED = 100;

export function matchTitle(match: Pick<PresentedMatch, "rounds" | "minutes">): Text {
  const { rounds, minutes } = match;
  return rounds ? WORDS.title({ rounds, minutes }) : KNOCKOUT_WORDS.title({ minutes });
}

/** The title of a match that may have no log yet. */
export function termsTitle(terms: MatchTerms): Text {
  const rounds = formatOf(terms).hasFixedLength ? terms.rounds : undefined;
  return matchTitle({ ...terms, rounds });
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

export function rulesText({ entrants, draw, mode }: PresentedMatch): Text {
  const [first] = entrants;
  const intro = sentences(
    WORDS.intro({ rivals: rivalNames(entrants) }),
    mode === "mix" ? WORDS.mix : mode && modeText(mode),
  );
  if (draw) return sentences(intro, KNOCKOUT_WORDS.rules({ wins: WINS_NEEDED }));
  const rival = first && { rival: racerName(first.name), bonus: BONUS_POINTS };
  // Where hops do not decide every round, the scale cannot be told in hops.
  if (mode === "mix" || mode === "speed")
    return sentences(intro, WORDS.best({ best: BEST_POINTS }), rival && WORDS.bonusAhead(rival));
  return sentences(intro, WORDS.scale({ best: BEST_POINTS }), rival && WORDS.bonus(rival));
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
    if (names.length > 0) return [dotted(label, listOf(names, "narrow"))];
    return team === undefined ? [] : [dotted(label, WORDS.nobodyYet)];
  });
  const hosts = members.filter(({ hostOnly }) => hostOnly);
  return [...sides, ...hosts.map(({ player }) => WORDS.hosting({ name: named(player) }))];
}

export function gatheringText(match: PresentedMatch, context: ViewContext): Text {
  if (match.startsAt !== undefined) return startText(match);
  return WORDS.gathering({
    host: playerName(match.host ?? "", context),
    start: bold(LABELS.start),
    when: countdown(match.dueAt, CARD_WORDS.within({ time: durationText(LOBBY_MS) })),
  });
}

/** When a match that starts by itself will do so. With too few players, that time may go by. */
function startText({ startsAt = 0, dueAt, playersNeeded: players }: PresentedMatch): Text {
  const join = bold(LABELS.join);
  if (players === 0) return WORDS.startsItself({ join, when: countdown(dueAt, WORDS.shortly) });
  const when = countdown(Math.max(startsAt, dueAt - GRACE_MS), WORDS.shortly);
  return WORDS.startsWithPlayers({ join, when, players });
}

/** Mentions the host's role, and those who asked to be called and have yet to join. */
function callLine({ call, members }: PresentedMatch, context: ViewContext): Text | false {
  const called = (call?.players ?? [])
    .filter((player) => !members.has(player) && context.users?.has(player))
    .slice(0, Math.max(0, MOST_NAMED - members.size))
    .map((player) => mention(player, context));
  const role = call?.role ? [{ text: "@…", role: call.role }] : [];
  return role.length + called.length > 0 && joined(" ", ["🔔", ...role, ...called]);
}

function gatheringBlocks(match: PresentedMatch, context: ViewContext): Block[] {
  const row = (teams: boolean): Block =>
    buttons(
      ...matchButtons(
        match,
        match.offers.filter(({ name }) => isTeam(name) === teams),
      ),
    );
  return [text(gatheringText(match, context), callLine(match, context)), row(false), row(true)];
}

function laterBlocks(match: PresentedMatch): (Block | false)[] {
  if (match.stage === "over") return [stoppedBlock(match.closed)];
  // Until a round has a message, the lobby says what is holding up the first.
  if (match.stage === "paused" && match.races.length === 0)
    return [text(nextRoundText(match)), buttons(...matchButtons(match, match.offers))];
  const underWay = match.takesEntries ? WORDS.underWay : KNOCKOUT_WORDS.underWay;
  return [text(underWay({ play: bold(LABELS.play) })), buttons(matchButton(match, "play"))];
}
