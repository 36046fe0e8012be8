import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Card } from "../../../../core/cards/card.ts";
import type { HopView } from "../../wire.ts";
import { ArticleSections } from "../article/article.tsx";
import { ContentsNav, outlineOf } from "../article/contents.tsx";
import { LinkFilter } from "../article/link-filter.tsx";
import { Dialog, PlainButton, Spinner } from "../parts/basics.tsx";
import { BlockList, CardButtons, CardView } from "../parts/card.tsx";
import { useShell } from "../parts/shell.tsx";
import { Isolate } from "../parts/words.tsx";
import { type LiveRun, type OpenArticle, useArticle } from "./use-run.ts";

/** Nearly every page comes sooner, and a dialog that flashed by would only take the focus. */
const SLOW_MS = 800;

/** Dimming paints the whole article again, which would only delay a quick hop. */
const DIM_AFTER_MS = 200;

interface PanelProps {
  readonly run: LiveRun;
  readonly hop: HopView;
}

/** The article that a player stands on, with any wait over it. */
export function PlayerPanel({ run, hop }: PanelProps): JSX.Element {
  const open = useArticle(run, hop);
  const { dismiss } = useShell();
  // "Give up?" means nothing once the run is over.
  useLayoutEffect(() => dismiss, [dismiss]);
  return (
    <>
      {open ? (
        <HopPage key={open.hop.number} run={run} hop={hop} open={open} />
      ) : (
        <Spinner>Opening your page…</Spinner>
      )}
      {hop.loading && <SlowLoad card={hop.loading} onPress={run.move} />}
    </>
  );
}

function HopPage({ run, hop, open }: PanelProps & { open: OpenArticle }): JSX.Element {
  const { view, move } = run;
  const ref = useRef<HTMLElement>(null);
  const [wantsWhole, setWantsWhole] = useState(false);
  const [showsContents, setShowsContents] = useState(false);
  const article = (wantsWhole && open.whole) || open.article;
  const entries = useMemo(() => outlineOf(article), [article]);
  const { number, limit, pick, toTarget, buttons, smallPrint } = open.hop;
  const [winning] = toTarget;
  const isLeft = hop.number !== number;
  const isBusy = useLasting(run.isMoving || isLeft || hop.loading !== undefined, DIM_AFTER_MS);
  const follow = (link: number): void => void (isLeft || move(pick, link));
  useLayoutEffect(() => {
    scrollTo(0, 0);
    const first = ref.current?.querySelector<HTMLElement>(".arrival button") ?? ref.current;
    first?.focus({ preventScroll: true });
  }, []);
  return (
    <article
      ref={ref}
      class="panel"
      tabIndex={-1}
      aria-label={`Hop ${number} from ${article.title}`}
      aria-busy={isBusy}
    >
      <div class="bar">
        <div class="aim">
          <p>
            🎯{" "}
            <strong>
              <Isolate words={view.target} />
            </strong>
          </p>
          <p class="note">
            Hop {number} of {limit}
          </p>
          <BlockList blocks={view.clock.length > 0 ? [{ type: "text", lines: view.clock }] : []} />
        </div>
        <div class="tools">
          <LinkFilter article={article} onLink={follow} />
          {entries.length > 0 && (
            <button
              type="button"
              class="button menu"
              aria-label="Contents"
              aria-expanded={showsContents}
              onClick={() => setShowsContents(!showsContents)}
            >
              ☰
            </button>
          )}
          <CardButtons buttons={buttons} onPress={move} />
        </div>
        <div role="alert">
          {hop.warnings.blocks.length > 0 && (
            <CardView card={hop.warnings} look="notice" onPress={move} />
          )}
        </div>
        {entries.length > 0 && (
          <ContentsNav
            article={article}
            entries={entries}
            isOpen={showsContents}
            onOpen={setShowsContents}
          />
        )}
      </div>
      {winning !== undefined && (
        <div class="notice spread arrival">
          <strong>The target is on this page.</strong>
          <PlainButton look="primary" onPress={() => follow(winning)}>
            🏁 {view.target}
          </PlainButton>
        </div>
      )}
      {!article.isWhole && (
        <div class="notice spread" role="status">
          <p>The wiki is slow, so this is only the lead, with every link.</p>
          {/* Text that changed by itself would move a link under the pointer. */}
          {open.whole && <PlainButton onPress={() => setWantsWhole(true)}>Read it all</PlainButton>}
        </div>
      )}
      <ArticleSections
        key={article.isWhole}
        article={article}
        toTarget={toTarget}
        onLink={follow}
      />
      <p class="note">{smallPrint}</p>
    </article>
  );
}

function SlowLoad(props: { card: Card<string>; onPress(click: string): void }): JSX.Element | null {
  const [isClosed, setClosed] = useState(false);
  return useLasting(!isClosed, SLOW_MS) ? (
    <Dialog label={props.card.summary} onClose={() => setClosed(true)}>
      <CardView {...props} look="" />
    </Dialog>
  ) : null;
}

/** Whether something has been so for at least `ms`. */
function useLasting(isSo: boolean, ms: number): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = isSo ? setTimeout(() => setLasted(true), ms) : undefined;
    return () => clearTimeout(timer);
  }, [isSo, ms]);
  return isSo && hasLasted;
}
