import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import type { Card } from "../../../../core/cards/card.ts";
import type { PageReply, PageRequest } from "../../wire.ts";
import { errorText, PRIVATE_LINK, sendRequest } from "./api.ts";
import { Dialog, PlainButton, type WithChildren } from "./basics.tsx";
import { CardView } from "./card.tsx";
import { LanguageSwitch } from "./language-switch.tsx";
import { say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

const TOAST_MS = 6000;

interface ShellActions {
  /** Says something that belongs to no field. Gives the way to take it back early. */
  toast(words: string): () => void;
  /** Sends a request from a button, and goes to the game, asks the question or says the words that come back. */
  send(request: PageRequest): void;
  press(click: string): void;
  /** Takes away any question. */
  dismiss(): void;
}

const Actions = createContext<ShellActions>({
  toast: () => () => {},
  send() {},
  press() {},
  dismiss() {},
});

export function useShell(): ShellActions {
  return useContext(Actions);
}

/** Puts the toast over any dialog, whose backdrop would dim it. */
function raise(toast: HTMLElement | null): void {
  toast?.showPopover();
}

/** What is around every screen: the header, the toast and any question. */
export function Shell({ nav, children }: WithChildren & { nav?: ComponentChildren }): JSX.Element {
  const [toast, setToast] = useState<{ words: string }>();
  const [question, setQuestion] = useState<Card<string>>();
  useEffect(() => {
    const timer = toast && setTimeout(() => setToast(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  const actions = useMemo((): ShellActions => {
    function show(words: string): () => void {
      const shown = { words };
      setToast(shown);
      return () => setToast((latest) => (latest === shown ? undefined : latest));
    }
    function heed({ card, game, panel, refusal, over, loading }: PageReply): void {
      const has = (type: string): boolean => card.blocks.some((block) => block.type === type);
      const elsewhere = game !== undefined && !PRIVATE_LINK && !location.hash.endsWith(`/${game}`);
      if (elsewhere) location.hash = `race/${game}`;
      else if (panel && refusal) show(card.summary);
      // The game's screen shows a page, a wait and a finish by itself.
      else if (panel && (has("picker") || loading || (over && has("buttons")))) return;
      else if (has("buttons") && (refusal || panel || game === undefined)) setQuestion(card);
      else show(card.summary);
    }
    function send(request: PageRequest): void {
      setQuestion(undefined);
      sendRequest(request, heed).catch((error) => show(errorText(error)));
    }
    return {
      toast: show,
      send,
      press: (click) => send({ name: "click", click }),
      dismiss: () => setQuestion(undefined),
    };
  }, []);

  const { dismiss } = actions;
  useEffect(() => {
    addEventListener("hashchange", () => {
      dismiss();
      setToast(undefined);
    });
  }, [dismiss]);
  return (
    <Actions.Provider value={actions}>
      <header class="top">
        <a class="brand" href={PRIVATE_LINK ? undefined : "#race"}>
          <img src="assets/icon.svg" alt="" />
          wikirace
        </a>
        {nav}
      </header>
      <main tabIndex={-1}>{children}</main>
      <LanguageSwitch />
      {question && (
        <Dialog label={question.summary} onClose={dismiss}>
          <PlainButton look="close" label={say(WORDS.close)} onPress={dismiss}>
            ×
          </PlainButton>
          <CardView card={question} look="" onPress={actions.press} />
        </Dialog>
      )}
      <div id="toast" role="alert">
        {toast && (
          <p key={toast} popover="manual" ref={raise}>
            {toast.words}
          </p>
        )}
      </div>
    </Actions.Provider>
  );
}
