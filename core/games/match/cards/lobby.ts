import {
  type Block,
  buttons,
  type Card,
  heading,
  type Line,
  note,
  text,
} from "../../../cards/card.ts";
import { clip, count, duration } from "../../../format.ts";
import { bold } from "../../../words/text.ts";
import { stoppedBlocks } from "../../causes.ts";
import { playButton } from "../../race/cards/invitation.ts";
import {
  countdown,
  dotted,
  playerName,
  rivalNames,
  sourceWords,
  type ViewContext,
} from "../../race/cards/pieces.ts";
import { hostOf, presentMembers, type SeenMatch } from "../match.ts";
import { LOBBY_MS } from "../rules.ts";
import { teamsOf } from "../teams.ts";
import { matchButton, nextRoundBlocks } from "./between-rounds.ts";
import { teamName } from "./scoreboard.ts";

export function matchTitle({ rounds, minutes }: Pick<SeenMatch, "rounds" | "minutes">): string {
  return `Match · ${count(rounds, "round")} of ${minutes} min`;
}

export function lobby(match: SeenMatch, at: ViewContext): Card {
  const { closed, phase, racers, ownCourses, rounds, level, friendly } = match;
  const bonus = racers[0] ? `, and beating ${clip(racers[0].name, 64)} 3 more` : "";
  const drawn =
    ownCourses === 0
      ? "Drawn courses"
      : ownCourses === rounds
        ? "The host’s courses"
        : `${ownCourses} of the host’s courses, then drawn ones`;
  const rated = ownCourses < rounds && racers.length > 0 && !friendly;
  return {
    summary: matchTitle(match),
    blocks: [
      heading(matchTitle(match)),
      text(
        `Race ${rivalNames(match)}, on the same course at the same moment. Fewest hops scores 10${bonus}.`,
      ),
      ...memberBlocks(match, at),
      ...(closed
        ? stoppedBlocks(closed)
        : phase.name === "lobby"
          ? gatheringBlocks(match, at)
          : underWayBlocks(match)),
      note(
        dotted(
          drawn,
          level,
          rated ? "drawn rounds are rated" : "friendly",
          sourceWords(match.source),
        ),
      ),
    ],
  };
}

function memberBlocks(match: SeenMatch, at: ViewContext): Block[] {
  const members = presentMembers(match);
  const host = hostOf(match);
  const lines = [...teamsOf(match), undefined].flatMap((team): Line[] => {
    const names = members
      .filter((one) => one.team === team)
      .map(({ player }) => playerName(player, at) + (player === host ? " (host)" : ""));
    const label =
      team !== undefined
        ? teamName(team)
        : match.teams
          ? "To be dealt"
          : count(names.length, "player");
    return names.length > 0 || team !== undefined
      ? [[bold(label), ` · ${names.join(", ") || "nobody yet"}`]]
      : [];
  });
  return lines.length > 0 ? [text(...lines)] : [];
}

function gatheringBlocks(match: SeenMatch, at: ViewContext): Block[] {
  const sides = teamsOf(match).map((team) => matchButton(match, teamName(team), "enter", team + 1));
  const lapses = countdown(match.phase.since + LOBBY_MS, `within ${duration(LOBBY_MS)}`);
  return [
    text([
      `${playerName(hostOf(match) ?? "", at)} presses `,
      bold("Start"),
      " when all are in. The lobby lapses ",
      lapses,
      ".",
    ]),
    buttons(
      { ...matchButton(match, "Join", "enter"), style: "primary" },
      matchButton(match, "Leave", "leave"),
      matchButton(match, "Start", "next"),
    ),
    ...(sides.length > 0 ? [buttons(...sides)] : []),
  ];
}

/** Until a round has a message, the lobby says what is holding up the first. */
function underWayBlocks(match: SeenMatch): Block[] {
  if (match.races.length === 0 && match.phase.name === "break") return nextRoundBlocks(match);
  return [
    text(["It is under way. Press ", bold("Play"), " to join in."]),
    buttons(playButton(match.id), matchButton(match, "Leave", "leave")),
  ];
}
