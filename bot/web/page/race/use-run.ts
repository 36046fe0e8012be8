import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RaceArticle } from "../../../../core/reading/document.ts";
import type { HopView, MoveReply, MoveRequest, RaceView } from "../../wire.ts";
import { onActivity } from "../shared/activity.ts";
import { errorText, fetchJson, getOnce } from "../shared/api.ts";
import { useShell } from "../shared/shell.tsx";

/** Reading happens in the browser, which must say so or the player would idle out. */
const TOUCH_EVERY_MS = 15_000;

/** A move often follows within this time, and tells the server by itself that the player is there. */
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
}

export function useRun(streamed: RaceView): LiveRun {
  const shell = useShell();
  const [answered, setAnswered] = useState<RaceView>();
  const [movingFrom, setMovingFrom] = useState<number>();
  /** `from` is the hop of a move that is unanswered. The stream may bring the next hop sooner. */
  const sent = useRef<{ at: number; from?: number | undefined }>({ at: 0 });
  // The last move of a latecomer's own race is answered with the race that they came to.
  const isNewer =
    answered && (answered.game !== streamed.game || answered.version > streamed.version);
  const view = isNewer ? answered : streamed;

  async function send(request: MoveRequest, from: number): Promise<void> {
    sent.current = { at: Date.now(), from };
    setMovingFrom(from);
    try {
      const { view: next, refused } = await fetchJson<MoveReply>("api/moves", request);
      if (next.type === "race") {
        setAnswered((known) =>
          known?.game === next.game && known.version > next.version ? known : next,
        );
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
  useLayoutEffect(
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
  };
}

/** An article with the hop that it was fetched for, which its links' numbers belong to. */
export interface OpenArticle {
  readonly hop: HopView;
  readonly article: RaceArticle;
  /** The whole text, where it came only after the lead was shown. */
  readonly whole?: RaceArticle | undefined;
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
      const path = `api/games/${run.view.game}/articles/${hop.number}`;
      const article = await getOnce<RaceArticle>(path).catch(() => undefined);
      if (!isWanted) return;
      const shown = before
        ? { ...before, whole: article?.isWhole ? article : undefined }
        : article && { hop: latest.current, article };
      if (shown) setOpen(shown);
      if (!article?.isWhole) timer = setTimeout(() => load(shown), ASK_AGAIN_MS);
    }
    void load();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [run.view.game, hop.number]);
  return open;
}
