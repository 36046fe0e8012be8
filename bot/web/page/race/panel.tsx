import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { HopView } from "../../wire.ts";
import { PlainButton, Spinner } from "../shared/basics.tsx";
import { BlockList, CardButtons, verbOf } from "../shared/card.tsx";
import { Isolate } from "../shared/isolate.tsx";
import { say } from "../shared/locale.ts";
import { useShell } from "../shared/shell.tsx";
import { ArticleSections } from "./article/article.tsx";
import { Contents } from "./article/contents.tsx";
import { LinkFilter } from "./article/link-filter.tsx";
import { Ballot } from "./ballot.tsx";
import { BrowserBack } from "./browser-back.tsx";
import { ClueButton } from "./clue.tsx";
import { useReadingPosition } from "./reading-position.ts";
import { type LiveRun, type OpenArticle, useArticle } from "./use-run.ts";
import { SlowLoad, useLasting, Warnings } from "./waits.tsx";
import { RACE_PAGE_WORDS as WORDS } from "./words.ts";

/** Dimming paints the whole article again, which would only delay a quick hop. */
const DIM_AFTER_MS = 200;

interface PanelProps {
  readonly run: LiveRun;
  readonly hop: HopView;
}

/** The article that a player stands on, with any wait over it. */
export function PlayerPanel({ run, hop }: PanelProps): JSX.Element {
  const open = useArticle(run, hop);
  const back = hop.buttons
    .flatMap((one) => ("click" in one ? one.click : []))
    .find((click) => verbOf(click) === "back");
  const { dismiss } = useShell();
  // "Give up?" means nothing once the run is over.
  useLayoutEffect(() => dismiss, [dismiss]);
  return (
    <>
      {open ? (
        <HopPage key={open.hop.number} run={run} hop={hop} open={open} />
      ) : (
        <Spinner>{say(WORDS.opening)}</Spinner>
      )}
      {hop.loading && <SlowLoad card={hop.loading} onPress={run.move} />}
      <BrowserBack goBack={back === undefined ? undefined : () => run.move(back)} />
    </>
  );
}

function HopPage({ run, hop, open }: PanelProps & { open: OpenArticle }): JSX.Element {
  const { view, move } = run;
  const ref = useRef<HTMLElement>(null);
  const [wantsWhole, setWantsWhole] = useState(false);
  const article = (wantsWhole && open.whole) || open.article;
  const { number, limit, pick, toTarget, buttons, smallPrint } = open.hop;
  const [winning] = toTarget;
  const isLeft = hop.number !== number;
  const isBusy = useLasting(run.isMoving || isLeft || hop.loading !== undefined, DIM_AFTER_MS);
  const follow = (link: number): void => void (isLeft || move(pick, link));
  const resumes = useReadingPosition(ref, view, open.hop);
  // The target's button is not given the focus, or Space would press it and not scroll.
  useLayoutEffect(() => ref.current?.focus({ preventScroll: true }), []);
  function takeTarget({ key, repeat, target }: KeyboardEvent): void {
    if (key === "Enter" && !repeat && target === ref.current && winning !== undefined)
      follow(winning);
  }
  return (
    <article
      ref={ref}
      class="panel"
      tabIndex={-1}
      aria-label={say(WORDS.hopFrom({ hop: number, title: article.title }))}
      aria-busy={isBusy}
      onKeyDown={takeTarget}
    >
      <div class="bar">
        <div class="aim">
          {view.clue ? (
            <ClueButton clue={view.clue} />
          ) : (
            <p>
              🎯{" "}
              <strong>
                <Isolate words={view.target} />
              </strong>
            </p>
          )}
          <p class="note">{say(WORDS.hopOf({ hop: number, hops: limit }))}</p>
          <BlockList blocks={view.clock.length > 0 ? [{ type: "text", lines: view.clock }] : []} />
        </div>
        <div class="tools">
          <LinkFilter article={article} onLink={follow} />
          <Contents article={article} />
          <CardButtons buttons={buttons} onPress={move} />
        </div>
        <Warnings
          card={hop.warnings}
          isMoving={run.isMoving || hop.loading !== undefined}
          onPress={move}
        />
      </div>
      {article.links.length === 0 && <p class="notice">{say(WORDS.noLinks)}</p>}
      {winning !== undefined && (
        <div class="notice spread arrival">
          <strong>{say(WORDS.targetHere)}</strong>
          <PlainButton look="primary" onPress={() => follow(winning)}>
            🏁 {view.target}
          </PlainButton>
        </div>
      )}
      {!article.isWhole && (
        <div class="notice spread" role="status">
          <p>{say(WORDS.onlyLead)}</p>
          {/* Text that changed by itself would move a link under the pointer. */}
          {open.whole && (
            <PlainButton onPress={() => setWantsWhole(true)}>{say(WORDS.readAll)}</PlainButton>
          )}
        </div>
      )}
      <ArticleSections
        key={article.isWhole}
        article={article}
        toTarget={toTarget}
        drawsAtOnce={resumes}
        onLink={follow}
      />
      {/* On the first hop, the heading has the terms and there is no Back. */}
      {number > 1 && <p class="note">{smallPrint}</p>}
      {view.vote && <Ballot vote={view.vote} />}
    </article>
  );
}
