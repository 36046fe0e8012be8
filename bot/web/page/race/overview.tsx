import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RaceView } from "../../wire.ts";
import { wholeAddress } from "../shared/api.ts";
import { PlainButton, type WithChildren } from "../shared/basics.tsx";
import { CardButtons, CardView } from "../shared/card.tsx";
import { CopyButton } from "../shared/copy-button.tsx";
import { say } from "../shared/locale.ts";
import { NamePrompt } from "../shared/name-form.tsx";
import { useShell } from "../shared/shell.tsx";
import { Ballot } from "./ballot.tsx";
import { HopLanes, RunList } from "./lanes.tsx";
import { MapFigure } from "./map.tsx";
import { RACE_PAGE_WORDS as WORDS } from "./words.ts";

/** On a screen this narrow, a finished race is shown one hop at a time unless asked otherwise. */
const NARROW = "(max-width: 56rem)";

/** The race for anyone who is not running in it. */
export function RaceOverview({ view, children }: WithChildren & { view: RaceView }): JSX.Element {
  const { lanes, target, finish, done } = view;
  const { press } = useShell();
  const [chosen, setChosen] = useState(matchMedia(NARROW).matches ? 1 : undefined);
  const result = done ? view.result : undefined;
  const last = Math.max(...lanes.map(({ visits }) => visits.length - 1));
  const steps = result !== undefined && last > 1;
  const hop = steps ? chosen : undefined;
  // The card of their own finish has their review.
  const runs = lanes.map((lane) =>
    finish && lane.who === "you" ? { ...lane, review: undefined } : lane,
  );
  return (
    <div class="stage">
      <div class="card standing">
        <div role="status">{view.result && <h2 class="verdict">{view.result.verdict}</h2>}</div>
        {finish && <CardView card={finish} look="notice own" />}
        {view.vote && <Ballot vote={view.vote} />}
        {view.result?.par && <p>⛳ {view.result.par}</p>}
        <RunList lanes={runs} target={target} isOver={view.result !== undefined} />
        {!finish && result?.key && <p class="note">{result.key}</p>}
        <div class="row">
          <CardButtons buttons={view.buttons} onPress={press} />
          {result && <ReplayButton address={result.replay} />}
        </div>
        {lanes.some(({ who }) => who === "you") && <NamePrompt />}
        {done && children}
      </div>
      {view.share && <ShareLine line={view.share} />}
      <div class="blocks">
        {steps && <HopStepper hop={hop} last={last} onStep={setChosen} />}
        <HopLanes lanes={lanes} hop={hop} />
      </div>
      {result && result.legend.length > 0 && <MapFigure result={result} lanes={lanes} hop={hop} />}
    </div>
  );
}

interface StepperProps {
  /** Undefined while every hop is shown. */
  readonly hop: number | undefined;
  readonly last: number;
  onStep(hop: number | undefined): void;
}

function HopStepper({ hop, last, onStep }: StepperProps): JSX.Element {
  return (
    <div class="row stepper" data-repeats>
      {hop !== undefined && (
        <>
          <PlainButton label={say(WORDS.earlierHop)} onPress={() => onStep(Math.max(1, hop - 1))}>
            ←
          </PlainButton>
          <strong role="status">{say(WORDS.hopOf({ hop, hops: last }))}</strong>
          <PlainButton label={say(WORDS.laterHop)} onPress={() => onStep(Math.min(last, hop + 1))}>
            →
          </PlainButton>
        </>
      )}
      <PlainButton look="chip" onPress={() => onStep(hop === undefined ? 1 : undefined)}>
        {hop === undefined ? say(WORDS.stepThrough) : say(WORDS.showAll)}
      </PlainButton>
    </div>
  );
}

function ShareLine({ line }: { line: string }): JSX.Element {
  return (
    <section class="card spread">
      <div>
        <h2 class="label">{say(WORDS.toShare)}</h2>
        <p class="share">{line}</p>
      </div>
      <CopyButton text={line} done={say(WORDS.shareCopied)} />
    </section>
  );
}

function ReplayButton({ address }: { address: string }): JSX.Element {
  return isSecureContext ? (
    <CopyButton
      text={wholeAddress(address)}
      label={say(WORDS.copyReplay)}
      done={say(WORDS.replayCopied)}
    />
  ) : (
    <a class="button" href={address}>
      {say(WORDS.replay)}
    </a>
  );
}
