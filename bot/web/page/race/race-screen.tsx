import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { RaceView } from "../../wire.ts";
import { PlainButton, toTop, useTabTitle, type WithChildren } from "../shared/basics.tsx";
import { CardButtons, CardView, verbOf } from "../shared/card.tsx";
import { HostTools } from "../shared/guests.tsx";
import { Isolate, Unlinked, Words } from "../shared/isolate.tsx";
import { say } from "../shared/locale.ts";
import { useShell } from "../shared/shell.tsx";
import { PAGE_WORDS } from "../shared/words.ts";
import { Clue } from "./clue.tsx";
import { HopLanes, RunnerList } from "./lanes.tsx";
import { RaceOverview } from "./overview.tsx";
import { PlayerPanel } from "./panel.tsx";
import { useRun } from "./use-run.ts";
import { RACE_PAGE_WORDS as WORDS } from "./words.ts";

interface RaceProps extends WithChildren {
  readonly view: RaceView;
}

/** One screen for watching, playing and replaying. Its children follow the result. */
export function RaceScreen({ view: streamed, children }: RaceProps): JSX.Element {
  const run = useRun(streamed);
  const { view } = run;
  const { game, title, description, terms, notices, clock, hop, lanes } = view;
  const { send, press } = useShell();
  const isPlaying = hop !== undefined;
  useLayoutEffect(toTop, [isPlaying]);
  useTabTitle(title);
  // A player's clock is in the bar that stays in view.
  const ticking = hop || clock.length === 0 ? [] : [{ type: "text", lines: clock } as const];
  // The header has its own Cancel.
  const buttons = view.buttons.filter(
    (one) => !(view.canCancel && "click" in one && verbOf(one.click) === "cancel"),
  );
  const blocks = [...notices.blocks, ...ticking];
  return (
    <div class={hop ? "game playing" : "game"}>
      <header class="course">
        <div>
          <h1>
            <Words>{title}</Words>
          </h1>
          {description !== "" && (
            <p class="lede">
              <Isolate words={description} />
            </p>
          )}
          {(!hop || hop.number === 1) && <p class="note">{terms}</p>}
        </div>
        <div class="row">
          {hop && <CardButtons buttons={buttons} onPress={press} />}
          <HostTools game={game} view={view} />
          {view.canCancel && (
            <PlainButton onPress={() => send({ name: "cancel", game })}>
              {say(PAGE_WORDS.cancel)}
            </PlainButton>
          )}
        </div>
      </header>
      {view.clue && <Clue clue={view.clue} />}
      <div role="status">
        {blocks.length > 0 && <CardView card={{ ...notices, blocks }} look="notice" />}
      </div>
      {hop ? (
        <div class="stage">
          <PlayerPanel run={run} hop={hop} />
          <Beside>
            <RunnerList lanes={lanes} />
            <HopLanes lanes={lanes} />
          </Beside>
        </div>
      ) : (
        <RaceOverview view={{ ...view, buttons }}>{children}</RaceOverview>
      )}
    </div>
  );
}

/** It scrolls by itself, so the keyboard must be able to reach it. */
function Beside({ children }: WithChildren): JSX.Element {
  const reachable = { tabIndex: 0 };
  return (
    <aside class="beside" aria-label={say(WORDS.soFar)} {...reachable}>
      <Unlinked.Provider value={true}>{children}</Unlinked.Provider>
    </aside>
  );
}
