import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RaceArticle } from "../../../../core/reading/document.ts";
import type { HopView, MoveReply, MoveRequest, RaceView } from "../../wire.ts";
import { onActivity } from "../activity.ts";
import { errorText, fetchJson, getOnce } from "../api.ts";
import { FIRST_PAINT_MS } from "../article/lots.ts";
import { useShell } from "../parts/shell.tsx";

/** Reading happens in the browser, which must say so or the player would idle out. */
const TOUCH_EVERY_MS = 15_000;

/** A hand that stirs is often on its way to a link, and the move then says the same. */
const TOUCH_AFTER_MS = 500;

const ASK_AGAIN_MS = 2000;

/** The clicks that are answered with a question or a sentence, and not with a page. */
const ASKS_FIRST = /^(quit|watch)\./;

export interface LiveRun {
  /** The newer of the stream's view and that which answered the last move. */
  readonly view: RaceView;
  readonly isMoving: boolean;
  /** `link` goes with the click of a pick. */
  move(click: string, link?: number): void;
  /** One try at a hop's article. The first may be the excerpt that came with the move to it. */
  fetchArticle(hop: number): Promise<RaceArticle | undefined>;
}

export function useRun(streamed: RaceView): LiveRun {
  const shell = useShell();
  const [answered, setAnswered] = useState<RaceView>();
  const [movingFrom, setMovingFrom] = useState<number>();
  /** `from` is the hop of a move that is unanswered. The stream may bring the next hop sooner. */
  const sent = useRef<{ at: number; from?: number | undefined }>({ at: 0 });
  const arrival = useRef<{ hop: number; article: RaceArticle } | undefined>(undefined);
  const view = answered && answered.version > streamed.version ? answered : streamed;

  async function send(request: MoveRequest, from: number): Promise<void> {
    sent.current = { at: Date.now(), from };
    setMovingFrom(from);
    try {
      const { view: next, refused, article } = await fetchJson<MoveReply>("api/moves", request);
      arrival.current = article && { hop: from + 1, article };
      if (next.type === "race") {
        setAnswered((known) => (known && known.version > next.version ? known : next));
      }
      if (refused) shell.toast(refused);
    } catch (error) {
      shell.toast(errorText(error));
    }
    if (sent.current.from !== from) return;
    sent.current.from = undefined;
    setMovingFrom(undefined);
  }
  const stay = view.hop?.stay;
  useEffect(
    () =>
      onActivity(() => {
        const at = Date.now();
        if (!stay || at < sent.current.at + TOUCH_EVERY_MS) return;
        sent.current.at = at;
        setTimeout(() => {
          // The stream says if the server is away, and the next touch is soon enough.
          if (sent.current.at === at) fetchJson("api/moves", { click: stay }).catch(() => {});
        }, TOUCH_AFTER_MS);
      }),
    [stay],
  );
  return {
    view,
    isMoving: movingFrom !== undefined && movingFrom === view.hop?.number,
    move(click, link) {
      if (ASKS_FIRST.test(click)) shell.press(click);
      else if (view.hop && sent.current.from !== view.hop.number) {
        void send({ click, link }, view.hop.number);
      }
    },
    async fetchArticle(hop) {
      const came = arrival.current?.hop === hop ? arrival.current.article : undefined;
      arrival.current = undefined;
      // The player is leaving this page, and the rest of it would only be in the move's way.
      if (sent.current.from === hop) return undefined;
      const path = `api/games/${view.game}/articles/${hop}`;
      return came ?? getOnce<RaceArticle>(path).catch(() => undefined);
    },
  };
}

/** An article with the hop that it was fetched for, which its links' numbers belong to. */
export interface OpenArticle {
  readonly hop: HopView;
  readonly article: RaceArticle;
  /** The whole text, where it came only after the lead was shown. */
  readonly whole?: RaceArticle;
}

/** The article of a hop. Until that has come, it is still that of the hop before. */
export function useArticle(run: LiveRun, hop: HopView): OpenArticle | undefined {
  const [open, setOpen] = useState<OpenArticle>();
  const latest = useRef(hop);
  latest.current = hop;
  // An ordinary effect would wait for the next frame.
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    async function load(before?: OpenArticle): Promise<void> {
      const article = await run.fetchArticle(hop.number);
      if (!isWanted) return;
      const shown = before
        ? completed(before, article)
        : article && { hop: latest.current, article };
      if (shown) setOpen(shown);
      if (article?.isExcerpt) timer = setTimeout(() => load(shown), FIRST_PAINT_MS);
      else if (!article?.isWhole) timer = setTimeout(() => load(shown), ASK_AGAIN_MS);
    }
    void load();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [run.view.game, hop.number]);
  return open;
}

/** The whole text takes an excerpt's place, since it begins the same. Beside a lead, it waits. */
function completed(open: OpenArticle, article: RaceArticle | undefined): OpenArticle {
  if (!article?.isWhole) return open;
  return open.article.isExcerpt ? { ...open, article } : { ...open, whole: article };
}
