import { type Button, buttons, type Card, card, note, text } from "../../../cards/card.ts";
import { bold, sentences, type Text } from "../../../words/text.ts";
import { raceButton } from "../../race/offers.ts";
import { KNOCKOUT_WORDS } from "../knockout/words.ts";
import { isAwaited, isContender } from "../match.ts";
import { type MatchButton, matchButton, matchButtons, type PresentedMatch } from "../present.ts";
import { MATCH_BUTTON_WORDS as LABELS, MATCH_WORDS as WORDS } from "../words.ts";
import { nextRoundText } from "./round.ts";
import { teamName } from "./scoreboard.ts";

// What a member is told in private: how they stand, and what comes next.

interface Interlude {
  /** They came after the running round had shown a hop. */
  readonly isLate?: boolean;
  /** The ways to go on somewhere else. */
  readonly exits?: readonly Button[];
}

/** A member's panel while they have no round to run. */
export function betweenRounds(match: PresentedMatch, { isLate, exits = [] }: Interlude = {}): Card {
  const role = roleText(match);
  const last = match.played.at(-1);
  return card(
    role,
    text(sentences(bold(role), !match.draw && ownStandingText(match))),
    text(sentences(isLate && lateText(match), waitingText(match))),
    offers(match, "hostOnly") && note(WORDS.mayHostOnly({ button: bold(LABELS.hostOnly) })),
    buttons(...matchButtons(match, match.ownOffers)),
    buttons(
      playButton(match),
      last && { ...raceButton({ id: last.race }, "details"), label: LABELS.previousRound },
      ...exits,
    ),
  );
}

/** Play, for someone who has rounds to come. */
export function playButton(match: PresentedMatch): Button | false {
  const { stage, member, isLastRound, takesEntries } = match;
  const mayPlay = member ? isContender(member) : takesEntries;
  return mayPlay && stage !== "lobby" && !isLastRound && matchButton(match, "play");
}

/** For a member who came after the running round had shown a hop. */
export function lateText({ isLastRound }: PresentedMatch): Text {
  return isLastRound ? WORDS.tooLateToScore : WORDS.nextRoundScores;
}

function offers({ ownOffers }: PresentedMatch, button: MatchButton): boolean {
  return ownOffers.some(({ name }) => name === button);
}

function roleText({ member }: PresentedMatch): Text {
  if (member?.hostOnly) return WORDS.youAreHosting;
  if (member?.outIn) return KNOCKOUT_WORDS.youAreOut({ round: member.outIn });
  if (member?.team === undefined) return WORDS.youAreIn;
  return WORDS.youAreInTeam({ team: teamName(member.team) });
}

/** What comes next, and what the viewer must do to be in it. */
export function waitingText(match: PresentedMatch, { onPage = false } = {}): Text {
  const { member, stage, isLastRound, draw } = match;
  const isStarter = stage === "lobby" && match.startsAt === undefined && offers(match, "start");
  const next = isStarter ? WORDS.youStart({ start: bold(LABELS.start) }) : nextRoundText(match);
  if (member ? member.outIn : !match.takesEntries)
    return stage === "paused" ? next : KNOCKOUT_WORDS.follow;
  if (member?.hostOnly || isLastRound || stage === "paused") return next;
  if (!member || !isAwaited(member)) {
    const play = bold(LABELS.play);
    // A chat does not redraw their panel, so a countdown on it would run into the past.
    if (member && !onPage && (stage === "break" || stage === "opening"))
      return WORDS.pressPlayToReturn({ play });
    return sentences(next, WORDS.pressPlay({ play }));
  }
  return sentences(
    next,
    draw && stage === "round" ? KNOCKOUT_WORDS.opensIfThrough : WORDS.opensHere,
  );
}

/** The viewer's points and place or, where people go out, whether they have. */
export function ownStandingText(match: PresentedMatch): Text | false {
  const { own, played, players, stage, draw } = match;
  if (!own || played.length === 0) return false;
  if (own.outIn) return bold(KNOCKOUT_WORDS.youAreOut({ round: own.outIn }));
  if (draw) return stage !== "over" && bold(KNOCKOUT_WORDS.youAreStillIn);
  const playedLast = played.at(-1)?.scores.some(({ runner }) => runner === own.runner);
  const side = match.standings.find(({ runner, team }) => !runner && team === own.team);
  return sentences(
    playedLast &&
      stage !== "round" &&
      played.length > 1 &&
      WORDS.yourRound({ round: played.length, points: own.gained }),
    side
      ? WORDS.yourTeam({
          points: own.points,
          team: teamName(side.team ?? 0),
          place: side.place,
          of: match.standings.length,
        })
      : WORDS.yourTotal({ points: own.points, place: own.place, of: players.length }),
  );
}
