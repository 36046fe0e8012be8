import type { JSX } from "preact";
import type { ScreenRow, SharedScreen } from "../../wire.ts";
import { wholeAddress } from "../shared/api.ts";
import { useTabTitle, type WithChildren } from "../shared/basics.tsx";
import { BlockList } from "../shared/card.tsx";
import { clockFace, Isolate, useSecondsUntil, Words } from "../shared/isolate.tsx";
import { say } from "../shared/locale.ts";
import { QrCode } from "./qr-code.tsx";
import { SCREEN_WORDS as WORDS } from "./words.ts";

const MOST_COLUMNS = 5;
const URGENT_SECONDS = 20;

/** A game for a projector or a call. It fills the window, and never scrolls. Children take the players' place. */
export function SharedScreenView({
  screen,
  children,
}: WithChildren & { screen: SharedScreen }): JSX.Element {
  const { heading, lede, leaders, clock, news, players, invite } = screen;
  useTabTitle(heading);
  const columns = Math.min(MOST_COLUMNS, Math.max(2, Math.ceil(Math.sqrt(players.length / 2))));
  const grid = { "--columns": columns, "--rows": Math.ceil(players.length / columns) || 1 };
  return (
    <div class="screen">
      <h1>
        <Words>{heading}</Words>
      </h1>
      {leaders.length > 0 ? (
        <ol class="leaders" aria-label={say(WORDS.leaders)}>
          {leaders.map(drawRow)}
        </ol>
      ) : (
        <p class="lede">
          <Isolate words={lede} />
        </p>
      )}
      <div class="corner">
        {clock && <Clock {...clock} />}
        {invite && (
          <figure>
            <QrCode text={wholeAddress(invite)} label={say(WORDS.scan)} />
            <figcaption>{say(WORDS.scan)}</figcaption>
          </figure>
        )}
      </div>
      <div class="news" role="status">
        <BlockList blocks={[{ type: "text", lines: news }]} />
      </div>
      {children || (
        <ul class="roster" style={grid} aria-label={say(WORDS.players)}>
          {players.map(drawRow)}
        </ul>
      )}
    </div>
  );
}

function drawRow({ name, team, mark, figure, progress, isOut }: ScreenRow): JSX.Element {
  return (
    <li class={isOut ? "out" : undefined} data-team={team} style={{ "--value": String(progress) }}>
      {mark && <span class="medal">{mark}</span>}
      <Isolate words={name} />
      <span class="figure">{figure}</span>
    </li>
  );
}

function Clock({ at, until }: NonNullable<SharedScreen["clock"]>): JSX.Element {
  const seconds = Math.max(0, useSecondsUntil(at));
  return (
    <figure class={until === "end" && seconds <= URGENT_SECONDS ? "urgent" : undefined}>
      <figcaption>{say(WORDS[until])}</figcaption>
      <p role="timer">{clockFace(seconds)}</p>
    </figure>
  );
}
