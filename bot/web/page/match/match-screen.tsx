import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { MatchView, ScoreRow } from "../../wire.ts";
import { RaceScreen } from "../race/race-screen.tsx";
import { useTabTitle, type WithChildren } from "../shared/basics.tsx";
import { BlockList } from "../shared/card.tsx";
import { HostTools } from "../shared/guests.tsx";
import { Isolate, WhoTag, Words } from "../shared/isolate.tsx";
import { say } from "../shared/locale.ts";
import { NamePrompt } from "../shared/name-form.tsx";
import { NextGameLink } from "../shared/next-game.tsx";
import { useShell } from "../shared/shell.tsx";
import { MATCH_PAGE_WORDS as WORDS } from "./words.ts";

const MEDALS = ["🥇", "🥈", "🥉"];

/** A match: its lobby, a round being played, the scores between rounds, and the podium. */
export function MatchScreen({ view, children }: WithChildren & { view: MatchView }): JSX.Element {
  const { round, stage, play } = view;
  const isRunning = round?.hop !== undefined;
  const { press } = useShell();
  // Each round opens by itself, which costs nothing: with no move there is no result.
  useEffect(() => {
    if (play) press(play);
  }, [play, round?.game, press]);
  return (
    <div class={isRunning ? undefined : stage === "lobby" ? "match lobby" : "match"}>
      {!isRunning && <MatchState view={view}>{view.done && children}</MatchState>}
      {round && <RaceScreen key={round.game} view={round} />}
    </div>
  );
}

function MatchState({ view, children }: WithChildren & { view: MatchView }): JSX.Element {
  const { game, title, stage, card, guests, replays } = view;
  const { press } = useShell();
  useTabTitle(title);
  return (
    <>
      <header class="course">
        <h1>{title}</h1>
        <div class="row">
          <HostTools game={game} view={view} />
        </div>
      </header>
      <div class="card blocks">
        {stage === "over" && <NextGameLink game={game} />}
        <div class="blocks" aria-live="polite">
          <BlockList blocks={card.blocks.slice(0, 1)} />
        </div>
        {stage !== "lobby" && view.round && <Scores view={view} />}
        <BlockList blocks={card.blocks.slice(1)} onPress={press} />
        {stage === "over" && replays.length > 0 && (
          <nav class="row" aria-label={say(WORDS.replays)}>
            <span class="label">{say(WORDS.replays)}</span>
            {replays.map((address, i) => (
              <a key={address} class="button chip" href={address}>
                {say(WORDS.round({ round: i + 1 }))}
              </a>
            ))}
          </nav>
        )}
        {stage === "lobby" && guests && !guests.link && (
          <p class="note">{say(WORDS.inviteFirst)}</p>
        )}
        {stage === "lobby" && <NamePrompt />}
        {children}
      </div>
    </>
  );
}

function Scores({ view }: { view: MatchView }): JSX.Element {
  const { scores, played } = view;
  const isOver = view.stage === "over";
  const most = Math.max(1, ...scores.map(({ points }) => points));
  const drawRow = ({
    place,
    name,
    who,
    team,
    out,
    points,
    gained,
    wins,
    members,
  }: ScoreRow): JSX.Element => (
    <tr class={who} data-team={team} style={{ "--value": String(points / most) }}>
      <td>{played > 0 && ((isOver && points > 0 && MEDALS[(place ?? 0) - 1]) || place)}</td>
      <th scope="row">
        <Isolate words={name} /> <WhoTag who={who} />
        {members.length > 0 && (
          <p class="note">
            <Words>{members.join(" · ")}</Words>
          </p>
        )}
      </th>
      <td class="note">
        {out ??
          (isOver
            ? wins > 0 && say(WORDS.roundsWon({ rounds: wins }))
            : gained > 0 && `+${gained}`)}
      </td>
      <td class="points">{points}</td>
    </tr>
  );
  return (
    <table class="scores">
      <caption class="label">
        {say(played > 0 ? WORDS.pointsAfter({ played }) : WORDS.points)}
      </caption>
      <tbody>{scores.map(drawRow)}</tbody>
    </table>
  );
}
